// SPDX-License-Identifier: GPL-2.0-only
// A header's bits, as buttons under the names of their fields.
import { h } from '../dom';

export interface Cell {
  high: number;
  low: number;
  reserved: boolean;
  title: string;
  brief: string;
  value: string;
  meaning: string;
  field?: string;
  typed?: string;
}

export interface Dw {
  name: string;
  value: number;
  cells: Cell[];
}

const NR_HUES = 6;

/** Whatever shows a cell has these attributes, by which all are lit together. */
export function marksOf(dws: Dw[], dw: number, cell: Cell): Record<string, string> {
  const index = dws.flatMap((each) => each.cells).indexOf(cell);
  const width = cell.high - cell.low + 1;
  const isSet = (dws[dw].value >>> cell.low) % 2 ** width !== 0;
  const wide = dws.flatMap((each) => each.cells).filter((each) => each.high - each.low > 1);
  const hue = wide.includes(cell) ? wide.indexOf(cell) : index;
  return {
    'data-cells': String(index),
    'data-hue': cell.reserved || (!isSet && width <= 2) ? 'none' : String(hue % NR_HUES),
  };
}

function drawCell(dws: Dw[], dw: number, cell: Cell, top: number, bottom: number): HTMLElement {
  const high = Math.min(cell.high, top);
  const width = high - Math.max(cell.low, bottom) + 1;
  const room = width * (top - bottom < 31 ? 3.2 : 4.6);
  const bits = Array.from({ length: width }, (_, i) => {
    const value = (dws[dw].value >>> (high - i)) & 1;
    return h('button', {
      type: 'button', class: `bit is-${value}`, tabindex: -1, 'data-bit': 32 * dw + 31 - high + i,
      'aria-pressed': String(value === 1),
      'aria-label': `${dws[dw].name} bit ${high - i}, ${cell.title}`,
    }, String(value));
  });
  const isBrief = cell.title.length > room;
  const name = isBrief ? cell.brief.toUpperCase() : cell.title;
  return h('div', { class: 'cell', style: `grid-column: span ${width}`, ...marksOf(dws, dw, cell) },
    h('span', { class: name.length > room ? 'name tight' : 'name' }, name),
    h('div', { class: 'bits' }, ...bits),
    h('span', { class: 'value' }, width > 1 && cell.value.length <= room && cell.value));
}

export function drawDiagram(dws: Dw[], columns: number): HTMLElement {
  const diagram = h('div', {
    class: 'diagram', style: `--columns: ${columns}`, role: 'group',
    'aria-label': 'The bits of the header. The arrow keys move, and Space flips a bit.',
  });
  dws.forEach(({ name, cells }, dw) => {
    for (let top = 31; top > 0; top -= columns) {
      const bottom = top - columns + 1;
      const numbers = Array.from({ length: columns }, (_, i) => h('span', {}, String(top - i)));
      if (columns === 32 && !dw)
        diagram.append(h('span'), h('div', { class: 'ruler' }, ...numbers));
      diagram.append(
        h('span', { class: 'margin' }, columns === 32 ? name : `${name}, bits ${top}:${bottom}`),
        h('div', { class: 'row' }, ...cells.filter((cell) => cell.low <= top && cell.high >= bottom)
          .map((cell) => drawCell(dws, dw, cell, top, bottom))));
    }
  });
  return diagram;
}

const MAX_PAYLOAD_DWS = 8;

/** Each digit belongs to all the cells that have one of its bits. */
export function drawHex(dws: Dw[], wire: string): HTMLElement {
  const words = wire.match(/.{1,8}/g) ?? [];
  const header = dws.map(({ cells }, dw) => h('span', {}, ...[...words[dw]].map((digit, i) => {
    const marks = cells.filter((cell) => cell.low <= 31 - 4 * i && cell.high >= 28 - 4 * i)
      .map((cell) => marksOf(dws, dw, cell));
    return h('span', {
      'data-cells': marks.map((each) => each['data-cells']).join(' '),
      'data-hue': marks.map((each) => each['data-hue']).findLast((hue) => hue !== 'none') ?? 'none',
    }, digit);
  })));
  const rest = words.slice(dws.length);
  return h('div', { class: 'hex' }, ...header,
    ...rest.slice(0, MAX_PAYLOAD_DWS).map((word) => h('span', { class: 'payload' }, word)),
    rest.length > MAX_PAYLOAD_DWS && h('span', { class: 'payload' }, '…'));
}
