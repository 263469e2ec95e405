// SPDX-License-Identifier: GPL-2.0-only
// What the page and its worker say to each other.

export type Files = Record<string, string | Uint8Array>;

/** What a worker needs before its first job. */
export interface Setup {
  module: WebAssembly.Module;
  system: Files;
}

/** One run of the command, in a directory that holds only `files`. */
export interface Job {
  args: string[];
  files?: Files;
  env?: string[];
  /** The name of the file that is standard input */
  input?: string;
}

export interface Result {
  status: number;
  /** Both streams, with colours, as a terminal would show them */
  screen: string;
  stdout: string;
  /** It was ended for printing too much. */
  cut: boolean;
  written: Record<string, Uint8Array<ArrayBuffer>>;
}

export const MAX_INPUT = 16 << 20;
export const MAX_OUTPUT = 1 << 20;
export const MAX_FILE = 64 << 20;
