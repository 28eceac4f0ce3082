// Checks what callers pass, since plain JavaScript has no compiler to catch a misspelled option.

import { TilewalkError } from "./error";
import type { Input, Limits } from "./types";

const DEFAULT_MEMORY = 2 ** 30;
/** WebAssembly has 4 GiB of addresses, and a list that grows needs room to move. */
const MOST_MEMORY = 2 ** 31;

/** @internal Bytes that the engine pulls a piece at a time. */
export interface Source {
  fill(buffer: Uint8Array): number;
  /** For an array, the type of its elements as NumPy spells it, and its rows and columns. */
  element?: string;
  shape?: [number, number];
}

/** @internal */
export type Type = "text" | "count" | "flag" | "yes or no" | "seed";

/** @internal The type of each option of a job. */
export type Schema<Options> = Record<Exclude<keyof Options, keyof Limits>, Type>;

/** @internal */
export function sourceOf(input: Input): Source {
  // Not `instanceof`, which fails for the arrays of another realm, such as a test runner's.
  if (typeof input !== "string" && !ArrayBuffer.isView(input)) {
    const message = `the input must be an array, a string or a Uint8Array, not ${show(input)}`;
    throw new TilewalkError({ kind: "input", message });
  }
  return streamOf([typeof input === "string" ? new TextEncoder().encode(input) : input].values());
}

/** @internal The bytes of one piece after another. */
export function streamOf(pieces: Iterator<ArrayBufferView, unknown>): Source {
  let rest: Uint8Array = new Uint8Array();
  return {
    fill(buffer: Uint8Array): number {
      while (rest.length === 0) {
        const { done, value } = pieces.next();
        if (done) return 0;
        rest = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
      }
      const start = rest.subarray(0, buffer.length);
      buffer.set(start);
      rest = rest.subarray(start.length);
      return start.length;
    },
  };
}

/** @internal */
export function checkOptions<Options extends Limits>(
  options: Options,
  schema: Schema<Options>,
): Options & { maxMemory: number } {
  if (typeof options !== "object" || options === null) {
    refuse(`the options must be an object, not ${show(options)}`);
  }
  const types = new Map<string, Type>([...Object.entries<Type>(schema), ["maxMemory", "count"]]);
  const words: Record<string, string> = {};
  for (const [name, value] of Object.entries(options)) {
    const type = types.get(name);
    if (type === undefined) {
      refuse(`\`${name}\` is not an option: expected ${[...types.keys()].join(", ")}`);
    }
    if (value !== undefined) checkValue(name, type, value);
    if (type === "yes or no" && typeof value === "boolean") words[name] = value ? "yes" : "no";
  }
  const maxMemory = options.maxMemory ?? DEFAULT_MEMORY;
  if (maxMemory > MOST_MEMORY) refuse("`maxMemory` can be at most 2 GiB in WebAssembly");
  return { ...options, ...words, maxMemory };
}

function checkValue(name: string, type: Type, value: unknown): void {
  if (type === "count" || (type === "seed" && typeof value !== "string")) {
    checkCount(name, value);
  } else if (type === "yes or no" && (value === "yes" || value === "no")) {
    return;
  } else if ((type === "flag" || type === "yes or no") && typeof value !== "boolean") {
    refuse(`\`${name}\` must be true or false, not ${show(value)}`);
  } else if (type === "text" && typeof value !== "string") {
    refuse(`\`${name}\` must be a string, not ${show(value)}`);
  }
}

/** @internal */
export function checkPuzzle(job: unknown): void {
  if (typeof job !== "string") refuse(`the puzzle must be walk, flip or peel, not ${show(job)}`);
}

/** @internal */
export function checkCount(name: string, value: unknown): void {
  if (typeof value !== "number" || !Number.isSafeInteger(value) || value < 0) {
    refuse(`\`${name}\` must be a whole number from 0 to 2^53 - 1, not ${show(value)}`);
  }
}

/** @internal */
export function refuse(message: string): never {
  throw new TilewalkError({ kind: "option", message });
}

/** @internal */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  return Object(value) === value ? Object.prototype.toString.call(value) : String(value);
}
