// SPDX-License-Identifier: GPL-2.0-only
// The lessons as lessons/page_builder.py writes them, and the directory in which they run.
import { Machine } from '../machine';
import type { Files } from '../protocol';
import { keep, recall } from '../store';

export type Part = string | [tag: string, attributes: Record<string, string>, ...children: Part[]];

export interface Lesson {
  name: string;
  title: string;
  body: Part[];
}

export interface Course {
  lessons: Lesson[];
  terms: Record<string, string>;
  files: Record<string, string>;
}

/** The files that a lesson's commands see: the course's, the reader's edits, and what was made. */
export class Desk {
  readonly made: Files = {};
  private readonly edits = new Map<string, string>();

  constructor(readonly course: Course, readonly machine = new Machine()) {}

  original(name: string): string | undefined {
    return Object.hasOwn(this.course.files, name) ? this.course.files[name] : undefined;
  }

  text(name: string): string | undefined {
    return this.edits.get(name) ?? recall(`file:${name}`) ?? this.original(name);
  }

  edit(name: string, text: string): void {
    this.edits.set(name, text);
    keep(`file:${name}`, text === this.original(name) ? undefined : text);
  }

  files(): Files {
    const own = Object.keys(this.course.files)
      .map((name) => [name, this.text(name) ?? ''] as const);
    return { ...Object.fromEntries(own), ...this.made };
  }
}
