// SPDX-License-Identifier: GPL-2.0-only
// An exercise: a script with gaps, which its own "expect" lines mark.
import { button, fill, h } from '../dom';
import { Editor } from '../editor';
import { unlessStopped } from '../machine';
import { terminal, transcript } from '../terminal';
import type { Desk } from './course';
import { labLink } from './example';

const GAP = '...';

function statements(script: string): string[] {
  return script.split('\n')
    .map((line) => line.replace(/(^|\s)#.*/, '').trim().replace(/\s+/g, ' '));
}

/** A script would pass with its checks deleted, so each must still be there, in order. */
function missingCheck(original: string, answer: string): string | undefined {
  const left = statements(answer);
  return statements(original).filter((line) => line.startsWith('expect ')).find((check) => {
    const at = left.findIndex((line) =>
      (check.includes(GAP) ? line.startsWith(check.split(GAP)[0]) : line === check));
    left.splice(0, at + 1);
    return at < 0;
  });
}

export class Exercise {
  readonly element: HTMLElement;
  private readonly path: string;
  private readonly editor: Editor;
  private readonly mark = h('p', { role: 'status', hidden: true });
  private readonly output = terminal();
  private readonly go = button('Check', () => this.toggle(), { class: 'primary' });

  constructor(
    private readonly desk: Desk, private readonly name: string, private readonly onPass: () => void,
  ) {
    const topology = desk.original(`exercises/${name}.ini`);
    const aside = (title: string, text?: string) =>
      text && h('details', {}, h('summary', {}, title), terminal(text));
    this.path = `exercises/${name}.tlp`;
    this.editor = new Editor({
      label: 'Your answer', text: desk.text(this.path) ?? '', onRun: () => this.toggle(),
      onEdit: (text) => desk.edit(this.path, text),
    });
    this.element = h('div', { class: 'card exercise' }, this.editor.element,
      h('footer', { class: 'bar' }, this.go, button('Reset', () => this.reset()),
        button('Step through it in the lab', () =>
          (location.hash = labLink(desk, ['tlpcraft', ...this.args()]) ?? '#lab'))),
      this.mark, this.output, aside('Its topology', topology),
      aside('Show a solution', desk.original(`solutions/${name}.tlp`)));
  }

  private args(): string[] {
    const topology = `exercises/${this.name}.ini`;
    return ['-t', this.desk.original(topology) ? `sim:${topology}` : 'sim', 'run', this.path];
  }

  private say(mood: string, heading: string, words = ''): void {
    this.mark.hidden = false;
    this.mark.className = `banner ${mood}`;
    fill(this.mark, [h('strong', {}, heading), ' ', words]);
  }

  private reset(): void {
    this.editor.text = this.desk.original(this.path) ?? '';
    this.desk.edit(this.path, this.editor.text);
    this.mark.hidden = true;
    fill(this.output, []);
  }

  private toggle(): void {
    if (this.element.ariaBusy) {
      this.desk.machine.stop();
      return;
    }
    this.element.ariaBusy = 'true';
    this.go.textContent = 'Stop';
    void this.check().catch((error: unknown) => {
      this.say('bad', 'Stopped.');
      unlessStopped(error);
    }).finally(() => {
      this.element.ariaBusy = null;
      this.go.textContent = 'Check';
    });
  }

  private async check(): Promise<void> {
    const answer = this.editor.text;
    const result = await this.desk.machine.run({ args: this.args(), files: this.desk.files() });
    const gap = statements(answer).findIndex((line) => line.includes(GAP));
    const missing = missingCheck(this.desk.original(this.path) ?? '', answer);
    fill(this.output, transcript(result));
    if (result.status) {
      this.say('bad', 'Not yet.', gap < 0
        ? 'The output says what went wrong.' : `Line ${gap + 1} still has a gap to fill.`);
    } else if (missing) {
      this.say('bad', 'Not yet.', `Keep the exercise's own check: ${missing}`);
    } else {
      this.say('good', 'Passed.', 'Every check holds.');
      this.onPass();
    }
  }
}
