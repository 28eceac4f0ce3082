// Undo and redo. The browser's own knows nothing of clicks, files or options.

import type { Version } from "./document";

/** Keystrokes of one kind that follow within this many milliseconds are undone together. */
const BURST = 600;
const MAX_VERSIONS = 200;
const MAX_CHARACTERS = 32 << 20;

export type Direction = "undo" | "redo";

/** The versions before and after the present one. The nearest is last in each. */
export type Stacks = Record<Direction, Version[]>;

/** Changes are one step if they have the same `name` and none `starts` a step of its own. */
export interface Step {
  name: string;
  starts: "always" | "after a pause" | "never";
}

export class History {
  #last: { name: string; time: number } | undefined;

  constructor(readonly stacks: Stacks = { undo: [], redo: [] }) {}

  get isEmpty(): boolean {
    return !this.can("undo") && !this.can("redo");
  }

  can(direction: Direction): boolean {
    return this.stacks[direction].length > 0;
  }

  /** Keeps the version that a change is about to replace. Tells whether a step goes on. */
  record(version: Version, { name, starts }: Step): boolean {
    const time = performance.now();
    const longestPause = { always: 0, "after a pause": BURST, never: Infinity }[starts];
    const goesOn = this.#last?.name === name && time - this.#last.time < longestPause;
    this.#last = { name, time };
    this.stacks.redo = [];
    // What had no input yet is nothing to go back to.
    if (!goesOn && !version.doc.absence)
      this.stacks.undo = nearest([...this.stacks.undo, version], MAX_CHARACTERS);
    return goesOn;
  }

  /** Trades the present version for the one before or after it, if there is one. */
  travel(direction: Direction, present: Version): Version | undefined {
    const version = this.stacks[direction].pop();
    if (version) this.stacks[direction === "undo" ? "redo" : "undo"].push(present);
    this.#last = undefined;
    return version;
  }
}

/** The last versions of a stack that fit in so many characters, passing over any that do not. */
export function nearest(stack: Version[], characters: number): Version[] {
  let room = characters;
  const fits = ({ doc: { text } }: Version): boolean => {
    if (text.length > room) return false;
    room -= text.length;
    return true;
  };
  return stack.slice(-MAX_VERSIONS).reverse().filter(fits).reverse();
}
