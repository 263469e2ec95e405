// SPDX-License-Identifier: GPL-2.0-only
// Making elements. Text only ever becomes a text node: nothing in the page parses HTML.

export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined | ((event: never) => void)>;

function dress<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), value as () => void);
    else if (value !== undefined && value !== false)
      element.setAttribute(name, value === true ? '' : String(value));
  }
  fill(element, children);
  return element;
}

export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K, attributes: Attributes = {}, ...children: Child[]
): HTMLElementTagNameMap[K] {
  return dress(document.createElement(tag), attributes, children);
}

export function svg<K extends keyof SVGElementTagNameMap>(
  tag: K, attributes: Attributes = {}, ...children: Child[]
): SVGElementTagNameMap[K] {
  return dress(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function fill(element: Element, children: Child[]): void {
  element.replaceChildren();
  for (const child of children) if (child) element.append(child);
}

export function button(label: string, onclick: () => void, attributes: Attributes = {}) {
  return h('button', { type: 'button', onclick, ...attributes }, label);
}

export function card(kind: string, head: Child[], ...body: Child[]): HTMLElement {
  return h('section', { class: `card ${kind}` }, h('header', {}, ...head), ...body);
}

export function markChosen(buttons: Iterable<Element>, chosen: Element | undefined): void {
  for (const each of buttons) each.setAttribute('aria-pressed', String(each === chosen));
}

/** A row of buttons, of which one is pressed. It begins by choosing the first. */
export function tabs(choices: Record<string, () => void>): HTMLElement {
  const row = h('div', { class: 'tabs' });
  for (const [label, choose] of Object.entries(choices)) {
    const tab = button(label, () => {
      markChosen(row.children, tab);
      choose();
    });
    row.append(tab);
  }
  row.querySelector('button')?.click();
  return row;
}

/** Tabs that each show one of `panels`. */
export function panelTabs(panels: Record<string, HTMLElement>): HTMLElement {
  return tabs(Object.fromEntries(Object.entries(panels).map(([label, shown]) => [label, () => {
    for (const panel of Object.values(panels)) panel.hidden = panel !== shown;
  }])));
}

/** In an img, an SVG can neither run a script nor load anything. */
export function picture(source: string, alt: string): HTMLElement {
  const src = `data:image/svg+xml,${encodeURIComponent(source)}`;
  const image = h('img', {
    src, alt, onload: () => image.style.setProperty('--natural', `${image.naturalWidth}px`),
  });
  return h('div', { class: 'picture', tabindex: 0 }, image);
}

export function debounce(action: () => void, ms: number): () => void {
  let timer: number | undefined;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  };
}

export function toast(text: string): void {
  const note = h('div', { class: 'toast', role: 'status' }, text);
  document.querySelector('.toast')?.remove();
  document.body.append(note);
  setTimeout(() => note.remove(), 5000);
}
