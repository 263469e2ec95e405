// SPDX-License-Identifier: GPL-2.0-only
// The scripts that the lab offers. One without a topology runs on the built-in one.
import credits from '../../examples/credits.tlp';
import creditsTopology from '../../examples/credits.ini';
import dma from '../../examples/dma.tlp';
import error from '../../examples/error.tlp';
import race from '../../examples/race.tlp';
import read from '../../examples/read.tlp';
import type { Carried } from '../link';

export const EXAMPLES: Record<string, Carried> = {
  'A write and a read': { run: read },
  'DMA and an interrupt': { run: dma },
  'Running out of credit': { run: credits, topology: creditsTopology },
  'A request that nobody claims': { run: error },
  'A race, to explore': { run: race },
  'What can a script say?': { run: '# Try "help send" and "help expect" too.\nhelp\n' },
};
