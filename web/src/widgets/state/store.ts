// The one owner of a widget's document. Each change passes through here, so each can be undone.

import { type Doc, isSameJob, NO_DOC, type Position, type Version } from "./document";
import { type Direction, History, type Step } from "./history";
import { load, type Slot, save } from "./storage";

/** Milliseconds from a change to its being saved. */
const SAVE_DELAY = 300;

/** The `detail` of an `edit` event. */
export type Edit = "edited" | "replaced";

export interface Change {
  /** A script's changes fire no `edit` event, and are steps only once the reader has made one. */
  by: "script" | Edit;
  /** By default a change is a step of its own. */
  step?: Step;
  /** Where the playback should go. By default it stays. */
  position?: Position | undefined;
  /** Whether it was made on the picture. */
  isStroke?: boolean;
  /** What the reader should know of it, until the next step. */
  notice?: string | undefined;
}

export type Listener = (before: Doc, change: Change) => void;

export class Store {
  #doc = NO_DOC;
  #history = new History();
  #slot: Slot | undefined;
  #saving: ReturnType<typeof setTimeout> | undefined;
  /** Whether the document has changed since it was saved or restored. */
  #isChanged = false;
  /** A widget that the reader has left alone leaves nothing in the browser. */
  #isTouched = false;
  #notice: string | undefined;
  readonly #listeners: Listener[] = [];

  constructor(
    private readonly position: () => Position,
    private readonly saved: (isWhole: boolean) => void,
  ) {}

  get doc(): Doc {
    return this.#doc;
  }

  /** Whether the first document is complete, which is when it gets its place in storage. */
  get hasStarted(): boolean {
    return this.#slot !== undefined;
  }

  /** What the reader should know of the last step. */
  get notice(): string | undefined {
    return this.#notice;
  }

  subscribe(listener: Listener): void {
    this.#listeners.push(listener);
  }

  change(doc: Doc, change: Change): void {
    const isScript = change.by === "script";
    let goesOn = false;
    if (!isSameJob(doc, this.#doc) && !(isScript && this.#history.isEmpty)) {
      const step: Step = change.step ?? { name: change.by, starts: isScript ? "never" : "always" };
      goesOn = this.#history.record(this.#present(), step);
      this.#isChanged = this.#isTouched = true;
    }
    this.#set(doc, { ...change, notice: change.notice ?? (goesOn ? this.#notice : undefined) });
  }

  /** Stops the job or lets it run again. That is no step, but outlasts a reload. */
  setStopped(isStopped: boolean, position?: Position): void {
    this.#isTouched = true;
    this.#set({ ...this.#doc, isStopped }, { by: "edited", position });
  }

  can(direction: Direction): boolean {
    return this.#history.can(direction);
  }

  travel(direction: Direction): void {
    const version = this.#history.travel(direction, this.#present());
    if (!version) return;
    this.#isChanged = true;
    this.#set(version.doc, { by: "edited", position: version.position });
  }

  /** Saves to `slot` from now on. If that holds earlier work, goes back to it and says so. */
  keepIn(slot: Slot): boolean {
    this.#slot = slot;
    const saved = load(slot);
    if (!saved) return false;
    this.#isTouched = true;
    this.#history = new History({ undo: saved.undo, redo: saved.redo });
    this.#set(saved.present.doc, { by: "replaced", position: saved.present.position });
    return true;
  }

  save(): void {
    clearTimeout(this.#saving);
    if (!this.#slot || !this.#isTouched || this.#doc.absence) return;
    // Another tab may have saved later work, which only a change may replace.
    const slot = this.#isChanged ? this.#slot : this.#slot.ofThisTab;
    this.#isChanged = false;
    this.saved(save(slot, this.#present(), this.#history.stacks));
  }

  #present(): Version {
    return { doc: this.#doc, position: this.position() };
  }

  #set(doc: Doc, change: Change): void {
    const before = this.#doc;
    this.#doc = doc;
    this.#notice = change.notice;
    clearTimeout(this.#saving);
    this.#saving = setTimeout(() => this.save(), SAVE_DELAY);
    for (const listener of this.#listeners) listener(before, change);
  }
}

/** Undoes or redoes if that is what a key asks for. */
export function heedUndoKey(event: KeyboardEvent, store: Store): void {
  const key = event.key.toLowerCase();
  const isAsked = key === "z" ? event.ctrlKey || event.metaKey : key === "y" && event.ctrlKey;
  if (!isAsked || event.altKey) return;
  event.preventDefault();
  store.travel(key === "z" && !event.shiftKey ? "undo" : "redo");
}
