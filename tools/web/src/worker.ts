// SPDX-License-Identifier: GPL-2.0-only
// Runs the command as WebAssembly: a fresh process for each job, with its files in memory.
import {
  ConsoleStdout, Directory, File, OpenFile, PreopenDirectory, WASI, wasi as defs,
} from '@bjorn3/browser_wasi_shim';
import { MAX_FILE, MAX_OUTPUT, type Files, type Job, type Result, type Setup } from './protocol';

const SYSTEM_ERROR = 3;
const encoder = new TextEncoder();

class TooMuchOutput extends Error {}

/** Standard error is no terminal, so that no progress meter is drawn on it. */
class Pipe extends ConsoleStdout {
  override fd_fdstat_get() {
    return { ret: 0, fdstat: new defs.Fdstat(defs.FILETYPE_UNKNOWN, 0) };
  }
}

// The shim copies the whole file for each write that extends it, and has no limit.
OpenFile.prototype.fd_write = function (this: OpenFile, data: Uint8Array) {
  const old = this.file.data;
  const end = Number(this.file_pos) + data.length;
  if (end > MAX_FILE) return { ret: defs.ERRNO_NOSPC, nwritten: 0 };
  if (end > old.buffer.byteLength) {
    this.file.data = new Uint8Array(2 * end).subarray(0, end);
    this.file.data.set(old);
  } else if (end > old.length) {
    this.file.data = new Uint8Array(old.buffer, 0, end);
  }
  this.file.data.set(data, Number(this.file_pos));
  this.file_pos = BigInt(end);
  return { ret: 0, nwritten: data.length };
};

function mount(root: Directory, files: Files, originals: Map<File, Uint8Array>): void {
  for (const [path, contents] of Object.entries(files)) {
    const parts = path.split('/');
    let directory = root;
    for (const part of parts.slice(0, -1)) {
      if (!directory.contents.has(part)) directory.contents.set(part, new Directory([]));
      directory = directory.contents.get(part) as Directory;
    }
    const file = new File(typeof contents === 'string' ? encoder.encode(contents) : contents);
    directory.contents.set(parts.at(-1) ?? path, file);
    originals.set(file, file.data);
  }
}

function writtenFiles(root: Directory, originals: Map<File, Uint8Array>): Result['written'] {
  return Object.fromEntries([...root.contents].flatMap(([name, file]) =>
    file instanceof File && originals.get(file) !== file.data ? [[name, file.data.slice()]] : []));
}

function listener(result: Result, isStdout: boolean): (bytes: Uint8Array) => void {
  const decoder = new TextDecoder();
  return (bytes) => {
    const text = decoder.decode(bytes, { stream: true });
    if (result.screen.length > MAX_OUTPUT) throw new TooMuchOutput();
    result.screen += text;
    if (isStdout) result.stdout += text;
  };
}

function start(module: WebAssembly.Module, wasi: WASI): number {
  const instance = new WebAssembly.Instance(module, {
    wasi_snapshot_preview1: {
      ...wasi.wasiImport,
      // The shim counts characters here, where it must count bytes.
      args_sizes_get(count: number, size: number) {
        const memory = new DataView(wasi.inst.exports.memory.buffer);
        memory.setUint32(count, wasi.args.length, true);
        memory.setUint32(size, encoder.encode(wasi.args.join(' ')).length + 1, true);
        return 0;
      },
    },
    page: { dup: (fd: number) => wasi.fds.push(wasi.fds[fd]) - 1 },
  });
  return wasi.start(instance as Parameters<WASI['start']>[0]);
}

function run({ module, system }: Setup, job: Job): Result {
  const result: Result = { status: SYSTEM_ERROR, screen: '', stdout: '', cut: false, written: {} };
  const root = new PreopenDirectory('/', new Map());
  const originals = new Map<File, Uint8Array>();
  mount(root.dir, { ...job.files, ...system }, originals);
  const input = root.dir.contents.get(job.input ?? '');
  const streams = [
    new OpenFile(input instanceof File ? input : new File([])),
    new ConsoleStdout(listener(result, true)),
    new Pipe(listener(result, false)),
  ];
  try {
    const args = ['tlpcraft', ...job.args];
    const wasi = new WASI(args, job.env ?? [], [...streams, root], { debug: false });
    result.status = start(module, wasi);
  } catch (error) {
    result.cut = error instanceof TooMuchOutput;
    result.screen += result.cut
      ? `\n\x1b[0m(stopped: the page shows at most ${MAX_OUTPUT >> 20} MiB of output)\n`
      : `\n\x1b[0mtlpcraft failed in this browser: ${String(error)}\n`;
  }
  result.written = writtenFiles(root.dir, originals);
  return result;
}

onmessage = ({ data: setup }: MessageEvent<Setup>) => {
  onmessage = ({ data: job }: MessageEvent<Job>) => postMessage(run(setup, job));
};
