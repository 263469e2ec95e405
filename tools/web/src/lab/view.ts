// SPDX-License-Identifier: GPL-2.0-only
// Lab: a script and a topology, run on a fabric in this tab.
import { button, card, debounce, fill, h, panelTabs, type Child } from '../dom';
import { Editor } from '../editor';
import { drawLadder } from '../ladder';
import { dropLink, readLink, shareButton, type Carried } from '../link';
import {
  asText, failureText, jsonLines, Machine, unlessStopped, type Failure,
} from '../machine';
import type { Files, Job } from '../protocol';
import { keep, recall } from '../store';
import { coloured, terminal, transcript } from '../terminal';
import { splitWords } from '../words';
import { EXAMPLES } from './examples';
import type { Step, Tree } from './model';
import { drawOutcomes, type Outcome } from './outcomes';
import { Stepper } from './stepper';

const SCHEDULES = '300';
const TARGET = ['-t', 'sim:topology.ini'];

export class LabView {
  readonly element: HTMLElement;
  private readonly machine = new Machine();
  /** Draws the topology, even while a run goes on. */
  private readonly helper = new Machine();
  private readonly stepper = new Stepper();
  private readonly redrawSoon = debounce(() => void this.drawTopology(), 250);
  private readonly script = this.makeEditor('Script', () => this.save());
  private readonly topology = this.makeEditor('Topology', () => {
    this.save();
    this.redrawSoon();
  });
  private readonly options = h('input', {
    'aria-label': 'Options', placeholder: 'Options: -D NAME=VALUE, --trace', class: 'options',
    spellcheck: 'false', autocapitalize: 'off', oninput: () => this.save(),
    onkeydown: ({ key }: KeyboardEvent) => key === 'Enter' && this.run(),
  });
  private readonly stop = button('Stop', () => this.halt(), { disabled: true });
  private readonly verdict = h('span', { role: 'status' });
  private readonly problem = h('p', { class: 'refusal', role: 'alert' });
  private readonly output = terminal();
  private readonly outcomes = h('div', { class: 'outcomes' });
  private readonly builtIn = this.helper.run({ args: ['-t', 'sim', '--json', 'page-tree'] })
    .then(({ stdout }) => jsonLines<Tree>(stdout)[0].built_in);
  private isLoaded = false;
  /** The topology that the stepper shows */
  private drawn?: Files[string];

  constructor() {
    const examples = h('select', {
      'aria-label': 'Examples',
      onchange: () => {
        void this.load(EXAMPLES[examples.value]).then(() => this.save());
        examples.selectedIndex = 0;
      },
    }, ...['Examples', ...Object.keys(EXAMPLES)]
      .map((name, i) => h('option', { hidden: !i }, name)));
    const panels = { Script: this.script.element, Topology: this.topology.element };
    this.element = h('div', { class: 'view lab' },
      h('div', { class: 'bar tools' },
        button('Run', () => this.run(), { class: 'primary', title: 'Ctrl+Enter' }),
        button('Explore', () => this.start(() => this.explore()),
          { title: 'Run the script in many of the orders that PCIe allows' }),
        this.stop, this.options, h('span', { class: 'gap' }), examples,
        shareButton(() => this.carried())),
      card('source', [panelTabs(panels)], ...Object.values(panels), this.problem),
      card('output', [h('h2', {}, 'Output'), this.verdict], this.output),
      this.outcomes, this.stepper.element);
  }

  open(hash: string): void {
    const link = readLink(hash);
    const kept = recall('lab');
    if (link.run !== undefined) void this.load(link);
    else if (!this.isLoaded)
      void this.load(kept ? JSON.parse(kept) as Carried : Object.values(EXAMPLES)[0]);
    this.isLoaded = true;
  }

  private makeEditor(label: string, onEdit: () => void): Editor {
    return new Editor({ label, text: '', onEdit, onRun: () => this.run() });
  }

  private carried(): Carried {
    return { run: this.script.text, topology: this.topology.text, options: this.options.value };
  }

  private files(): Files {
    return { 'script.tlp': this.script.text, 'topology.ini': this.topology.text };
  }

  private save(): void {
    keep('lab', JSON.stringify(this.carried()));
    dropLink('lab');
  }

  private async load({ run = '', topology, options = '' }: Carried): Promise<void> {
    this.topology.text = topology ?? await this.builtIn;
    this.script.text = run;
    this.options.value = options;
    this.run();
  }

  private async readTree(machine: Machine, files: Files): Promise<Tree | undefined> {
    const { stdout } = await machine.run({ args: [...TARGET, '--json', 'page-tree'], files });
    const answer = jsonLines<Tree | Failure>(stdout).at(0);
    fill(this.problem, [answer?.type === 'error' && failureText(answer)]);
    return answer?.type === 'tree' ? answer : undefined;
  }

  private async drawTopology(): Promise<void> {
    const files = this.files();
    if (files['topology.ini'] === this.drawn) return;
    const tree = await this.readTree(this.helper, files);
    if (!tree || files['topology.ini'] === this.drawn) return;
    this.drawn = files['topology.ini'];
    this.stepper.show(tree.nodes);
  }

  private settle(mood: string, verdict: string, output?: Child[]): void {
    this.verdict.className = `verdict ${mood}`;
    this.verdict.textContent = verdict;
    this.stop.disabled = mood !== 'busy';
    if (output) fill(this.output, output);
  }

  private halt(): void {
    this.machine.stop();
    this.settle('bad', 'Stopped', ['The run was stopped, and its output is lost.']);
  }

  private start(work: () => Promise<void>): void {
    this.machine.stop();
    if (!splitWords(this.options.value)) {
      this.settle('bad', 'Not run', ['In the options, close each quote, and quote | & < > $ ;']);
      return;
    }
    this.settle('busy', 'Running…');
    work().catch(unlessStopped);
  }

  private job(...args: string[]): Job {
    const options = splitWords(this.options.value) ?? [];
    return { args: [...TARGET, ...args, 'script.tlp', ...options], files: this.files() };
  }

  private run(): void {
    fill(this.outcomes, []);
    this.start(() => this.record(this.job('run')));
  }

  private async record({ args, files = {} }: Job, prefix = ''): Promise<void> {
    const tree = await this.readTree(this.machine, files);
    this.drawn = files['topology.ini'];
    let result = await this.machine.run({
      args: ['-w', 'run.pcap', ...args], files, env: ['TLPCRAFT_STEPS=steps.json'],
    });
    // -w is an error for a script that sends nothing, and the user has not asked for it.
    if (!result.cut && !('run.pcap' in result.written))
      result = await this.machine.run({ args, files });
    const ladder = await drawLadder(this.machine, result.written, 'run.pcap');
    const steps = jsonLines<Step>(asText(result.written['steps.json']));
    this.settle(result.status ? 'bad' : 'good', `${prefix}exit status ${result.status}`,
      transcript(result));
    this.stepper.show(tree?.nodes ?? [], steps, ladder);
  }

  private async explore(): Promise<void> {
    const [job, once] = [this.job('explore', '--schedules', SCHEDULES), this.job('run')];
    const json = await this.machine.run({ ...job, args: [...job.args, '--json'] });
    const text = await this.machine.run(job);
    const outcomes = jsonLines<Outcome>(json.stdout).filter(({ type }) => type === 'outcome');
    const replay = (seed: number) => this.start(() =>
      this.record({ ...once, args: [...once.args, '--seed', String(seed)] }, `seed ${seed}, `));
    this.settle(text.status ? 'bad' : 'good', `explored, exit status ${text.status}`,
      transcript(text));
    fill(this.outcomes, [outcomes.length > 0 && card('', [h('h2', {}, 'What can happen')],
      h('div', { class: 'pair' }, h('div', {}, drawOutcomes(outcomes, replay)),
        terminal(coloured(text.stdout.split('\n\n')[0]))))]);
  }
}
