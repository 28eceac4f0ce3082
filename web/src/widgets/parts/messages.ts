// What stands under the editor: an error with a way to its place and its remedy, and notes.

import type { Fault } from "../../package/error";
import { STOPPED } from "../../worker/client";
import type { Summary } from "../../worker/protocol";
import { button, type Child, html, withCode } from "../dom";
import type { Editor } from "./editor";
import type { Settings } from "./settings";

/** What a note is about. A newer note on a subject replaces the older. */
type Subject = "refusal" | "change" | "rule" | "input" | "storage";

export class Messages {
  readonly #error = html("div", { id: "error", class: "error", role: "alert" });
  readonly #notes = html("div", { class: "notes", role: "status" });
  readonly node = html("div", { class: "messages", part: "messages" }, this.#error, this.#notes);
  readonly #bySubject = new Map<Subject, HTMLElement>();
  #hasFault = false;

  constructor(
    private readonly editor: Editor,
    private readonly settings: Settings,
    private readonly runAgain: () => void,
  ) {}

  /** Why there is no result. An input that is yet to be typed is no cause for alarm. */
  showFault(fault: Fault | null, isBlank = false): void {
    this.#hasFault = fault !== null;
    this.set("refusal", []);
    if (fault && fault !== STOPPED) for (const it of ["input", "rule"] as const) this.set(it, []);
    this.editor.isInvalid = fault?.kind === "input" && !isBlank;
    this.#error.classList.toggle("calm", (isBlank && fault?.kind === "input") || fault === STOPPED);
    this.#error.replaceChildren(...(fault ? this.#describe(fault) : []));
    if (fault === STOPPED)
      this.#error.firstElementChild?.append(" ", link("Run again", this.runAgain));
  }

  /** Why something was not done, which leaves the result or its error as it is. */
  showRefusal(fault: Fault): void {
    if (this.#hasFault) {
      this.set("refusal", [sentence(fault.message)]);
    } else {
      this.#error.classList.remove("calm");
      this.#error.replaceChildren(...this.#describe({ ...fault, place: null }));
    }
  }

  showSummary({ result, overriddenRule }: Summary): void {
    const notes = "notes" in result && Array.isArray(result.notes) ? result.notes : [];
    this.set(
      "input",
      notes.map((note) => sentence(note)),
    );
    const useFile = link("Use the file’s rule", () => this.settings.unset("rule"));
    const override = `The Rule field overrides the file’s rule, \`${overriddenRule}\`. `;
    this.set("rule", overriddenRule ? [override] : [], useFile);
  }

  /** Replaces the notes on a subject. The last may end in a button. */
  set(subject: Subject, notes: string[], action?: HTMLElement): void {
    const lines = notes.map((note) => html("p", {}, ...withCode(note)));
    if (action) lines.at(-1)?.append(action);
    const [group, old] = [html("div", {}, ...lines), this.#bySubject.get(subject)];
    // A screen reader would read the same words out again at every keystroke.
    if (old?.isEqualNode(group)) return;
    if (old) old.replaceWith(group);
    else this.#notes.append(group);
    this.#bySubject.set(subject, group);
  }

  #describe(fault: Fault): HTMLElement[] {
    const { message, place } = fault;
    const words = html("p", {}, ...withCode(sentence(message, !place)), ...this.#remedy(fault));
    if (!place) return [words];
    const { line, column, before, found, after } = place;
    const jump = link(`Line ${line}, column ${column}`, () => this.editor.select(line, column));
    words.prepend(jump, ": ");
    return [words, html("code", {}, before, html("mark", {}, found || " "), after)];
  }

  #remedy({ help, option, value }: Fault): Child[] {
    if (option === "max_memory") return [" The tilewalk command has room for more."];
    if (!help) return [];
    const label = option && this.settings.labelOf(option);
    if (!label) return withCode(` ${sentence(help)}`);
    const field = link(label, () => this.settings.focus(option));
    return [
      ...withCode(` ${capitalized(help)}${value ? ` with \`${value}\`` : ""} under `),
      field,
      ".",
    ];
  }
}

export function link(label: string, action: () => void): HTMLButtonElement {
  const made = button(label, action);
  made.className = "link";
  return made;
}

function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function sentence(text: string, isCapitalized = true): string {
  // After the symbol of an empty cell, a full stop would read as a second one.
  return (isCapitalized ? capitalized(text) : text) + (/(`\.`|\.)$/.test(text) ? "" : ".");
}
