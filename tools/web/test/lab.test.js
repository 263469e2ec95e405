// SPDX-License-Identifier: GPL-2.0-only
// The Lab view.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { assertFits, MARKUP, press, retype, shows, startRig } from './rig.js';

const { visit, close } = await startRig();
after(close);

const link = (script) => `#run=${encodeURIComponent(script)}`;
const editor = (page, name) => page.getByRole('textbox', { name, exact: true });
const here = (page) => page.locator('.node.here .name').textContent();
const CARD = '[port]\nmodel = root-port\n[port/card]\nmodel = memory\n';

test('a read is stepped to its completer and back', () =>
  visit(link('read mem bar0+0'), async (page) => {
    const path = [];
    await shows(page, '.output', 'CplD');
    assert.equal(await page.locator('.node').count(), 7);
    await page.getByLabel('Only this packet').check();
    for (let i = 0; i < 5; i++, await press(page, 'Step →')) path.push(await here(page));
    assert.deepEqual(path, ['root', 'port0', 'switch', 'down0', 'mem']);
    await shows(page, '.reason', '03:00.0 takes MRd at bar0+0x0');
    await page.keyboard.press('ArrowLeft');
    await press(page, '← Back');
    await shows(page, '.reason', 'inside its window 0x80000000-0x800fffff');
    await page.locator('.ladder img').evaluate((image) => image.decode());
    await page.getByRole('link', { name: 'See its bits' }).click();
    await shows(page, '.sentence', /MRd.*0x80000000/);
  }));

test('credits run out, and a write waits in its queue', () => visit('#lab', async (page) => {
  const posted = () => page.locator('.end').first().locator('.pool b').first().textContent();
  await shows(page, '.verdict', 'exit status 0');
  await page.getByLabel('Examples').selectOption('Running out of credit');
  await shows(page, '.tree', 'card');
  assert.equal(await posted(), '2');
  await press(page, 'Steps');
  await page.locator('.steps button', { hasText: 'waits for 1 PH credit' }).first().click();
  assert.equal(await posted(), '0');
  await shows(page, '.end', 'to send: 1 posted');
  await page.getByRole('slider').fill('0');
  assert.equal(await posted(), '2');
}));

test('every example runs', () => visit('#lab', async (page) => {
  const names = await page.locator('option:not([hidden])').allTextContents();
  assert.ok(names.length);
  for (const name of names.reverse()) {
    const before = await page.locator('.output .terminal:not(:empty)').textContent();
    await page.getByLabel('Examples').selectOption(name);
    await page.waitForFunction((old) =>
      document.querySelector('.output .terminal').textContent !== old, before);
    assert.equal(await page.locator('.verdict').textContent(), 'exit status 0', name);
  }
}));

test('the stale outcome of a race is replayed', () => visit('#lab', async (page) => {
  await shows(page, '.verdict', 'exit status 0');
  await page.getByLabel('Examples').selectOption('A race, to explore');
  await shows(page, '.output', 'RO');
  await press(page, 'Explore');
  await page.locator('tr', { hasText: '3=0x01 4=0x00' }).first().getByRole('button').click();
  await shows(page, '.verdict', 'seed');
  const lines = (await page.locator('.output .terminal').textContent()).split('\n');
  assert.deepEqual(lines.filter((line) => line.startsWith('0x')), ['0x01', '0x00']);
  await press(page, 'Steps');
  await shows(page, '.steps', 'MWr passes MWr');
}));

test('edits survive a reload, and travel in a link', async () => {
  let hash;
  await visit(link('echo first'), async (page) => {
    await shows(page, '.output', 'first');
    await retype(editor(page, 'Script'), 'write card bar0+0 0x25 &\nwait\nread card bar0+0 # 5%');
    await press(page, 'Topology');
    await retype(editor(page, 'Topology'), '[port]\nmodel = nonsense\n');
    await shows(page, '.source .refusal', 'topology.ini:2');
    await retype(editor(page, 'Topology'), CARD);
    await shows(page, '.tree', 'card');
    await page.reload();
    await shows(page, '.output', '0x00000025');
    await press(page, 'Copy link');
    hash = new URL(page.url()).hash;
  });
  await visit(hash, async (page) => {
    await shows(page, '.output', '0x00000025');
    assert.equal(await page.locator('.node').count(), 3);
  });
});

test('a run that does not end is stopped', () =>
  visit(link('poll mem bar0+0 1 --timeout 100000s'), async (page) => {
    await shows(page, '.verdict', 'Running');
    await press(page, 'Stop');
    await shows(page, '.verdict', 'Stopped');
    await retype(editor(page, 'Script'), 'echo alive');
    await page.keyboard.press('Control+Enter');
    await shows(page, '.output', 'alive');
    assert.equal(await page.locator('.output .terminal').textContent(), 'alive\n');
  }));

test('markup in a link stays text', () =>
  visit(`${link(`echo '${MARKUP}'`)}&topology=${encodeURIComponent(`${CARD}# ${MARKUP}`)}`,
    async (page) => {
      await shows(page, '.output', MARKUP);
      await page.getByLabel('Options').fill(`'--${MARKUP}'`);
      await press(page, 'Run');
      await shows(page, '.verdict', 'exit status 2');
      assert.equal(await page.locator('#planted').count(), 0);
    }));

test('a link with a bare % and & runs, on a phone', () =>
  visit('#run=echo%20100%%0Aread%20mem%20bar0+0%20&', async (page) => {
    await shows(page, '.output', /100%[^]*CplD/);
    await assertFits(page);
  }, { viewport: { width: 390, height: 800 } }));
