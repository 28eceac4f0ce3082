// Builds elements without ever parsing markup, so that no input can become any.

type Attributes = Record<string, string | number>;
export type Child = Node | string;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const ICONS = {
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  back: "M4 4v8M12 4L7 8l5 4z",
  forward: "M12 4v8M4 4l5 4-5 4z",
  plus: "M8 3.5v9M3.5 8h9",
  minus: "M3.5 8h9",
  fit: "M3 6V3h3M10 3h3v3M13 10v3h-3M6 13H3v-3",
  pencil: "M3 13l.7-3L11 2.7 13.3 5 6 12.3z",
  undo: "M6 3.5L3 6.5l3 3M3 6.5h6.5a3.25 3.25 0 0 1 0 6.5H7",
  redo: "M10 3.5l3 3-3 3M13 6.5H6.5a3.25 3.25 0 0 0 0 6.5H9",
  download: "M8 2.5v7.5M5 7l3 3 3-3M3 11v2.5h10V11",
  furthest: "M8 2.5L13.5 8 8 13.5 2.5 8z",
  more: "M2.5 5h11M2.5 11h11M6 3v4M10 9v4",
};

export function setIcon(target: HTMLButtonElement, icon: keyof typeof ICONS, label: string): void {
  const picture = svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" });
  picture.append(svg("path", { d: ICONS[icon] }));
  target.replaceChildren(picture);
  fill(target, { class: `icon ${icon}`, "aria-label": label, title: label }, []);
}

export function button(label: string, action: () => void): HTMLButtonElement {
  const made = html("button", { type: "button" }, label);
  made.addEventListener("click", action);
  return made;
}

export function iconButton(
  icon: keyof typeof ICONS,
  label: string,
  action: () => void,
): HTMLButtonElement {
  const made = button("", action);
  setIcon(made, icon, label);
  return made;
}

/** A sentence of the engine, with what stands between backticks set as code. */
export function withCode(sentence: string): Child[] {
  return sentence
    .split(/`(.+?)`/s)
    .map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

/** A number with its thousands marked. */
export function figure(count: number | bigint): string {
  return count.toLocaleString("en-US");
}

/** Sets text only if it differs, since screen readers announce every change. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}
