// SPDX-License-Identifier: GPL-2.0-only
// The Lessons view, against the lessons' sources and the native command.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { after, test } from 'node:test';
import {
  assertFits, native, press, retype, scratchDirectory, shows, startRig, TOP,
} from './rig.js';

const { visit, close } = await startRig();
after(close);

const SOURCE = `${TOP}/Documentation/lessons`;
const read = (name) => fs.readFileSync(`${SOURCE}/${name}`, 'utf8');
const lessons = fs.readdirSync(SOURCE).filter((name) => name.endsWith('.rst'))
  .map((name) => name.slice(0, -'.rst'.length));
const commandsOf = (name) => [...read(`${name}.rst`).matchAll(/^ +\$ (.*)$/gm)].map((m) => m[1]);
const exercisesOf = (name) =>
  [...read(`${name}.rst`).matchAll(/literalinclude:: exercises\/(\S+)/g)].map((m) => m[1]);

async function checkExamples(page, name, directory) {
  // The lesson's own copy of the output must not pass for the page's.
  await page.locator('.command .terminal')
    .evaluateAll((all) => all.map((it) => it.replaceChildren()));
  for (const example of await page.locator('.example:has(input)').all()) {
    await press(example, 'Run');
    await shows(example, 'footer', 'Ran in your browser');
  }
  const shown = await page.locator('.command').evaluateAll((all) => all.map((command) => ({
    line: command.querySelector('input')?.value ?? command.querySelector('.line').textContent,
    output: command.querySelector('.terminal')?.textContent,
  })));
  assert.deepEqual(shown.map(({ line }) => line), commandsOf(name));
  for (const { line, output } of shown.filter((each) => each.output !== undefined))
    assert.equal(output, native(line, directory), line);
}

async function checkExercise(exercise, file, directory) {
  native(`awk -v prefix=wrong -f ${TOP}/selftests/cli/wrong-answers.awk ` +
    `exercises/${file} solutions/${file}`, directory);
  const wrong = fs.readdirSync(directory).find((name) => name.startsWith('wrong.'));
  const attempt = async (text, verdict) => {
    await retype(exercise.getByRole('textbox'), text);
    await press(exercise, 'Check');
    await shows(exercise, '.banner', verdict);
  };
  await press(exercise, 'Check');
  await shows(exercise, '.banner', /Not yet.*gap/);
  await attempt(fs.readFileSync(`${directory}/${wrong}`, 'utf8'), /Not yet.*went wrong/);
  await attempt(read(`solutions/${file}`), 'Passed');
}

for (const name of lessons) {
  test(`${name}: its examples print as the native command does, and its exercise is marked`, (t) =>
    visit(`#lessons/${name}`, async (page) => {
      const directory = scratchDirectory(t);
      fs.cpSync(SOURCE, directory, { recursive: true });
      await page.locator('article h1').waitFor();
      assert.equal(await page.locator('.contents [aria-current]').getAttribute('href'),
        `#lessons/${name}`);
      await checkExamples(page, name, directory);
      for (const [i, file] of exercisesOf(name).entries())
        await checkExercise(page.locator('.exercise').nth(i), file, directory);
      await page.locator('article img')
        .evaluateAll((all) => Promise.all(all.map((image) => image.decode())));
      await page.setViewportSize({ width: 390, height: 800 });
      await assertFits(page);
    }));
}

test('an answer needs its checks, and survives a reload with its mark', () =>
  visit('#lessons/header', async (page) => {
    await retype(page.getByLabel('Your answer'), 'echo no checks');
    await press(page, 'Check');
    await shows(page, '.banner', 'Keep the exercise');
    await retype(page.getByLabel('Your answer'), read('solutions/header.tlp'));
    await page.reload();
    await press(page, 'Check');
    await shows(page, '.contents [aria-current]', '✓');
  }));

test('an example is edited, runs, and opens in the lab', () =>
  visit('#lessons/header', async (page) => {
    const example = page.locator('.example').first();
    await retype(example.getByLabel('header.tlp'), 'write mem bar0+0 0x77\nread mem bar0+0');
    await press(example, 'Run');
    await shows(example, '.terminal', '0x00000077');
    await press(example, 'Step through it in the lab');
    await shows(page, '.output', '0x00000077');
    await page.goBack();
    await press(example, 'Reset');
    assert.doesNotMatch(await example.textContent(), /0x77/);
  }));

test('a term leads to the glossary', () => visit('#lessons/basics', async (page) => {
  const term = page.locator('article a[title]').first();
  const meaning = await term.getAttribute('title');
  await term.click();
  await shows(page, 'dt.sought ~ dd', meaning);
}));
