// The job's result in large figures, and what a pattern turns out to be.

import { Engine, STOPPED } from "../../worker/client";
import type { Summary, Task } from "../../worker/protocol";
import { type Child, figure, html } from "../dom";
import type { Fact, Profile } from "../jobs";

/** A pattern is identified unasked, so the search is held to this many generations and seconds. */
const MAX_GENERATIONS = 4000;
const MAX_SECONDS = 10;
/** Milliseconds without a change before the search begins. */
const DELAY = 250;

/** More than this do not fit in one row at full size. */
const MAX_LARGE_LETTERS = 44;

export class Facts {
  readonly #list = html("dl", { "aria-live": "polite", "aria-atomic": "true" });
  readonly #identity = html("p", { class: "identity", role: "status" });
  readonly node = html("div", { class: "facts", part: "facts" }, this.#list);
  /** The first fact again, for a phone whose keyboard has pushed the others out of sight. */
  readonly echo = html("p", { class: "echo", "aria-hidden": "true" });
  /** A worker of its own, so that no picture waits for the search. */
  readonly #engine = new Engine("alone");
  #shown = "";
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly profile: Profile) {
    if (profile.edits === "shown") this.node.append(this.#identity);
  }

  /** With no result, the last one stays in sight, struck out. */
  show(result: Summary["result"] | null): void {
    this.#list.classList.toggle("stale", !result);
    this.#list.setAttribute("aria-hidden", `${!result}`);
    const facts = result ? this.profile.facts(result) : [];
    const letters = facts.map(([, value]) => spelled(value)).join("").length;
    if (result) this.#list.classList.toggle("long", letters > MAX_LARGE_LETTERS);
    // A screen reader would read the same figures out again.
    if (result && `${facts}` !== this.#shown) this.#list.replaceChildren(...facts.map(item));
    this.#shown = `${facts}`;
    this.echo.textContent = facts[0] ? `${facts[0][0]} ${spelled(facts[0][1])}` : "";
  }

  /** Where there is no input, there is no last result either. */
  clear(): void {
    this.#list.replaceChildren();
  }

  /** Forgets the last pattern, and looks into this one if there is any. */
  identify(task: Task | undefined): void {
    clearTimeout(this.#timer);
    this.#engine.stop();
    this.#identity.replaceChildren();
    if (task) this.#timer = setTimeout(() => void this.#search(task), DELAY);
  }

  async #search(task: Task): Promise<void> {
    this.#timer = setTimeout(() => this.#engine.stop({ ...STOPPED }), MAX_SECONDS * 1000);
    try {
      const { words, apgcode, repeats } = await this.#engine.call(
        "identify",
        task,
        MAX_GENERATIONS,
      );
      const code = apgcode ? [": ", html("code", {}, apgcode)] : ["."];
      if (repeats) this.#conclude(`It is ${words}`, ...code);
      else this.#conclude(`It has not repeated in ${figure(MAX_GENERATIONS)} generations.`);
    } catch (thrown) {
      if (thrown !== STOPPED) this.#conclude("It is too large to be identified here.");
    }
  }

  #conclude(...words: Child[]): void {
    this.identify(undefined);
    this.#identity.replaceChildren(...words);
  }
}

function spelled(value: Fact[1]): string {
  return typeof value === "string" ? value : figure(value);
}

function item([name, value]: Fact): HTMLElement {
  const text = spelled(value);
  // A MAP rule has ninety letters, of which the style sheet shows the first.
  const attributes = { class: typeof value === "string" ? "words" : "figure", title: text };
  return html("div", {}, html("dt", {}, name), html("dd", attributes, text));
}
