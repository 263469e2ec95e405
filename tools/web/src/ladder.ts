// SPDX-License-Identifier: GPL-2.0-only
// A capture as the command's own ladder.
import { h, picture } from './dom';
import { asText, type Machine } from './machine';
import type { Files } from './protocol';

const ROWS = '200';

export async function drawLadder(
  machine: Machine, files: Files, capture: string,
): Promise<HTMLElement | undefined> {
  const { written, screen } = await machine.run({
    args: ['ladder', capture, '--rows', ROWS, '-o', 'ladder.svg'], files,
  });
  if (!('ladder.svg' in written)) return undefined;
  const ladder = picture(asText(written['ladder.svg']), 'The TLPs as a ladder diagram');
  if (screen.includes('--skip'))
    ladder.prepend(h('p', { class: 'banner' }, `Only the first ${ROWS} rows are drawn.`));
  return ladder;
}
