// SPDX-License-Identifier: GPL-2.0-only
// The WebAssembly command against the native one, where port/ stands in for a library.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { after, test } from 'node:test';
import { native, scratchDirectory, startRig, TOP } from './rig.js';

const { visit, close } = await startRig();
after(close);

function filesIn(folder) {
  const directory = `${TOP}/selftests/cli/${folder}`;
  return Object.fromEntries(fs.readdirSync(directory)
    .map((name) => [name, fs.readFileSync(`${directory}/${name}`)]));
}

/** Runs each line in one of the page's workers. Later lines see the files of earlier ones. */
function runInPage(page, lines, contents) {
  const encoded = Object.entries(contents).map(([name, bytes]) => [name, bytes.toString('base64')]);
  return page.evaluate(async ([lines, encoded]) => {
    const files = Object.fromEntries(encoded.map(([name, text]) =>
      [name, Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]));
    const worker = new Worker('worker.js');
    const outputs = [];
    worker.postMessage({
      module: await WebAssembly.compile(await (await fetch('tlpcraft.wasm')).arrayBuffer()),
      system: await (await fetch('system.json')).json(),
    });
    for (const line of lines) {
      worker.postMessage({ args: line.split(' '), files });
      const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
      Object.assign(files, data.written);
      outputs.push(data.screen + (data.status ? `(exit status ${data.status})\n` : ''));
    }
    // eslint-disable-next-line no-control-regex
    return outputs.map((output) => output.replace(/\x1b\[\d+m/g, ''));
  }, [lines, encoded]);
}

function compare(t, files, lines) {
  const directory = scratchDirectory(t);
  for (const [name, bytes] of Object.entries(files))
    fs.writeFileSync(`${directory}/${name}`, bytes);
  return visit('', async (page) => {
    for (const [i, output] of (await runInPage(page, lines, files)).entries())
      assert.equal(output, native(`tlpcraft ${lines[i]}`, directory), lines[i]);
  });
}

/** The frames of a little-endian pcap with nanoseconds, as a big-endian pcapng. */
function asPcapng(pcap) {
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer).swap32();
  const block = (type, ...parts) => {
    const size = 12 + Buffer.concat(parts).length;
    return Buffer.concat([words(type, size), ...parts, words(size)]);
  };
  const blocks = [block(0x0a0d0d0a, words(0x1a2b3c4d, 1 << 16, -1, -1)),
    block(1, words(1 << 16, 0, 9 << 16 | 1, 9 << 24, 0))];
  for (let at = 24, size; at < pcap.length; at += 16 + size) {
    size = pcap.readUInt32LE(at + 8);
    blocks.push(block(6, words(0, 0, pcap.readUInt32LE(at + 4), size, size),
      pcap.subarray(at + 16, at + 16 + size), Buffer.alloc(-size & 3)));
  }
  return Buffer.concat(blocks);
}

test('logs are decoded alike, as text and as JSON', (t) => {
  const files = { ...filesIn('pastes'), ...filesIn('driver-traces') };
  return compare(t, files, [
    ...Object.keys(files).filter((name) => name.endsWith('.log'))
      .flatMap((name) => [`decode ${name}`, `decode ${name} --json`]),
    'stats qemu.log', 'ladder mmiotrace.log',
  ]);
});

test('stored files are read alike, and captures are written', (t) => {
  const files = filesIn('stored');
  return compare(t, { ...files, 'capture.pcapng': asPcapng(files['capture.pcap']) }, [
    ...['capture.pcap', 'capture.pcapng', 'capture.txt', 'watch.pcap'].flatMap((name) =>
      [`decode ${name} --json`, `check ${name}`, `stats ${name} --json`, `ladder ${name} -o -`]),
    '-t dump:config.dump probe --json', '-t dump:config.dump show all --json',
    '-t sim:topology.ini list', '-t sim:topology.ini credits --json',
    'explore race.tlp --schedules 50 --json',
    '-t sim -w new.pcap send MRd address=80000020 bytes=256 td=1', 'decode new.pcap --explain',
    '-t sim --map dma read dma State', '-t sim read nothing 0.l', 'decode missing.txt',
  ]);
});

test('a damaged capture and real devices are refused', () => visit('', async (page) => {
  const whole = filesIn('stored')['capture.pcap'];
  const files = { cut: whole.subarray(0, -3), cutng: asPcapng(whole).subarray(0, -9) };
  const lines = ['decode cut', 'decode cutng', 'list', '-t sysfs list', 'fabric list'];
  const outputs = await runInPage(page, lines, files);
  for (const output of outputs.slice(0, 2)) assert.match(output, /cut short[^]*exit status 2/);
  for (const output of outputs.slice(2)) assert.match(output, /a web page can[^]*exit status 3/);
}));
