// The state that a click or the pencil draws with, under a rule that has more than two.

import { html } from "../dom";

export class Pen {
  readonly #choice = html("select");
  readonly node = html("label", { class: "pen", hidden: "" }, "Draw with", this.#choice);
  #names = "";

  get state(): number {
    return Math.max(this.#choice.selectedIndex + 1, 1);
  }

  /** Takes the names of a rule's states from 1. The choice stays while those do. */
  offer(names: string[]): void {
    if (`${names}` === this.#names) return;
    this.#names = `${names}`;
    this.#choice.replaceChildren(...names.map((name) => new Option(name)));
    this.node.hidden = names.length < 2;
  }
}
