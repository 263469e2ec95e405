// SPDX-License-Identifier: GPL-2.0-only
// The credits and the queues at each end of each link.
import { h } from '../dom';
import type { FabricNode, Step } from './model';

function drawPool({ pool, size, available, class: kind }: FabricNode['credits'][0]): HTMLElement {
  return h('div', {
    class: `pool ${size && !available ? 'empty' : ''}`, 'data-class': kind,
    style: `--full: ${size ? (100 * available) / size : 100}%`,
    title: size ? `${available} of ${size} ${pool} credits` : `${pool} credits are infinite`,
  }, h('span', {}, pool), h('b', {}, size ? String(available) : '∞'));
}

function drawEnd(node: FabricNode, vcs: number[], peer?: FabricNode, step?: Step): HTMLElement {
  const ends = [step?.from, step?.to];
  const isUsed = peer && ends.includes(node.index) && ends.includes(peer.index);
  return h('div', { class: `end ${isUsed ? 'used' : ''}` },
    h('div', { class: 'bar' }, h('strong', {}, node.name),
      peer && h('span', { class: 'dim' }, `to ${peer.name}`), h('span', { class: 'gap' }),
      ...node.queues.map((queue) => h('span', { class: 'tag', 'data-class': queue.class },
        `${queue.side}: ${queue.count} ${queue.class}${queue.vc ? `, VC${queue.vc}` : ''}`))),
    ...vcs.map((vc) => h('div', { class: 'pools' },
      vcs.length > 1 && h('span', { class: 'dim' }, `VC${vc}`),
      ...node.credits.filter((pool) => pool.vc === vc).map(drawPool))));
}

/** VC0, and each other on which a packet waits or takes credit at some step */
export function busyVcs(steps: Step[]): number[] {
  const uses = steps.flatMap((step) => step.nodes).flatMap(({ queues, credits }) =>
    [...queues, ...credits.filter(({ size, available }) => available < size)]);
  return [...new Set([0, ...uses.map(({ vc }) => vc)])].sort();
}

export function drawLinks(nodes: FabricNode[], vcs: number[], step?: Step): HTMLElement[] {
  const pairs = nodes.flatMap((node) =>
    (node.peer !== undefined && node.peer > node.index ? [[node, nodes[node.peer]]] : []));
  return [
    ...pairs.flatMap(([a, b]) => [drawEnd(a, vcs, b, step), drawEnd(b, vcs, a, step)]),
    ...nodes.filter((node) => node.peer === undefined && node.queues.length)
      .map((node) => drawEnd(node, [])),
  ];
}
