// SPDX-License-Identifier: GPL-2.0-only
// Decode: hex, a log, lspci's output or a capture.
import kernelLog from '../../examples/kernel-log.txt';
import lspci from '../../examples/lspci.txt';
import capture from '../../examples/capture.txt';
import { button, card, debounce, fill, h, markChosen, tabs, type Child } from '../dom';
import { dropLink, readLink, shareButton } from '../link';
import { jsonLines, Machine, unlessStopped } from '../machine';
import { MAX_INPUT } from '../protocol';
import { keep, recall } from '../store';
import { coloured, terminal } from '../terminal';
import { Inspector, type Inspection } from './inspector';
import { INPUT, makeReports } from './reports';

/** What the page uses of a line of "decode --json" */
interface Found {
  wire?: string;
  sentence?: string;
  flit?: boolean;
  hint?: string;
  index?: number;
  log_line?: number;
}

const SAMPLES = {
  'A write': '40000001 0300000f fee00000 21000000',
  'A read': '20002080 030005ff 00000001 00002000',
  'A completion': '4a000001 03000004 00002208 efbeadde',
  'A kernel log': kernelLog,
  'lspci -vv': lspci,
  'A capture': capture,
};

const OPTIONS = { '--swap': 'Swap bytes', '--dw0-last': 'DW0 last', '--flit': 'Flit mode' };
const MAX_LISTED = 500;

export class DecodeView {
  readonly element: HTMLElement;
  private readonly machine = new Machine();
  private readonly inspector = new Inspector((changed) => this.follow(changed));
  private readonly notice = h('p', { role: 'status', hidden: true });
  private readonly report = h('div');
  private readonly list = h('div');
  private readonly soon = debounce(() => this.decode(), 120);
  private readonly paste = h('textarea', {
    'aria-label': 'Hex, a kernel log or lspci output', spellcheck: 'false', wrap: 'off',
    placeholder: 'Paste hex, a kernel log or lspci output, or drop a capture here',
    autocapitalize: 'off', oninput: () => this.edited(),
    onpaste: (event: ClipboardEvent) => {
      const size = event.clipboardData?.getData('text').length ?? 0;
      if (this.refuses('The paste', size)) event.preventDefault();
    },
  });
  private readonly options = Object.keys(OPTIONS).map((value) => h('input', {
    type: 'checkbox', value, checked: recall('decode-options')?.includes(value),
    onchange: () => this.decode(),
  }));
  private file?: { name: string; bytes: Uint8Array };
  /** The paste is one TLP's hex and nothing else, so it follows the inspector. */
  private isBare = false;

  constructor() {
    const chooser = h('input', {
      type: 'file', hidden: true,
      onchange: () => void this.openFile(chooser.files?.[0]).then(() => (chooser.value = '')),
    });
    const samples = Object.entries(SAMPLES).map(([label, text]) => button(label, () => {
      this.take(text);
      this.save();
    }, { class: 'chip' }));
    this.paste.value = recall('decode') ?? SAMPLES['A write'];
    this.element = h('div', { class: 'view decode' },
      h('div', { class: 'lead' }, h('h1', {}, 'Every bit of a PCIe packet, explained'),
        h('div', { class: 'bar' }, h('span', { class: 'dim' }, 'Try'), ...samples)),
      h('section', { class: 'card paste' }, this.paste, h('footer', { class: 'bar' },
        ...Object.values(OPTIONS).map((label, i) => h('label', {}, this.options[i], label)),
        h('span', { class: 'gap' }), chooser, button('Open a file', () => chooser.click()),
        shareButton(() => (this.file
          ? undefined : { decode: this.paste.value, options: this.flags().join(' ') })))),
      this.notice, this.report, this.list, this.inspector.element);
    this.acceptDrops();
  }

  open(hash: string): void {
    const { decode, options } = readLink(hash);
    if (decode === undefined) this.decode();
    else this.take(decode, options);
  }

  private acceptDrops(): void {
    const whenFiles = (action: (files: FileList) => void) => (event: DragEvent) => {
      if (!this.element.isConnected || !event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      this.element.classList.toggle('dropping', event.type === 'dragover');
      action(event.dataTransfer.files);
    };
    addEventListener('dragover', whenFiles(() => undefined));
    addEventListener('dragleave', whenFiles(() => undefined));
    addEventListener('drop', whenFiles((files) => void this.openFile(files[0])));
  }

  private flags(): string[] {
    return this.options.filter((box) => box.checked).map((box) => box.value);
  }

  private take(text: string, flags = ''): void {
    for (const box of this.options) box.checked = flags.includes(box.value);
    this.paste.value = text;
    this.file = undefined;
    this.decode();
  }

  private save(): void {
    keep('decode', this.paste.value);
    dropLink('decode');
  }

  private edited(): void {
    this.file = undefined;
    this.isBare = false;
    this.save();
    this.soon();
  }

  private say(mood: string, ...words: Child[]): void {
    this.notice.className = `banner ${mood}`;
    this.notice.hidden = !words.some(Boolean);
    fill(this.notice, words);
  }

  private refuses(name: string, size: number): boolean {
    if (size > MAX_INPUT)
      this.say('bad', `${name} is larger than ${MAX_INPUT >> 20} MiB, which is all that the page `,
        'reads. Give a part of it, or use the command: tlpcraft decode FILE');
    return size > MAX_INPUT;
  }

  private async openFile(file: File | undefined): Promise<void> {
    if (!file || this.refuses(file.name, file.size)) return;
    this.file = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
    this.paste.value = '';
    this.decode();
  }

  private follow({ wire }: Inspection): void {
    if (!this.isBare) {
      markChosen(this.list.querySelectorAll('button'), undefined);
      return;
    }
    this.paste.value = wire.replace(/.{8}(?!$)/g, '$& ');
    fill(this.report, []);
    this.save();
  }

  private decode(): void {
    this.machine.stop();
    keep('decode-options', this.flags().join(' '));
    this.paste.rows = Math.min(8, this.paste.value.trimEnd().split('\n', 9).length);
    this.say('', this.file && `${this.file.name}: ${this.file.bytes.length} bytes`);
    this.element.ariaBusy = 'true';
    this.answer().catch(unlessStopped);
  }

  private async answer(): Promise<void> {
    const files = { [INPUT]: this.file?.bytes ?? this.paste.value };
    const args = ['decode', INPUT, ...this.flags()];
    const json = await this.machine.run({ args: [...args, '--json'], files });
    const found = jsonLines<Found>(json.stdout);
    const tlps = found.filter((each) => each.wire && each.sentence && !each.flit);
    const hasFlit = found.some((each) => each.flit);
    const text = await this.machine.run({ args: hasFlit ? [...args, '--explain'] : args, files });
    const isBare = tlps[0]?.wire === this.paste.value.replace(/\s/g, '').toLowerCase();
    const own = { Decoded: terminal(coloured(text.screen)) };
    const isPlain = (isBare && !tlps[0].hint) || !files[INPUT].length;

    this.isBare = isBare;
    this.showList(isBare ? [] : tlps, json.cut);
    this.inspector.show(tlps[0]?.wire);
    if (isPlain || found.length) {
      this.showReports(isPlain ? {} : own);
      this.element.ariaBusy = null;
    }
    if (isPlain || isBare) return;

    // The other commands may take longer, so what decode has found does not wait for them.
    const others = await makeReports(this.machine, files, found.some((each) => each.index));
    if (!found.length) this.showReports({ ...others, ...own });
    else if (Object.keys(others).length) this.showReports({ ...own, ...others });
    this.element.ariaBusy = null;
  }

  private showReports(reports: Record<string, Child>): void {
    const body = h('div');
    const choices = Object.entries(reports)
      .map(([label, report]) => [label, () => fill(body, [report])] as const);
    const head = tabs(Object.fromEntries(choices));
    fill(this.report, [choices.length > 0 && card('report', [head], body)]);
  }

  private showList(tlps: Found[], cut: boolean): void {
    const rows = tlps.slice(0, MAX_LISTED).map((tlp) => {
      const row = h('button', {
        type: 'button',
        onclick: () => {
          markChosen(rows, row);
          this.inspector.show(tlp.wire);
        },
      }, h('span', { class: 'dim' }, tlp.index ? `#${tlp.index}` : `line ${tlp.log_line}`),
      h('span', {}, tlp.sentence));
      return row;
    });
    const count = `${cut || tlps.length > MAX_LISTED ? 'The first ' : ''}${rows.length}`;
    markChosen(rows, rows[0]);
    fill(this.list, [rows.length > 0 && card('found',
      [h('h2', {}, `${count} TLP${rows.length > 1 ? 's' : ''}`),
        h('span', { class: 'dim' }, 'Changes below apply to a copy.')],
      h('div', { class: 'rows' }, ...rows))]);
  }
}
