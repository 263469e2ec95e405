// SPDX-License-Identifier: GPL-2.0-only
// The Decode view. The expected bits are those of the specification's header formats.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { assertFits, BUILD, MARKUP, press, shows, startRig, TOP } from './rig.js';

const { visit, close } = await startRig();
after(close);

const READ = '00000001 0300050f 80001000';
const link = (text) => `#decode=${encodeURIComponent(text)}`;
const holds = (page, text) =>
  page.waitForFunction((wanted) => document.querySelector('textarea').value === wanted, text);

test('pasted hex is decoded, and is still there after a reload', () => visit('', async (page) => {
  await page.locator('textarea').fill('04000001 0000220f 01070000');
  await shows(page, '.sentence', /CfgRd0.*01:00\.7.*tag 34/);
  await page.reload();
  await shows(page, '.sentence', 'CfgRd0');
}));

test('the pointer lights a field in hex, bits and words', () => visit(link(READ), async (page) => {
  await page.locator('.cell', { hasText: 'Requester ID' }).hover();
  assert.equal((await page.locator('.hex .lit').allTextContents()).join(''), '0300');
  await shows(page, '.field.lit', 'bus 3, device 0, function 0');
  await page.locator('.hex').getByText('f', { exact: true }).hover();
  assert.deepEqual(await page.locator('.cell.lit .name').allTextContents(), ['First DW BE']);
}));

test('the keyboard flips a bit, and a rule breaks', () => visit(link(READ), async (page) => {
  await shows(page, '.rules', 'No format errors');
  await page.getByRole('button', { name: 'Copy link' }).focus();
  for (const key of ['Tab', 'ArrowDown', ...Array(27).fill('ArrowRight')])
    await page.keyboard.press(key);
  await shows(page, '.meaning', 'Last DW BE');
  await page.keyboard.press('Space');
  await holds(page, '00000001 0300051f 80001000');
  await shows(page, '.rules', 'last-be');
  await page.keyboard.press('Space');
  await holds(page, READ);
}));

test('the header follows Fmt, there and back', () => visit(link(READ), async (page) => {
  await page.getByLabel('DW0 bit 29,').click();
  await holds(page, '20000001 0300050f 80001000 00000000');
  await page.getByLabel('DW0 bit 29,').click();
  await holds(page, READ);
  await page.getByLabel('DW0 bit 31,').click();
  await shows(page, '.margin', 'Prefix 0');
  await page.getByLabel('Prefix 0 bit 31,').click();
  await shows(page, '.sentence', 'MRd');
}));

test('a field is edited, and a bad value changes nothing', () => visit(link(READ), async (page) => {
  const set = async (name, value) => {
    await page.getByRole('textbox', { name, exact: true }).fill(value);
    await page.keyboard.press('Enter');
  };
  await set('Requester ID', 'ab:1f.7');
  await holds(page, '00000001 abff050f 80001000');
  await set('Traffic Class', '8');
  await shows(page, '.refusal', 'at most 7');
  await set('Address[31:2]', '100000000');
  await shows(page, '.refusal', 'cannot hold');
  await holds(page, '00000001 abff050f 80001000');
}));

test('a kernel log and lspci are answered', () => visit('', async (page) => {
  await press(page, 'A kernel log');
  await shows(page, '.report', /Unsupported Request.*03:00\.0 bar0\+0x1008/);
  await shows(page, '.hex', 'fe601008');
  await press(page, 'lspci -vv');
  await shows(page, '.report', 'link-slow');
}));

test('a dropped capture is listed, checked and drawn', () => visit('', async (page) => {
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(bytes)], 'old.pcap'));
    return transfer;
  }, [...fs.readFileSync(`${TOP}/selftests/cli/stored/capture.pcap`)]);
  await page.dispatchEvent('textarea', 'drop', { dataTransfer });
  await page.locator('.found button', { hasText: 'CplD' }).first().click();
  await shows(page, '.sentence', 'CplD');
  await press(page, 'Check');
  await press(page, 'Ladder');
  await page.locator('.report img').evaluate((image) => image.decode());
}));

test('a log of 14 MB is answered', () => visit('', async (page) => {
  const log = fs.readFileSync(`${TOP}/tools/web/examples/kernel-log.txt`, 'utf8').repeat(25_000);
  await page.setInputFiles('[type=file]', { name: 'log', mimeType: '', buffer: Buffer.from(log) });
  await shows(page, '.report', '25000 times');
}));

test('a file that is too large is refused unread', () => visit(link(READ), async (page) => {
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array((16 << 20) + 1)], 'big.log'));
    Blob.prototype.arrayBuffer = () => console.error('the file was read');
    return transfer;
  });
  await page.dispatchEvent('textarea', 'drop', { dataTransfer });
  await shows(page, '.banner.bad', 'big.log is larger than 16 MiB');
  await holds(page, READ);
}));

test('markup in a link, a paste or a field stays text', async () => {
  const line = `pcieport 0000:00:1c.0: AER: strange error ${MARKUP}`;
  await visit(link(line), async (page) => {
    await shows(page, '.report', 'id="planted"');
    assert.equal(await page.locator('#planted').count(), 0);
    await page.locator('textarea').fill(`${line}\nTLP Header: ${READ} 00000000`);
    await page.getByRole('textbox', { name: 'Tag', exact: true }).fill('<b id="planted">é');
    await page.keyboard.press('Enter');
    await shows(page, '.refusal', '<b id="planted">é');
    assert.equal(await page.locator('#planted').count(), 0);
  });
});

test('it fits a phone, and the theme is kept', () => visit('', async (page) => {
  const theme = () => page.locator('html').getAttribute('data-theme');
  await shows(page, '.sentence', 'MWr');
  await assertFits(page);
  assert.equal(await theme(), 'dark');
  await page.getByLabel('light and dark').click();
  await page.reload();
  assert.equal(await theme(), 'light');
}, { viewport: { width: 390, height: 800 }, colorScheme: 'dark' }));

test('the whole site is under 1 MB compressed', () => {
  const sizes = fs.readdirSync(`${BUILD}/web`, { recursive: true })
    .filter((name) => /\.\w+$/.test(name))
    .map((name) => gzipSync(fs.readFileSync(`${BUILD}/web/${name}`)).length);
  assert.ok(sizes.length > 5 && sizes.reduce((a, b) => a + b) < 1e6, String(sizes));
});
