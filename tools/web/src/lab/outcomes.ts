// SPDX-License-Identifier: GPL-2.0-only
// The outcomes that "explore --json" found, each with a button that replays it.
import { button, h, markChosen } from '../dom';

export interface Outcome {
  type: 'outcome';
  count: number;
  schedules: number;
  seed: number;
  order: number[];
  values: string[];
  values_of: number[];
  message?: string;
}

export function drawOutcomes(outcomes: Outcome[], replay: (seed: number) => void): HTMLElement {
  const buttons = outcomes.map(({ seed }, i) => button(`Replay seed ${seed}`, () => {
    markChosen(buttons, buttons[i]);
    replay(seed);
  }, { class: 'chip' }));
  const rows = outcomes.map((outcome, i) => h('tr', { class: outcome.message && 'failed' },
    h('td', {}, buttons[i]),
    h('td', {}, String(outcome.count)),
    h('td', {}, outcome.order.join(' ')),
    h('td', {}, outcome.values.map((value, at) => `${outcome.values_of[at]}=${value}`).join('  '),
      outcome.message && h('div', { class: 'red' }, outcome.message))));
  return h('table', {},
    h('caption', {}, `${outcomes.length} outcome${outcomes.length > 1 ? 's' : ''} in `,
      `${outcomes[0].schedules} interleavings. Others may be possible: this is a sample.`),
    h('tr', {}, ...['', 'Count', 'Order of arrival', 'Values'].map((title) => h('th', {}, title))),
    ...rows);
}
