// SPDX-License-Identifier: GPL-2.0-only
// One TLP: its hex, its bits and its fields, lit together and changed together.
import { fill, h } from '../dom';
import { failureText, jsonLines, Machine, type Failure } from '../machine';
import { coloured, terminal } from '../terminal';
import { drawDiagram, drawHex, marksOf, type Cell, type Dw } from './diagram';

export interface Inspection {
  type: 'inspection';
  wire: string;
  sentence: string;
  notes: string;
  dws: Dw[];
  rules: { name: string; text: string }[];
}

const HINT = 'Point at a field to see what it means. Click a bit to flip it.';
const narrow = matchMedia('(max-width: 860px)');

export class Inspector {
  readonly element = h('section', { class: 'card inspector', hidden: true });
  private readonly machine = new Machine();
  private readonly meaning = h('div', { class: 'meaning' });
  private readonly refusal = h('p', { class: 'refusal', role: 'alert' });
  private shown?: Inspection;
  private turn = Promise.resolve();
  private cursor = 0;
  private drawing = false;

  constructor(private readonly onChange: (changed: Inspection) => void) {
    const { element } = this;
    element.addEventListener('pointerover', ({ target }) => this.light(target));
    element.addEventListener('focusin', ({ target }) => this.light(target));
    element.addEventListener('pointerleave', () => this.light(document.activeElement));
    element.addEventListener('keydown', (event) => this.move(event));
    element.addEventListener('click', ({ target }) => {
      const bit = (target as HTMLElement).dataset.bit;
      if (!bit) return;
      this.cursor = Number(bit);
      this.change(bit);
    });
    narrow.addEventListener('change', () => this.draw());
  }

  /** Each change must start from the result of the one before, so they take turns. */
  private inTurn(action: () => Promise<void>): void {
    this.turn = this.turn.then(action, action);
  }

  private async inspect(...args: string[]): Promise<Inspection | Failure> {
    const job = { args: ['--json', 'page-inspect', ...args] };
    const { stdout, screen } = await this.machine.run(job);
    return jsonLines<Inspection | Failure>(stdout)[0] ?? { type: 'error', message: screen };
  }

  show(wire: string | undefined): void {
    this.inTurn(async () => {
      const answer = wire ? await this.inspect(wire) : undefined;
      this.shown = answer?.type === 'inspection' ? answer : undefined;
      this.draw();
    });
  }

  private change(change: string, input?: HTMLInputElement): void {
    this.inTurn(async () => {
      if (!this.shown) return;
      const answer = await this.inspect(this.shown.wire, change);
      if (answer.type === 'error') {
        fill(this.refusal, [failureText(answer)]);
        input?.setAttribute('aria-invalid', 'true');
        (input?.parentElement ?? this.meaning).append(this.refusal);
        return;
      }
      this.shown = answer;
      this.draw();
      this.onChange(answer);
    });
  }

  private bit(index: number): HTMLElement | null {
    return this.element.querySelector(`[data-bit="${index}"]`);
  }

  private move(event: KeyboardEvent): void {
    const row = narrow.matches ? 16 : 32;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
    const from = event.target as HTMLElement;
    if (!step || !from.dataset.bit) return;
    event.preventDefault();
    const to = this.bit(Number(from.dataset.bit) + step);
    if (!to) return;
    this.cursor = Number(to.dataset.bit);
    from.tabIndex = -1;
    to.tabIndex = 0;
    to.focus();
  }

  private light(target: EventTarget | null): void {
    const marked = target instanceof Element && target.closest<HTMLElement>('[data-cells]');
    const lit = marked ? (marked.dataset.cells ?? '').split(' ') : [];
    const cells = this.shown?.dws.flatMap((dw) => dw.cells) ?? [];
    for (const part of this.element.querySelectorAll<HTMLElement>('[data-cells]'))
      part.classList.toggle('lit', lit.some((id) => part.dataset.cells?.split(' ').includes(id)));
    fill(this.meaning, !lit.length ? [h('span', { class: 'dim' }, HINT)] : lit.map((id) => {
      const cell = cells[Number(id)];
      return h('span', {}, h('strong', {}, `${cell.title} = ${cell.value}`),
        lit.length < 3 && cell.meaning);
    }));
  }

  private drawField(dws: Dw[], dw: number, cell: Cell): HTMLElement {
    const input = h('input', {
      value: cell.typed, name: `${dw}.${cell.low}`, 'aria-label': cell.title, spellcheck: 'false',
      autocomplete: 'off', autocapitalize: 'off',
      onchange: () => this.drawing || this.change(`${cell.field}=${input.value.trim()}`, input),
    });
    return h('div', { class: 'field', ...marksOf(dws, dw, cell) },
      h('span', { class: 'range' }, cell.high > cell.low && `${cell.high}:`, String(cell.low)),
      h('span', { class: 'title' }, cell.title),
      cell.field ? input : h('code', {}, cell.value),
      h('span', { class: 'says' }, cell.meaning));
  }

  private drawFields({ dws }: Inspection): HTMLElement {
    return h('div', { class: 'fields' }, ...dws.map(({ name, cells }, dw) =>
      h('div', {}, h('h3', {}, name), ...cells.filter((cell) => !cell.reserved || cell.meaning)
        .map((cell) => this.drawField(dws, dw, cell)))));
  }

  private drawRules({ rules }: Inspection): HTMLElement {
    const broken = rules.map(({ name, text }) =>
      h('p', { class: 'banner bad' }, h('strong', {}, `Breaks the rule “${name}”: `), text));
    return h('div', { class: 'rules', role: 'status' }, ...broken, !broken.length &&
      h('p', { class: 'banner good' }, h('strong', {}, 'No format errors. '),
        'Checks that need MPS or link state were not made.'));
  }

  private draw(): void {
    const { shown, element } = this;
    const focused = element.contains(document.activeElement) && document.activeElement;
    const name = focused && focused.getAttribute('name');
    element.hidden = !shown;
    if (!shown) return;
    // An input that is removed while it has the focus reports a change once more.
    this.drawing = true;
    fill(element, [
      h('h2', { class: 'sentence' }, shown.sentence),
      drawHex(shown.dws, shown.wire),
      drawDiagram(shown.dws, narrow.matches ? 16 : 32),
      this.meaning,
      this.drawRules(shown),
      this.drawFields(shown),
      shown.notes && terminal(coloured(shown.notes)),
    ]);
    this.drawing = false;
    const bit = this.bit(this.cursor) ?? this.bit(0);
    const again = name ? element.querySelector<HTMLElement>(`[name="${name}"]`) : bit;
    bit?.setAttribute('tabindex', '0');
    this.light(null);
    if (focused) again?.focus({ preventScroll: true });
  }
}
