// SPDX-License-Identifier: GPL-2.0-only
// What survives a reload. A browser may refuse storage; the page then works without it.

const MAX_KEPT = 1 << 19;

export function recall(key: string): string | undefined {
  try {
    return localStorage.getItem(`tlpcraft:${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function keep(key: string, value: string | undefined): void {
  try {
    localStorage.removeItem(`tlpcraft:${key}`);
    if (value !== undefined && value.length <= MAX_KEPT)
      localStorage.setItem(`tlpcraft:${key}`, value);
  } catch {
    // Storage is full or switched off.
  }
}
