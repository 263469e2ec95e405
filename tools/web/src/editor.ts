// SPDX-License-Identifier: GPL-2.0-only
// An editor for scripts and topologies.
import { history, historyKeymap, standardKeymap } from '@codemirror/commands';
import { Transaction } from '@codemirror/state';
import {
  Decoration, EditorView, keymap, lineNumbers, MatchDecorator, ViewPlugin, type ViewUpdate,
} from '@codemirror/view';
import { h } from './dom';

const TOKENS = {
  comment: /(?<!\S)#.*/,
  gap: /\.\.\./,
  heading: /^\[.*?\]/,
  check: /^expect\b/,
  prose: /^echo\b.*/,
  key: /[\w.]+(?= ?=)/,
  verb: /^[a-z]+\b/,
  option: /(?<!\S)--?[a-z][\w-]*/,
};

const tokens = new MatchDecorator({
  regexp: new RegExp(Object.values(TOKENS).map((token) => `(${token.source})`).join('|'), 'g'),
  decoration: (match) =>
    Decoration.mark({ class: `token-${Object.keys(TOKENS).find((_, i) => match[i + 1])}` }),
});

const highlighting = ViewPlugin.define((view) => ({
  marks: tokens.createDeco(view),
  update(update: ViewUpdate) {
    this.marks = tokens.updateDeco(update, this.marks);
  },
}), { decorations: (plugin) => plugin.marks });

interface Options {
  label: string;
  text: string;
  /** For what the user types, and not for a text that the page sets */
  onEdit(text: string): void;
  /** For Ctrl+Enter */
  onRun(): void;
}

export class Editor {
  readonly element = h('div', { class: 'editor' });
  private readonly view: EditorView;

  constructor(options: Options) {
    const run = () => {
      options.onRun();
      return true;
    };
    this.view = new EditorView({
      parent: this.element,
      doc: options.text,
      extensions: [
        lineNumbers(), history(), highlighting, EditorView.lineWrapping,
        keymap.of([{ key: 'Mod-Enter', run }, ...standardKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({ 'aria-label': options.label }),
        EditorView.updateListener.of(({ docChanged, transactions }) => {
          if (docChanged && !transactions.some((each) => each.isUserEvent('page')))
            options.onEdit(this.text);
        }),
      ],
    });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  set text(insert: string) {
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert },
      annotations: Transaction.userEvent.of('page'),
    });
  }
}
