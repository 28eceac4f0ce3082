// A text area that can hold a very long text, scroll to a place in it, and mark a line.

import { html } from "../dom";

/** Laying out a longer text would freeze the page, so only an excerpt is shown. */
export const MAX_EDITABLE = 50_000;
const EXCERPT = 8000;

export class TextBox {
  readonly area = html("textarea", {
    id: "input",
    spellcheck: "false",
    autocapitalize: "off",
    autocorrect: "off",
    autocomplete: "off",
    "aria-describedby": "error",
  });
  readonly #mark = html("div", { class: "marked-line", hidden: "" });
  readonly node = html("div", { class: "textbox" }, this.#mark, this.area);
  #text = "";
  /** The lines of the text that come before the excerpt. */
  #linesSkipped = 0;
  #markedLine: number | undefined;

  constructor(wraps: boolean) {
    this.area.wrap = wraps ? "soft" : "off";
    this.area.addEventListener("scroll", () => this.#placeMark());
  }

  show(text: string): void {
    if (text === this.#text) return;
    const before = this.area.value;
    this.#text = text;
    this.area.readOnly = text.length > MAX_EDITABLE;
    if (text === before) return;
    this.#showFrom(0);
    // After an undo, typing goes on where the text has changed.
    const caret = endOfChange(before, this.area.value);
    if (this.area.matches(":focus")) this.area.setSelectionRange(caret, caret);
  }

  /** Selects a character, counted from 1 as in an error, and scrolls to it. */
  select(line: number, column: number): void {
    const text = this.area.readOnly ? this.#text : this.area.value;
    const offset = offsetOf(text, line, column);
    const at = this.area.readOnly ? this.#showAround(offset) : offset;
    this.area.setSelectionRange(at, at + 1);
    this.area.focus();

    // Browsers do not scroll to a selection, so a twin of the area measures where it lies.
    const place = html("span", {}, this.area.value.slice(at, at + 1));
    const attributes = { class: "twin", "data-wrap": this.area.wrap };
    const twin = html("div", attributes, this.area.value.slice(0, at), place);
    twin.style.width = `${this.area.clientWidth}px`;
    this.node.append(twin);
    this.area.scrollTop = place.offsetTop - this.area.clientHeight / 2;
    this.area.scrollLeft = place.offsetLeft - this.area.clientWidth / 2;
    twin.remove();
  }

  /** Marks a line, from 1, and brings it into sight unless the reader is typing. */
  markLine(line: number | undefined): void {
    const isNew = line !== this.#markedLine;
    this.#markedLine = line;
    this.#mark.hidden = line === undefined;
    if (line === undefined) return;
    if (isNew && !this.area.matches(":focus")) {
      if (this.area.readOnly) this.#showAround(offsetOf(this.#text, line, 1));
      const { top, height } = this.#markedRow();
      const { scrollTop, clientHeight } = this.area;
      if (top < scrollTop || top + height > scrollTop + clientHeight)
        this.area.scrollTop = top + (height - clientHeight) / 2;
    }
    this.#placeMark();
  }

  #placeMark(): void {
    if (!this.#mark.hidden)
      this.#mark.style.top = `${this.#markedRow().top - this.area.scrollTop}px`;
  }

  #markedRow(): { top: number; height: number } {
    const { lineHeight, paddingTop } = getComputedStyle(this.area);
    const height = Number.parseFloat(lineHeight);
    const above = (this.#markedLine ?? 1) - 1 - this.#linesSkipped;
    return { top: Number.parseFloat(paddingTop) + above * height, height };
  }

  /** Shows the excerpt around an offset of the text, and gives that offset within the area. */
  #showAround(offset: number): number {
    const start = Math.max(offset - EXCERPT / 2, 0);
    this.#showFrom(start);
    const shown = this.#text.slice(start, offset).replaceAll("\r\n", "\n");
    return shown.length + (start > 0 ? 1 : 0);
  }

  #showFrom(start: number): void {
    const text = this.#text;
    const end = this.area.readOnly ? start + EXCERPT : text.length;
    const [head, tail] = [start > 0 ? "…" : "", end < text.length ? "…" : ""];
    this.area.value = head + text.slice(start, end) + tail;
    this.#linesSkipped = text.slice(0, start).match(/\r\n?|\n/g)?.length ?? 0;
  }
}

function offsetOf(text: string, line: number, column: number): number {
  const breaks = /\r\n?|\n/g;
  let offset = 0;
  for (let passed = 1; passed < line && breaks.test(text); passed++) offset = breaks.lastIndex;
  for (let passed = 1; passed < column; passed++)
    offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
  return offset;
}

/** Where the part of `after` ends that it does not share with the end of `before`. */
function endOfChange(before: string, after: string): number {
  const shortest = Math.min(before.length, after.length);
  let shared = 0;
  while (shared < shortest && before.at(-1 - shared) === after.at(-1 - shared)) shared++;
  return after.length - shared;
}
