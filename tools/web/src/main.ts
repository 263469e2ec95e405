// SPDX-License-Identifier: GPL-2.0-only
// Chooses the view from the address, and the colours from the user's wish.
import { DecodeView } from './decode/view';
import { h, toast } from './dom';
import { LabView } from './lab/view';
import { LessonsView } from './lessons/view';
import { readLink } from './link';
import { setup } from './machine';
import { keep, recall } from './store';

interface View {
  readonly element: HTMLElement;
  open(hash: string): void;
}

const VIEWS = { decode: DecodeView, lab: LabView, lessons: LessonsView };
const made: Partial<Record<keyof typeof VIEWS, View>> = {};
const root = document.documentElement;

function route(): void {
  const { hash } = location;
  const isLab = hash === '#lab' || readLink(hash).run !== undefined;
  const name = isLab ? 'lab' : hash.startsWith('#lessons') ? 'lessons' : 'decode';
  const view = (made[name] ??= new VIEWS[name]());
  if (!view.element.isConnected) {
    document.querySelector('main')?.replaceChildren(view.element);
    scrollTo(0, 0);
  }
  for (const link of document.querySelectorAll<HTMLAnchorElement>('.top nav a')) {
    link.ariaCurrent = link.hash === `#${name}` ? 'page' : null;
    if (link.ariaCurrent) document.title = `${link.text} · tlpcraft: PCIe packets in your browser`;
  }
  view.open(hash);
}

function followTheme(): void {
  const dark = matchMedia('(prefers-color-scheme: dark)');
  const apply = () => (root.dataset.theme = recall('theme') ?? (dark.matches ? 'dark' : 'light'));
  dark.addEventListener('change', apply);
  apply();
  document.querySelector('#theme')?.addEventListener('click', () => {
    root.dataset.theme = root.dataset.theme === 'dark' ? 'light' : 'dark';
    keep('theme', root.dataset.theme);
  });
}

followTheme();
addEventListener('hashchange', route);
addEventListener('unhandledrejection', ({ reason }) => toast(`${String(reason)}. Try a reload.`));
setup.catch((error: unknown) => document.querySelector('main')?.before(
  h('p', { class: 'banner bad', role: 'alert' }, `The page could not load (${String(error)}). `,
    'It needs WebAssembly, and must come from a web server, not from a file.')));
route();
