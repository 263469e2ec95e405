// SPDX-License-Identifier: GPL-2.0-only
// A topology as a tree, with the packet of the current step on it.
import { fill, h, svg } from '../dom';
import type { FabricNode, Step } from './model';

const WIDTH = 132;
const HEIGHT = 38;
const COLUMN = 156;
const ROW = 66;
const MAX_NAME = 16;

interface Point {
  x: number;
  y: number;
}

/** Leaves stand side by side, and a parent above the middle of its children. */
function layOut(nodes: FabricNode[]): Point[] {
  const points: Point[] = [];
  let leaves = 0;
  const place = (index: number, depth: number): number => {
    const below = nodes.filter((node) => node.parent === index)
      .map((node) => place(node.index, depth + 1));
    const x = below.length ? (below[0] + below[below.length - 1]) / 2 : (leaves++ + 0.5) * COLUMN;
    points[index] = { x, y: (depth + 0.5) * ROW };
    return x;
  };
  place(0, 0);
  return points;
}

export class TreeView {
  readonly element = h('div', { class: 'tree', tabindex: 0 });
  private nodes: FabricNode[] = [];
  private points: Point[] = [];

  private drawEdge(node: FabricNode, step: Step | undefined): SVGElement | false {
    if (node.parent === undefined) return false;
    const [top, bottom] = [this.points[node.parent], this.points[node.index]];
    const ends = [step?.from, step?.to];
    const sibling = this.nodes[ends[1 - ends.indexOf(node.index)] ?? -1];
    const isUsed = ends.includes(node.index) && step?.from !== step?.to &&
      (ends.includes(node.parent) || sibling?.parent === node.parent);
    return svg('path', {
      class: `edge ${node.linked ? 'link' : 'inside'} ${isUsed ? 'used' : ''}`,
      d: `M${top.x} ${top.y}V${top.y + ROW / 2}H${bottom.x}V${bottom.y}`,
    });
  }

  private drawNode(node: FabricNode, step: Step | undefined): SVGElement {
    const { x, y } = this.points[node.index];
    const name = node.name.length > MAX_NAME ? `${node.name.slice(0, MAX_NAME - 1)}…` : node.name;
    const queued = node.queues.reduce((sum, queue) => sum + queue.count, 0);
    return svg('g', {
      class: `node ${step?.at === node.index ? 'here' : ''}`, transform: `translate(${x} ${y})`,
    },
    svg('title', {}, [`${node.id} ${node.name}, ${node.model}`, ...node.facts].join('\n')),
    svg('rect', { x: -WIDTH / 2, y: -HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: 8 }),
    svg('text', { class: 'name', y: -2 }, name),
    svg('text', { class: 'id', y: 12 }, `${node.id} ${node.model.replace('stream-', ' ')}`),
    queued > 0 && svg('g',
      { class: 'queued', transform: `translate(${-WIDTH / 2} ${-HEIGHT / 2})` },
      svg('circle', { r: 10 }), svg('text', { y: 3.5 }, String(queued))));
  }

  private drawPacket({ kind = '', event, from, at }: Step): SVGElement {
    const width = 14 + 7.4 * kind.length;
    const place = (index: number) => {
      const { x, y } = this.points[index];
      return `translate(${x + WIDTH / 2 + 8 - width / 2}px, ${y - HEIGHT / 2 - 2}px)`;
    };
    const style = `--from: ${place(event === 'hop' ? from : at)}; transform: ${place(at)}`;
    return svg('g', { class: 'packet', style },
      svg('rect', { x: -width / 2, y: -10, width, height: 20, rx: 10 }),
      svg('text', { y: 4 }, kind));
  }

  draw(nodes: FabricNode[], step?: Step): void {
    fill(this.element, []);
    if (!nodes.length) return;
    this.nodes = nodes;
    this.points = layOut(nodes);
    const width = Math.max(...this.points.map(({ x }) => x)) + COLUMN / 2;
    const height = Math.max(...this.points.map(({ y }) => y)) + ROW / 2;
    const edges = nodes.flatMap((node) => this.drawEdge(node, step) || []);
    const isUsed = (edge: Element) => Number(edge.classList.contains('used'));
    fill(this.element, [svg('svg', {
      viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': 'The topology as a tree',
      style: `min-width: ${0.7 * width}px; max-width: ${1.15 * width}px`, 'data-class': step?.class,
    },
    ...edges.sort((a, b) => isUsed(a) - isUsed(b)),
    ...nodes.map((node) => this.drawNode(node, step)),
    step?.kind && this.drawPacket(step))]);
  }
}
