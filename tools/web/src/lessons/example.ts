// SPDX-License-Identifier: GPL-2.0-only
// A block of commands from a lesson, which can be changed and run in place.
import { button, fill, h, picture, type Child } from '../dom';
import { Editor } from '../editor';
import { linkTo } from '../link';
import { asText, unlessStopped } from '../machine';
import { terminal, transcript } from '../terminal';
import { joinWords, splitWords } from '../words';
import type { Desk } from './course';

const PROMPT = '$ ';
const NO_SHELL = 'The page has no shell: it runs only "tlpcraft ..." and "cat FILE".';
/** A longer file, such as a capture, gets no editor. */
const MAX_EDITED = 8000;

interface Command {
  element: HTMLElement;
  run(): Promise<void>;
  reset(): void;
  words(): string[];
}

/** "cat FILE" is the file itself, in an editor. */
function fileCommand(desk: Desk, name: string, onRun: () => void): Command {
  const shown = (text = '') => text.replace(/\n$/, '');
  const editor = new Editor({
    label: name, text: shown(desk.text(name)), onRun,
    onEdit: (text) => desk.edit(name, `${text}\n`),
  });
  return {
    element: h('div', { class: 'command file' }, h('div', { class: 'line' }, `cat ${name}`),
      editor.element),
    run: () => Promise.resolve(),
    reset() {
      desk.edit(name, desk.original(name) ?? '');
      editor.text = shown(desk.text(name));
    },
    words: () => [],
  };
}

async function execute(desk: Desk, line: string): Promise<{ text: Child[]; pictures: Child[] }> {
  const [, command, input] = /^(.*?)(?:\s<\s*(\S+))?\s*$/s.exec(line) ?? [];
  const [program, ...args] = splitWords(command) ?? [];
  const files = desk.files();
  if (program === 'cat') {
    const read = (name: string) => (Object.hasOwn(files, name)
      ? asText(files[name]) : `cat: ${name}: No such file or directory\n`);
    return { text: args.map(read), pictures: [] };
  }
  if (program !== 'tlpcraft')
    return { text: [NO_SHELL], pictures: [] };
  const result = await desk.machine.run({ args, files, input });
  Object.assign(desk.made, result.written);
  return {
    text: transcript(result),
    pictures: Object.entries(result.written)
      .map(([name, bytes]) => name.endsWith('.svg') && picture(asText(bytes), name)),
  };
}

function lineCommand(desk: Desk, line: string, printed: string, onRun: () => void): Command {
  const key = `line:${line}`;
  const output = terminal(printed);
  const pictures = h('div');
  const input = h('input', {
    value: desk.text(key) ?? line, 'aria-label': 'Command', spellcheck: 'false',
    autocapitalize: 'off', oninput: () => desk.edit(key, input.value),
    onkeydown: (event: KeyboardEvent) => event.key === 'Enter' && onRun(),
  });
  return {
    element: h('div', { class: 'command' }, h('div', { class: 'line' }, input), output, pictures),
    async run() {
      const answer = await execute(desk, input.value);
      fill(output, answer.text);
      fill(pictures, answer.pictures);
    },
    reset() {
      desk.edit(key, (input.value = line));
      fill(output, [printed]);
      fill(pictures, []);
    },
    words: () => splitWords(input.value) ?? [],
  };
}

/** The lab's form of a command that runs a script on a sim, or sends one request there. */
export function labLink(desk: Desk, [, ...words]: string[]): string | undefined {
  const take = (flag: string) =>
    (words.includes(flag) ? words.splice(words.indexOf(flag), 2)[1] : '');
  const target = take('-t');
  const topology = desk.text(target.replace(/^sim:/, ''));
  take('-w');
  take('--schedules');
  const script = words.find((word) => word.endsWith('.tlp'));
  if (!script)
    return target.startsWith('sim') && words.some((word) => /^(send|read|write)$/.test(word))
      ? linkTo({ run: `${joinWords(words)}\n`, topology }) : undefined;
  const options = joinWords(words.filter((word) => ![script, 'run', 'explore'].includes(word)));
  return linkTo({ run: desk.text(script) ?? '', topology, options });
}

export class Example {
  readonly element: HTMLElement;
  private readonly commands: Command[];
  private readonly state = h('span', { class: 'dim', role: 'status' }, 'You can edit this.');
  private readonly go = button('Run', () => this.toggle(), { class: 'primary' });
  private hasRun = false;

  /** `earlier` are the examples above it, which may make files that it needs. */
  constructor(private readonly desk: Desk, text: string, private readonly earlier: Example[]) {
    const onRun = () => void this.start();
    this.commands = `\n${text}`.split(`\n${PROMPT}`).slice(1).map((part) => {
      const [line, ...printed] = part.split('\n');
      const name = /^cat (\S+)$/.exec(line)?.[1] ?? '';
      return (desk.original(name)?.length ?? Infinity) <= MAX_EDITED
        ? fileCommand(desk, name, onRun) : lineCommand(desk, line, printed.join('\n'), onRun);
    });
    const link = () => this.commands.map((each) => labLink(desk, each.words())).find(Boolean);
    this.go.hidden = !this.commands.some((each) => each.element.querySelector('input'));
    this.element = h('div', { class: 'card example' }, ...this.commands.map((each) => each.element),
      h('footer', { class: 'bar' }, this.go, button('Reset', () => this.reset()),
        link() && button('Step through it in the lab', () => (location.hash = link() ?? '#lab')),
        h('span', { class: 'gap' }), this.state));
  }

  static accepts(text: string): boolean {
    return text.startsWith(PROMPT);
  }

  private toggle(): void {
    if (this.element.ariaBusy) this.desk.machine.stop();
    else void this.start();
  }

  private reset(): void {
    for (const command of this.commands) command.reset();
    this.hasRun = false;
    this.state.textContent = 'As the lesson has it.';
  }

  private async run(): Promise<void> {
    for (const command of this.commands) await command.run();
    this.hasRun = true;
  }

  private async start(): Promise<void> {
    if (this.element.ariaBusy) return;
    this.element.ariaBusy = 'true';
    this.go.textContent = 'Stop';
    this.state.textContent = 'Running…';
    try {
      for (const example of this.earlier) if (!example.hasRun) await example.run();
      await this.run();
      this.state.textContent = 'Ran in your browser.';
    } catch (error) {
      this.state.textContent = 'Stopped.';
      unlessStopped(error);
    } finally {
      this.element.ariaBusy = null;
      this.go.textContent = 'Run';
    }
  }
}
