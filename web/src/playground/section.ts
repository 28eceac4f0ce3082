// One job's part of the page: its examples, its widget, and what stands under that.

import type { TilewalkElement } from "../package/elements";
import type { Job } from "../package/types";
import { button, html } from "../widgets/dom";
import { widgetOf } from "../widgets/element";
import { borrowing, type Doc, isSameJob } from "../widgets/state/document";
import { Slot } from "../widgets/state/storage";
import { heedUndoKey } from "../widgets/state/store";
import type { Widget } from "../widgets/widget";
import { answerForm } from "./answer";
import { EXAMPLES, type Example, textOf } from "./examples";
import type { State } from "./link";
import { Sharing } from "./sharing";

export class Section {
  readonly element: TilewalkElement;
  /** Whether it shows the reader's work from before a reload. */
  readonly isRestored: boolean;
  /** Ends when it has its first input, which is what undoing a link then goes back to. */
  readonly ready: Promise<void>;
  readonly #widget: Widget;
  readonly #examples: HTMLButtonElement[];
  /** Counts the inputs, so that an example that is slow to make cannot replace a later one. */
  #turn = 0;

  constructor(
    job: Job,
    private readonly node: HTMLElement,
  ) {
    this.element = document.createElement(`tilewalk-${job}`);
    this.#widget = widgetOf(this.element);
    const { store } = this.#widget;
    this.#examples = EXAMPLES[job].map((example) => this.#buttonFor(example));
    const label = { class: "examples", role: "group", "aria-label": "Examples" };
    const examples = html("div", label, ...this.#examples);
    examples.addEventListener("keydown", (event) => heedUndoKey(event, store));
    const sharing = new Sharing(job, this.#widget);
    const answer = job === "evolve" ? [] : [answerForm(job, store)];
    const below = html("div", { class: "below" }, ...answer, sharing.buttons);
    node.append(examples, this.element, below, sharing.outcome);

    store.subscribe(() => this.#changed(store.doc));
    this.isRestored = store.keepIn(new Slot(job, ["sessionStorage", "localStorage"]));
    const [first] = EXAMPLES[job];
    this.ready = first && !this.isRestored ? this.#load(first, true) : Promise.resolve();
  }

  /** Shows what a link holds, as a change that can be undone. */
  open({ input, options, position, isAtEnd }: State): void {
    this.#widget.commands.borrow(borrowing(input, options), isAtEnd ? "end" : position);
    this.scrollTo();
  }

  scrollTo(): void {
    this.node.scrollIntoView({ behavior: "instant" });
  }

  /** Tells of each change of the input or its options that the reader makes. */
  onChange(listener: () => void): void {
    const { store } = this.#widget;
    store.subscribe(
      (before, { by }) => by === "script" || isSameJob(before, store.doc) || listener(),
    );
  }

  #buttonFor(example: Example): HTMLButtonElement {
    const made = button(example.name, () => {
      // Safari gives no focus to a button, and Ctrl+Z would go nowhere.
      made.focus();
      void this.#load(example, false);
    });
    return made;
  }

  async #load(example: Example, isFirst: boolean): Promise<void> {
    const turn = ++this.#turn;
    const doc = borrowing(await textOf(example), example.options ?? {}, example.name);
    if (turn !== this.#turn) return;
    const { position } = example;
    if (isFirst) this.#widget.store.change(doc, { by: "script", position });
    else this.#widget.commands.borrow(doc, position);
  }

  #changed({ example }: Doc): void {
    this.#turn += 1;
    for (const it of this.#examples)
      it.setAttribute("aria-current", `${it.textContent === example}`);
  }
}
