// The text of the input with its buttons, and the ways in which another text comes in.

import type { Commands } from "../commands";
import { button, figure, html } from "../dom";
import type { Profile } from "../jobs";
import { patternExtension } from "../pattern-file";
import { heedUndoKey, type Store } from "../state/store";
import { historyButtons } from "./history";
import { MAX_EDITABLE, TextBox } from "./textbox";

export class Editor {
  readonly node: HTMLElement;
  /** Whether the keys for undo are left to the page. */
  isLocked = false;
  takesFiles = true;
  readonly #box: TextBox;
  readonly #note = html("p", { class: "note", hidden: "" });
  /** What the last "Clear" left. */
  #cleared = "";

  constructor(
    private readonly profile: Profile,
    private readonly store: Store,
    private readonly commands: Commands,
  ) {
    const { inputLabel, wraps = false } = profile;
    this.#box = new TextBox(wraps);
    const { area } = this.#box;
    let isWhole = false;
    area.addEventListener("beforeinput", (event) => {
      isWhole = area.value !== "" && area.selectionEnd - area.selectionStart === area.value.length;
      if (event.inputType.startsWith("history")) {
        event.preventDefault();
        store.travel(event.inputType === "historyUndo" ? "undo" : "redo");
      } else if (!isWhole && event.cancelable && this.#isPatternFile(event.data ?? "")) {
        // A drop, or the clipboard of a phone's keyboard, fires no `paste`.
        event.preventDefault();
        commands.replace(event.data ?? "");
      }
    });
    area.addEventListener("input", (event) => {
      commands.type(area.value, (event as InputEvent).inputType ?? "input", isWhole);
      isWhole = false;
    });
    area.addEventListener("paste", (event) => this.#paste(event));

    const picker = html("input", { type: "file", hidden: "" });
    picker.addEventListener("change", () => {
      const file = picker.files?.[0];
      if (file) void commands.openFile(file);
      picker.value = "";
    });
    const clear = button("Clear", () => this.#clear());
    const open = button("Open file", () => picker.click());
    const label = html("label", { for: area.id }, inputLabel);
    const buttons = html(
      "div",
      { class: "toolbar" },
      ...historyButtons(store),
      clear,
      open,
      picker,
    );
    const parts = [label, buttons, this.#box.node, this.#note];
    this.node = html("div", { class: "editor", part: "editor" }, ...parts);
    this.show();
  }

  /** Takes dropped files, and the keys for undo and redo, anywhere on `zone`. */
  listenOn(zone: HTMLElement): void {
    zone.addEventListener("dragover", (event) => {
      if (!this.takesFiles || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.add("dropping");
    });
    zone.addEventListener("dragleave", () => zone.classList.remove("dropping"));
    zone.addEventListener("drop", (event) => {
      zone.classList.remove("dropping");
      const file = event.dataTransfer?.files[0];
      if (!this.takesFiles || !file) return;
      event.preventDefault();
      void this.commands.openFile(file);
    });
    zone.addEventListener("keydown", (event) => this.isLocked || heedUndoKey(event, this.store));
  }

  /** Shows the store's document. */
  show(): void {
    const { text } = this.store.doc;
    this.#box.show(text);
    this.#note.hidden = text.length <= MAX_EDITABLE;
    this.#note.textContent = `Too long to edit here. All ${figure(text.length)} characters are used.`;
  }

  set isInvalid(isInvalid: boolean) {
    this.#box.area.setAttribute("aria-invalid", `${isInvalid}`);
  }

  select(line: number, column: number): void {
    this.#box.select(line, column);
  }

  markLine(line: number | undefined): void {
    this.#box.markLine(line);
  }

  #clear(): void {
    this.commands.clear();
    this.#cleared = this.store.doc.text;
    // On a phone the focus would bring up a keyboard, in front of the cells that are to be drawn.
    if (matchMedia("(pointer: coarse)").matches) return;
    this.#box.area.focus();
    this.#box.area.select();
  }

  /** Beside another input, one of the two would be passed over. A part of a file is no file. */
  #isPatternFile(text: string): boolean {
    const isWhole = text.trim().includes("\n") || text.trim().endsWith("!");
    return this.profile.emptyGrid !== undefined && isWhole && patternExtension(text) !== undefined;
  }

  #paste(event: ClipboardEvent): void {
    const pasted = event.clipboardData?.getData("text") ?? "";
    const { value, selectionStart, selectionEnd, readOnly } = this.#box.area;
    const [before, after] = [value.slice(0, selectionStart), value.slice(selectionEnd)];
    // A text that is shown only in part can only be replaced whole.
    const isAlone = readOnly || (before + after).trim() === "" || value === this.#cleared;
    const isWhole = isAlone || this.#isPatternFile(pasted);
    if (pasted === "" || (!isWhole && pasted.length <= MAX_EDITABLE)) return;
    event.preventDefault();
    if (isWhole) this.commands.replace(pasted);
    else this.commands.type(before + pasted + after, "paste", false);
  }
}
