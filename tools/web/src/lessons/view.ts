// SPDX-License-Identifier: GPL-2.0-only
// Lessons: the manual's course, with its examples and exercises alive.
import { debounce, fill, h, type Child } from '../dom';
import { fetchOwn } from '../machine';
import { keep, recall } from '../store';
import { terminal } from '../terminal';
import { Desk, type Course, type Lesson, type Part } from './course';
import { Example } from './example';
import { Exercise } from './exercise';

const WELCOME = 'Edit any example and press Run. Fill the gaps of an exercise and press Check. ' +
  'Where a lesson speaks of the shell, use the Lab.';

function stillBlock(text: string): HTMLElement {
  return h('div', { class: 'card' }, terminal(text), /^guest# /m.test(text) &&
    h('footer', { class: 'bar dim' },
      'This needs the kernel module, so the page cannot run it. The output is from QEMU.'));
}

export class LessonsView {
  private readonly contents = h('nav', { 'aria-label': 'Lessons' });
  private readonly menu = h('details', { class: 'contents' }, h('summary', {}, 'All lessons'),
    this.contents);
  private readonly article = h('article');
  readonly element = h('div', { class: 'view lessons' }, this.menu, this.article);
  private readonly wide = matchMedia('(min-width: 1000px)');
  private readonly course = fetchOwn('lessons/lessons.json')
    .then((file) => file.json() as Promise<Course>);
  private desk?: Desk;
  private current?: Lesson;
  private examples: Example[] = [];

  constructor() {
    this.wide.addEventListener('change', () => (this.menu.open = this.wide.matches));
    // So that Back, from the glossary or the lab, returns to the same paragraph
    addEventListener('scroll', debounce(() => {
      if (this.element.isConnected) history.replaceState(scrollY, '');
    }, 150));
  }

  open(hash: string): void {
    const [, name = recall('lesson'), anchor] = hash.split('/');
    void this.course.then((course) => {
      const lesson = course.lessons.find((each) => each.name === name) ?? course.lessons[0];
      if (lesson !== this.current) this.show(course, lesson);
      const target = anchor ? this.article.querySelector(`#${CSS.escape(anchor)}`) : null;
      this.menu.open = this.wide.matches;
      document.title = `${lesson.title} · tlpcraft`;
      this.article.querySelector('.sought')?.classList.remove('sought');
      target?.classList.add('sought');
      if (typeof history.state === 'number') scrollTo(0, history.state);
      else if (target) target.scrollIntoView();
      else scrollTo(0, 0);
    });
  }

  private show(course: Course, lesson: Lesson): void {
    const at = course.lessons.indexOf(lesson);
    const neighbour = (other: Lesson | undefined, rel: string, words: string) => other &&
      h('a', { href: `#lessons/${other.name}`, rel }, h('small', {}, words), other.title);
    this.desk?.machine.stop();
    const desk = (this.desk = new Desk(course, this.desk?.machine));
    this.current = lesson;
    this.examples = [];
    keep('lesson', lesson.name);
    fill(this.article, [
      !at && h('p', { class: 'banner' }, h('strong', {}, 'You need no terminal here. '), WELCOME),
      ...lesson.body.map((part) => this.draw(desk, part)),
      h('nav', { class: 'turn' }, neighbour(course.lessons[at - 1], 'prev', 'Previous'),
        neighbour(course.lessons[at + 1], 'next', 'Next')),
    ]);
    this.drawContents(course);
  }

  private drawContents({ lessons }: Course): void {
    fill(this.contents, lessons.map(({ name, title }) => {
      const [, number, words] = /^(?:(\d+)\. )?(.*)/.exec(title) ?? [];
      const isCurrent = name === this.current?.name;
      return h('a', { href: `#lessons/${name}`, 'aria-current': isCurrent && 'page' },
        h('span', { class: 'number' }, number), h('span', {}, words),
        recall(`passed:${name}`) && h('span', { class: 'green', title: 'Passed' }, '✓'));
    }));
  }

  private drawBlock(desk: Desk, text: string): HTMLElement {
    if (!Example.accepts(text)) return stillBlock(text);
    const example = new Example(desk, text, [...this.examples]);
    this.examples.push(example);
    return example.element;
  }

  private drawExercise(desk: Desk, name: string): HTMLElement {
    const key = `passed:${this.current?.name}`;
    return new Exercise(desk, name, () => {
      keep(key, 'yes');
      this.drawContents(desk.course);
    }).element;
  }

  private draw(desk: Desk, part: Part): Child {
    if (typeof part === 'string') return part;
    const [tag, attributes, ...children] = part;
    if (tag === 'example') return this.drawBlock(desk, children[0] as string);
    if (tag === 'exercise') return this.drawExercise(desk, attributes.name);
    const title = tag === 'a' && desk.course.terms[attributes.href.split('/')[2]];
    const element = h(tag as 'div', { ...attributes, title },
      ...children.map((child) => this.draw(desk, child)));
    const frame = { table: 'scroller', img: 'picture' }[tag];
    return frame ? h('div', { class: frame }, element) : element;
  }
}
