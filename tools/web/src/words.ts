// SPDX-License-Identifier: GPL-2.0-only
// Splitting a command line as a shell would.

/** Undefined if the line needs a real shell: for a pipe, a variable or a redirection. */
export function splitWords(line: string): string[] | undefined {
  const words: string[] = [];
  const word = /\s*(?:(#.*)?$|((?:'[^']*'|"[^"$`\\]*"|[^\s'"|&;<>$`\\()])+))/y;
  for (;;) {
    const match = word.exec(line);
    if (!match) return undefined;
    if (!match[2]) return words;
    words.push(match[2].replace(/'([^']*)'|"([^"]*)"/g, '$1$2'));
  }
}

export function joinWords(words: string[]): string {
  return words.map((word) => (/^[\w=.,:+@/-]+$/.test(word) ? word : `'${word}'`)).join(' ');
}
