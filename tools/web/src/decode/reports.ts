// SPDX-License-Identifier: GPL-2.0-only
// What the commands can say about an input.
import type { Child } from '../dom';
import { drawLadder } from '../ladder';
import { jsonLines, type Machine } from '../machine';
import type { Files } from '../protocol';
import { coloured, terminal } from '../terminal';

export const INPUT = 'input';
const BAD_INPUT = 2;

const MAX_PROBED = 4;
/** Searching a long log for lspci's words would take half a minute. */
const MAX_DUMP = 4 << 20;

const FOR_CAPTURES = { Check: ['check', INPUT], Statistics: ['stats', INPUT] };

/** Nothing, unless the input holds config space. A few functions get a report each. */
async function forConfigSpace(machine: Machine, files: Files): Promise<Record<string, string[]>> {
  if (files[INPUT].length > MAX_DUMP) return {};
  const target = ['-t', `dump:${INPUT}`];
  const { stdout } = await machine.run({ args: [...target, 'list', '--json'], files });
  const devices = jsonLines<{ device?: string }>(stdout).flatMap(({ device }) => device ?? []);
  const probed = devices.length > MAX_PROBED ? [] : devices.reverse();
  return !devices.length ? {} : {
    ...Object.fromEntries(probed.map((device) => [device, [...target, 'probe', device]])),
    Findings: [...target, 'probe'],
    Functions: [...target, 'list'],
    Registers: [...target, 'show', 'all'],
  };
}

/** A report is left out if its command refuses the input. */
export async function makeReports(
  machine: Machine, files: Files, isCapture: boolean,
): Promise<Record<string, Child>> {
  const reports: Record<string, Child> = {};
  const commands = isCapture ? FOR_CAPTURES : await forConfigSpace(machine, files);
  for (const [label, args] of Object.entries(commands)) {
    const { status, cut, screen } = await machine.run({ args, files });
    if (status < BAD_INPUT || cut) reports[label] = terminal(coloured(screen));
  }
  const Ladder = isCapture && await drawLadder(machine, files, INPUT);
  return Ladder ? { ...reports, Ladder } : reports;
}
