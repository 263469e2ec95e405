// SPDX-License-Identifier: GPL-2.0-only
// A server for the built page on localhost, and a headless Chromium.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const TOP = fileURLToPath(new URL('../../..', import.meta.url));
export const BUILD = path.resolve(TOP, process.env.O ?? 'build');

/** The page must work below any path. */
const PREFIX = '/some/folder/';
const TYPES = {
  '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml',
};

function answer(request, response) {
  const { pathname } = new URL(request.url, 'http://localhost');
  const file = path.join(BUILD, 'web', pathname.slice(PREFIX.length));
  fs.readFile(file, (error, bytes) => {
    response.writeHead(error || !pathname.startsWith(PREFIX) ? 404 : 200,
      { 'content-type': TYPES[path.extname(file)] ?? 'application/octet-stream' });
    response.end(bytes);
  });
}

export async function startRig() {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ??
      execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking',
      '--disable-component-update', '--disable-sync'],
  });
  const server = http.createServer(answer);
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const origin = `http://127.0.0.1:${server.address().port}`;

  /** Gives `use` a fresh browser profile, and fails on any error or foreign request. */
  async function visit(hash, use, options = {}) {
    const viewport = { width: 1280, height: 900 };
    const context = await browser.newContext({ viewport, ...options });
    const page = await context.newPage();
    const faults = [];
    page.setDefaultTimeout(60_000);
    context.on('console', (line) => line.type() === 'error' && faults.push(line.text()));
    context.on('weberror', (error) => faults.push(String(error.error())));
    await context.route((url) => url.origin !== origin, (route) => {
      faults.push(`a request for ${route.request().url()}`);
      return route.abort();
    });
    try {
      await page.goto(`${origin}${PREFIX}index.html${hash}`);
      await use(page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  }

  async function close() {
    await browser.close();
    server.close();
  }

  return { visit, close };
}

export const MARKUP = '<img src="http://127.0.0.1:1/x" id="planted"><b id="planted">x</b>';

export function press(scope, name) {
  return scope.getByRole('button', { name, exact: true }).click();
}

/** Waits until `selector` shows `text`. */
export function shows(scope, selector, text) {
  return scope.locator(selector).filter({ hasText: text }).first().waitFor();
}

/** Replaces all that an editor holds. */
export async function retype(editor, text) {
  await editor.click();
  await editor.press('ControlOrMeta+a');
  await editor.page().keyboard.insertText(text);
}

export async function assertFits(page) {
  const wider = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.ok(wider <= 0, `the page is ${wider} pixels wider than its window`);
}

export function scratchDirectory(t) {
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), 'tlpcraft-web-'));
  t.after(() => fs.rmSync(directory, { recursive: true }));
  return directory;
}

/** What a shell prints for `line` with the native command, as the manual would show it. */
export function native(line, cwd) {
  const { stdout, status } = spawnSync('sh', ['-c', `{ ${line}\n} 2>&1`], {
    cwd, encoding: 'utf8', env: { PATH: `${BUILD}:${process.env.PATH}` },
  });
  return stdout + (status ? `(exit status ${status})\n` : '');
}
