// SPDX-License-Identifier: GPL-2.0-only
// Usage: node tools/web/build.js OUTPUT-DIRECTORY PCI-NAMES
// Bundles the front end, and gathers the files that the command needs in a browser.
import fs from 'node:fs';
import path from 'node:path';
import process from 'node:process';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const here = path.dirname(fileURLToPath(import.meta.url));
const [out, pciNames] = process.argv.slice(2).map((name) => path.resolve(name));
const read = (...parts) => fs.readFileSync(path.resolve(here, ...parts), 'utf8');
const list = (folder) => fs.readdirSync(path.resolve(here, folder)).sort();

function systemFiles() {
  const files = { 'usr/share/tlpcraft/pci-names': read(pciNames) };
  for (const name of list('../maps'))
    files[`usr/share/tlpcraft/maps/${name}`] = read('../maps', name);
  return files;
}

function licences(inputs) {
  const folders = inputs.flatMap((name) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(name)?.[0] ?? []);
  const theirs = [...new Set(folders)].map((folder) => {
    const file = list(folder).findLast((name) => name.startsWith('LICENSE'));
    return `${folder.replace('node_modules/', '')}\n\n${read(folder, file)}`;
  });
  return [`tlpcraft\n\n${read('../../LICENSE')}`, read('static/borrowed.txt'), ...theirs]
    .join(`\n${'='.repeat(78)}\n`);
}

const { metafile } = await build({
  absWorkingDir: here,
  entryPoints: { page: 'src/main.ts', worker: 'src/worker.ts', style: 'style/page.css' },
  outdir: out,
  bundle: true,
  minify: true,
  metafile: true,
  target: ['es2022', 'chrome111', 'firefox113', 'safari16.4'],
  loader: Object.fromEntries(['.tlp', '.ini', '.txt'].map((suffix) => [suffix, 'text'])),
});
for (const name of ['index.html', 'icon.svg'])
  fs.writeFileSync(path.join(out, name), read('static', name));
fs.writeFileSync(path.join(out, 'system.json'), JSON.stringify(systemFiles()));
fs.writeFileSync(path.join(out, 'licences.txt'), licences(Object.keys(metafile.inputs)));
