// SPDX-License-Identifier: GPL-2.0-only
// The command's output, with its colours.
import { h, type Child } from './dom';
import type { Result } from './protocol';

const CLASSES: Record<string, string> = {
  1: 'bold', 2: 'dim', 31: 'red', 32: 'green', 33: 'yellow', 34: 'blue', 35: 'magenta', 36: 'cyan',
};

export function coloured(screen: string): DocumentFragment {
  const fragment = document.createDocumentFragment();
  let classes = '';
  // eslint-disable-next-line no-control-regex
  screen.split(/\x1b\[(\d+)m/).forEach((part, index) => {
    if (index % 2) classes = part in CLASSES ? `${classes} ${CLASSES[part]}` : '';
    else if (part) fragment.append(classes ? h('span', { class: classes }, part) : part);
  });
  return fragment;
}

/** As the manual prints a command's output. */
export function transcript({ screen, status, cut }: Result): Child[] {
  return [coloured(screen),
    status !== 0 && !cut && h('span', { class: 'red' }, `(exit status ${status})\n`)];
}

export function terminal(...children: Child[]): HTMLPreElement {
  return h('pre', { class: 'terminal', tabindex: 0 }, ...children);
}
