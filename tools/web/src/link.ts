// SPDX-License-Identifier: GPL-2.0-only
// Links that carry their input after the #, which a browser never sends to the server.
import { button, toast } from './dom';

export type Carried = Partial<Record<'run' | 'topology' | 'options' | 'decode', string>>;

export function linkTo(carried: Carried): string {
  const parts = Object.entries(carried).filter(([, value], index) => value || !index);
  return `#${parts.map(([key, value]) => `${key}=${encodeURIComponent(value)}`).join('&')}`;
}

/** A link that was typed by hand may have a bare % or &, which then stands for itself. */
export function readLink(hash: string): Carried {
  const unescape = (text: string) => text.replace(/(%[0-9a-f]{2})+/gi, (run) => new TextDecoder()
    .decode(Uint8Array.from(run.slice(1).split('%'), (byte) => parseInt(byte, 16))));
  return Object.fromEntries(hash.slice(1).split(/&(?=topology=|options=)/).flatMap((part) => {
    const match = /^(run|topology|options|decode)=(.*)$/s.exec(part);
    return match ? [[match[1], unescape(match[2])]] : [];
  }));
}

/** Once the input is edited, a reload must bring back the edit, and not the link's text. */
export function dropLink(view: string): void {
  if (location.hash !== `#${view}`) history.replaceState(null, '', `#${view}`);
}

const MAX_LINK = 100_000;

async function share(carried: Carried | undefined): Promise<void> {
  const link = carried && linkTo(carried);
  if (!link || link.length > MAX_LINK) {
    toast('A link carries only text, and at most 100,000 characters of it.');
    return;
  }
  history.replaceState(null, '', link);
  try {
    await navigator.clipboard.writeText(location.href);
    toast('The link is copied.');
  } catch {
    toast('The link is in the address bar.');
  }
}

export function shareButton(carried: () => Carried | undefined): HTMLButtonElement {
  return button('Copy link', () => void share(carried()));
}
