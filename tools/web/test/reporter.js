// SPDX-License-Identifier: GPL-2.0-only
// TAP as selftests/runner reads it: a case's name is one word, and its diagnosis comes first.

export default async function* report(events) {
  let count = 0;
  for await (const { type, data } of events) {
    if (type === 'test:fail') {
      const { error } = data.details;
      yield `${String(error.cause?.stack ?? error).replace(/^/gm, '# ')}\n`;
    }
    const verdict = { 'test:fail': 'not ok', 'test:pass': 'ok' }[type];
    if (verdict) yield `${verdict} ${++count} ${data.name.replace(/\W+/g, '_')}\n`;
  }
  yield `1..${count}\n`;
}
