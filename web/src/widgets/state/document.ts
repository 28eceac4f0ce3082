// The document: all that a widget's result depends on. Everything else is derived from it.

import type { Fault } from "../../package/error";

/** The job's options as text, by the names of their attributes. */
export type Options = Readonly<Record<string, string>>;

/** A place in the playback. The end stays the end, however long the job becomes. */
export type Position = number | "end";

export interface Doc {
  readonly text: string;
  readonly options: Options;
  /** The options that came with the text, from an example or a link, and leave with it. */
  readonly borrowed: readonly string[];
  /** Stays the same through edits, and changes when another input takes this one's place. */
  readonly inputId: number;
  /** The name of the example, until its text is changed. */
  readonly example?: string | undefined;
  /** Whether the reader has stopped its job, which is then not run unasked. */
  readonly isStopped?: boolean;
  /** Why there is no text, while that is being fetched or if it could not be. */
  readonly absence?: Fault | undefined;
}

/** What undo goes back to, and what a reload finds. */
export interface Version {
  doc: Doc;
  position: Position;
}

export const NO_DOC: Doc = {
  text: "",
  options: {},
  borrowed: [],
  inputId: 0,
  absence: { kind: "input", message: "the input is being loaded" },
};

export function withText(doc: Doc, text: string): Doc {
  return { ...doc, text, example: undefined, isStopped: false, absence: undefined };
}

/** Another input, with the options that were chosen and without those that were borrowed. */
export function withInput(doc: Doc, text: string): Doc {
  return {
    text,
    options: without(doc, doc.borrowed).options,
    borrowed: [],
    inputId: Math.random(),
  };
}

/** An example or a link, which brings all of its options. */
export function borrowing(text: string, options: Options, example?: string): Doc {
  return { ...withInput(NO_DOC, text), options, borrowed: Object.keys(options), example };
}

export function withOption(doc: Doc, name: string, value: string | undefined): Doc {
  const rest = without(doc, [name]);
  return value === undefined ? rest : { ...rest, options: { ...rest.options, [name]: value } };
}

export function without(doc: Doc, names: readonly string[]): Doc {
  const kept = Object.entries(doc.options).filter(([name]) => !names.includes(name));
  const borrowed = doc.borrowed.filter((name) => !names.includes(name));
  return { ...doc, options: Object.fromEntries(kept), borrowed, isStopped: false };
}

/** The names of the options in which two documents differ. */
export function changedOptions({ options: one }: Doc, { options: other }: Doc): string[] {
  return Object.keys({ ...one, ...other }).filter((name) => one[name] !== other[name]);
}

/** Whether two documents ask for the same result. */
export function isSameJob(one: Doc, other: Doc): boolean {
  return one.text === other.text && changedOptions(one, other).length === 0;
}

/** Reads `start`, `end` or a number. */
export function positionOf(value: string | number): Position {
  const count = typeof value === "number" ? Math.floor(value) : Number.parseInt(value, 10);
  return value === "end" || count > Number.MAX_SAFE_INTEGER ? "end" : Math.max(count || 0, 0);
}
