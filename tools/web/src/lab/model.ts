// SPDX-License-Identifier: GPL-2.0-only
// What tools/web/cmd says of a fabric.

export interface FabricNode {
  index: number;
  parent?: number;
  /** The function at the other end of its link */
  peer?: number;
  /** A link, and not the inside of a root or a switch, joins it to its parent. */
  linked: boolean;
  name: string;
  model: string;
  id: string;
  facts: string[];
  queues: { vc: number; side: string; class: string; count: number }[];
  /** What it may send. A size of 0 is infinite. */
  credits: { vc: number; pool: string; class: string; size: number; available: number }[];
}

export interface Tree {
  type: 'tree';
  built_in: string;
  nodes: FabricNode[];
}

export interface Step {
  /** "cut" stands for all the steps after the limit. */
  type: 'step' | 'cut';
  time_ns: number;
  event: string;
  message: string;
  from: number;
  to: number;
  /** Where it happens: one of those two */
  at: number;
  link_layer: boolean;
  packet?: number;
  kind?: string;
  class?: string;
  wire?: string;
  /** Those that have changed since the step before */
  nodes: FabricNode[];
}
