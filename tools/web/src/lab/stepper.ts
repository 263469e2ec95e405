// SPDX-License-Identifier: GPL-2.0-only
// Goes through a run's steps, forwards and back, and shows the fabric at each.
import { button, card, fill, h, panelTabs, type Child } from '../dom';
import { linkTo } from '../link';
import { busyVcs, drawLinks } from './links';
import type { FabricNode, Step } from './model';
import { TreeView } from './tree';

const PLAY_MS = 700;
/** How many steps the list has on each side of the current one */
const REACH = 100;

export class Stepper {
  readonly element: HTMLElement;
  private readonly tree = new TreeView();
  private readonly facts = h('p', { class: 'facts' });
  private readonly links = h('div', { class: 'links', tabindex: 0 });
  private readonly ladder = h('div', { class: 'ladder' });
  private readonly list = h('div', { class: 'rows steps' });
  private readonly reason = h('p', { class: 'reason', role: 'status' });
  private readonly count = h('span', { class: 'count' });
  private readonly back = button('← Back', () => this.seek(this.at - 1));
  private readonly next = button('Step →', () => this.seek(this.at + 1), { class: 'primary' });
  private readonly play = button('Play', () => this.setPlaying(!this.timer), { class: 'play' });
  private readonly slider = h('input', {
    type: 'range', min: 0, 'aria-label': 'Step',
    oninput: () => this.seek(Number(this.slider.value)),
  });
  private readonly follow = h('input', { type: 'checkbox', onchange: () => this.select() });
  private readonly linkLayer = h('input', { type: 'checkbox', onchange: () => this.select() });
  private nodes: FabricNode[] = [];
  private all: Step[] = [];
  private chosen: Step[] = [];
  private vcs = [0];
  private isCut = false;
  private at = 0;
  private timer = 0;

  constructor() {
    const views = panelTabs({ Ladder: this.ladder, Steps: this.list });
    views.addEventListener('click', () => this.drawList());
    this.element = h('div', { class: 'stepper', onkeydown: this.key.bind(this) },
      h('section', { class: 'card controls' },
        h('div', { class: 'bar' }, this.back, this.next, this.play, this.slider, this.count,
          h('label', {}, this.follow, 'Only this packet'),
          h('label', {}, this.linkLayer, 'ACKs and credit updates')),
        this.reason),
      card('fabric', [h('h2', {}, 'Topology')], this.tree.element, this.facts),
      card('credits', [h('h2', {}, 'Credits and queues')], this.links),
      card('history', [views], this.ladder, this.list));
  }

  show(nodes: FabricNode[], steps: Step[] = [], ladder?: Child): void {
    this.setPlaying(false);
    this.nodes = nodes;
    this.all = steps.filter((step) => step.type === 'step');
    this.isCut = this.all.length < steps.length;
    this.vcs = busyVcs(this.all);
    this.chosen = [];
    this.follow.checked = false;
    fill(this.ladder, [ladder ?? h('p', { class: 'dim none' }, 'Nothing has been sent.')]);
    this.select();
  }

  private key(event: KeyboardEvent): void {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.altKey || (event.target as Element).matches('input, .picture')) return;
    event.preventDefault();
    this.seek(this.at + step);
  }

  private setPlaying(on: boolean): void {
    clearInterval(this.timer);
    if (on && this.at === this.chosen.length - 1) this.go(0);
    this.timer = !on ? 0 : setInterval(() => {
      this.go(this.at + 1);
      if (this.at >= this.chosen.length - 1 || !this.element.isConnected) this.setPlaying(false);
    }, PLAY_MS);
    this.play.textContent = on ? 'Pause' : 'Play';
  }

  /** Applies the check boxes, and stays as near to the current step as they allow. */
  private select(): void {
    const current: Step | undefined = this.chosen[this.at];
    const packet = this.follow.checked ? current?.packet : undefined;
    const passed = new Set(this.all.slice(0, this.all.indexOf(current) + 1));
    this.chosen = this.all.filter((step) => (this.linkLayer.checked || !step.link_layer) &&
      (packet === undefined || step.packet === packet));
    this.go(this.chosen.findLastIndex((step) => passed.has(step)));
  }

  private seek(at: number): void {
    this.setPlaying(false);
    this.go(at);
  }

  private nodesAt(current: Step | undefined): FabricNode[] {
    const nodes = [...this.nodes];
    for (const step of current ? this.all : []) {
      for (const node of step.nodes) nodes[node.index] = node;
      if (step === current) break;
    }
    return nodes;
  }

  private go(at: number): void {
    const last = this.chosen.length - 1;
    this.at = Math.max(0, Math.min(at, last));
    const step: Step | undefined = this.chosen[this.at];
    const nodes = this.nodesAt(step);
    const here = step && nodes[step.at];

    // A button that is really disabled would drop the keyboard's focus.
    this.back.ariaDisabled = String(this.at === 0);
    this.next.ariaDisabled = String(this.at >= last);
    this.play.disabled = this.slider.disabled = !step;
    this.follow.disabled = !this.follow.checked && !step?.packet;
    this.slider.max = String(Math.max(last, 0));
    this.slider.value = String(this.at);
    this.count.textContent = step ? `${this.at + 1} of ${last + 1}${this.isCut ? '+' : ''}` : '';
    fill(this.reason, step ? this.explain(step, this.at === last)
      : [h('span', { class: 'dim' }, 'Run a script that sends something, then step through it.')]);
    fill(this.facts, here ? [here.name, ...here.facts].map((fact) => h('span', {}, fact)) : []);
    this.drawLinks(nodes, step);
    this.tree.draw(nodes, step);
    this.drawList();
  }

  private drawLinks(nodes: FabricNode[], step: Step | undefined): void {
    const { links } = this;
    const top = links.scrollTop;
    fill(links, drawLinks(nodes, this.vcs, step));
    const used = links.querySelector<HTMLElement>('.used');
    links.scrollTop = used ? used.offsetTop + used.offsetHeight - links.clientHeight / 2 : top;
  }

  private describe(step: Step): Child[] {
    return [h('span', { class: 'time' }, `${step.time_ns} ns`),
      h('span', { class: `tag event-${step.event}`, 'data-class': step.class }, step.event),
      h('span', { class: 'message' }, step.message)];
  }

  private explain(step: Step, isLast: boolean): Child[] {
    return [...this.describe(step),
      step.wire && h('a', { href: linkTo({ decode: step.wire.replace(/.{8}(?!$)/g, '$& ') }) },
        'See its bits'),
      isLast && this.isCut && h('strong', {}, `Only ${this.all.length} events are kept.`)];
  }

  private drawList(): void {
    const { list } = this;
    const first = Math.max(0, this.at - REACH);
    const hadFocus = list.contains(document.activeElement);
    if (list.hidden) return;
    const rows = this.chosen.slice(first, this.at + REACH).map((step, i) => h('button', {
      type: 'button', 'aria-pressed': String(first + i === this.at),
      tabindex: first + i === this.at ? 0 : -1, onclick: () => this.seek(first + i),
    }, ...this.describe(step)));
    fill(list, rows);
    const current = rows.at(this.at - first);
    list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 2;
    if (hadFocus) current?.focus({ preventScroll: true });
  }
}
