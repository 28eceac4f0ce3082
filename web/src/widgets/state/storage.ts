// Keeps what a reader has done over a reload, in the browser's own storage.

import type { Version } from "./document";
import { nearest, type Stacks } from "./history";

/** Browsers give a site about five million characters, which four widgets have to share. */
export const MAX_SAVED = 1_100_000;
/** The history is written again after every change, so it is kept short. */
const MAX_SAVED_HISTORY = 200_000;

/** `sessionStorage` belongs to one tab, and `localStorage` outlasts it. */
export type Area = "sessionStorage" | "localStorage";

export interface Saved extends Stacks {
  present: Version;
}

/** A name in some areas of storage. A browser may forbid any of them, or have no room left. */
export class Slot {
  readonly #key: string;

  constructor(
    private readonly name: string,
    private readonly areas: Area[],
  ) {
    this.#key = `tilewalk ${name}`;
  }

  /** The value in the first area that has one. */
  read(): unknown {
    for (const area of this.areas) {
      try {
        const json = window[area].getItem(this.#key);
        if (json !== null) return JSON.parse(json);
      } catch {}
    }
    return undefined;
  }

  /** The same name, in the area that no other tab reads. */
  get ofThisTab(): Slot {
    return new Slot(this.name, ["sessionStorage"]);
  }

  /** Tells whether any area took the value. */
  write(value: unknown): boolean {
    const json = JSON.stringify(value);
    const took = this.areas.filter((area) => {
      try {
        window[area].setItem(this.#key, json);
        return true;
      } catch {
        return false;
      }
    });
    return took.length > 0;
  }
}

/** Saves as much as fits, and tells whether the present version is among it. */
export function save(slot: Slot, present: Version, { undo, redo }: Stacks): boolean {
  const versions = nearest([...undo, present], MAX_SAVED);
  const last = versions.pop();
  if (!last) return false;
  const saved: Saved = {
    present: last,
    undo: nearest(versions, Math.max(MAX_SAVED_HISTORY, versions.at(-1)?.doc.text.length ?? 0)),
    redo: nearest(redo, MAX_SAVED_HISTORY),
  };
  return slot.write(saved) && last === present;
}

export function load(slot: Slot): Saved | undefined {
  const { present, undo, redo }: Partial<Saved> = Object(slot.read());
  const isStack = (stack: unknown): stack is Version[] =>
    Array.isArray(stack) && stack.every(isVersion);
  return isVersion(present) && isStack(undo) && isStack(redo) ? { present, undo, redo } : undefined;
}

function isVersion(value: unknown): value is Version {
  const { doc, position } = Object(value);
  const { text, options, borrowed } = Object(doc);
  return (
    typeof text === "string" &&
    Array.isArray(borrowed) &&
    Object.values(options ?? [0]).every((option) => typeof option === "string") &&
    (position === "end" || Number.isSafeInteger(position))
  );
}
