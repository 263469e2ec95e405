// SPDX-License-Identifier: GPL-2.0-only
// The page's side of a worker that runs the command.
import type { Files, Job, Result, Setup } from './protocol';

export class Stopped extends Error {}

export async function fetchOwn(path: string): Promise<Response> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: HTTP status ${response.status}`);
  return response;
}

async function load(): Promise<Setup> {
  const [module, system] = await Promise.all([
    fetchOwn('tlpcraft.wasm').then(async (file) => WebAssembly.compile(await file.arrayBuffer())),
    fetchOwn('system.json').then((file) => file.json() as Promise<Files>),
  ]);
  return { module, system };
}

export const setup = load();

interface Waiter {
  resolve(result: Result): void;
  reject(error: Error): void;
}

/** Runs jobs in the order in which they come. */
export class Machine {
  private worker?: Promise<Worker>;
  private waiting: Waiter[] = [];

  private async spawn(waiting: Waiter[]): Promise<Worker> {
    const worker = new Worker('worker.js');
    worker.onmessage = ({ data }: MessageEvent<Result>) => waiting.shift()?.resolve(data);
    worker.onerror = () => this.end(new Error('the worker that runs the command has failed'));
    worker.postMessage(await setup);
    return worker;
  }

  run(job: Job): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ resolve, reject });
      this.worker ??= this.spawn(this.waiting);
      this.worker.then((worker) => worker.postMessage(job), reject);
    });
  }

  /** Each job that has not ended fails with Stopped. */
  stop(): void {
    if (this.waiting.length) this.end(new Stopped());
  }

  private end(why: Error): void {
    void this.worker?.then((worker) => worker.terminate());
    this.worker = undefined;
    for (const waiter of this.waiting.splice(0)) waiter.reject(why);
    this.waiting = [];
  }
}

/** For catch(): a run that was stopped on purpose is no failure. */
export function unlessStopped(error: unknown): void {
  if (!(error instanceof Stopped)) throw error;
}

export function asText(contents: string | Uint8Array = ''): string {
  return typeof contents === 'string' ? contents : new TextDecoder().decode(contents);
}

/** The objects of --json. A last line that was cut is left out. */
export function jsonLines<T>(text: string): T[] {
  return text.split('\n').slice(0, -1).filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line) as T);
}

export interface Failure {
  type: 'error';
  message: string;
  fix?: string;
}

export function failureText(failure: Failure): string {
  return [failure.message, failure.fix].filter(Boolean).join('; ');
}
