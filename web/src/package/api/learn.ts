// Judges a learner's answer, or the function that computes it.

import * as engine from "../../../build/engine/engine";
import { checkOptions, checkPuzzle, refuse, show } from "../arguments";
import { withEngine } from "../engine";
import { camelCase } from "../error";
import type {
  Check,
  CheckOptions,
  ExplainOptions,
  Explanation,
  GridInput,
  PathInput,
  Puzzle,
  Solver,
} from "../types";
import { gridSource, pathSource } from "./inputs";
import { hide } from "./results";

/**
 * Tells whether an answer to a puzzle is right and, if not, which known mistakes give it.
 *
 * @example
 * explain("flip", "e\ne\nw", 2).mistakes[0].id; // "never-flipped-back"
 */
export function explain(
  job: Puzzle,
  input: PathInput | GridInput,
  answer: number,
  options: ExplainOptions = {},
): Explanation {
  checkPuzzle(job);
  if (!Number.isSafeInteger(answer)) {
    refuse(`the answer must be a whole number, not ${show(answer)}`);
  }
  const checked = checkOptions(options, { part: "count" });
  const source = job === "peel" ? gridSource(input) : pathSource(input as PathInput);
  const result = withEngine(() => engine.explain(job, source, answer, checked));
  return hide(result, "paragraphs");
}

/**
 * Tries a solver on many inputs, and shrinks the first on which it is wrong or throws.
 *
 * @example
 * check("walk", (text) => text.split(",").length, { part: 1 }).passed; // false
 */
export function check(job: Puzzle, solver: Solver, options: CheckOptions = {}): Check {
  checkPuzzle(job);
  if (typeof solver !== "function") refuse(`the solver must be a function, not ${show(solver)}`);
  const schema = {
    part: "count",
    seed: "seed",
    messy: "flag",
    lenient: "flag",
    shrink: "flag",
  } as const;
  const { seed = 0, ...checked } = checkOptions(options, schema);
  const request = { ...checked, seed: String(seed) };
  const solve = (text: string): string[] => {
    try {
      return answersOf(solver(text));
    } catch (thrown) {
      throw thrown instanceof Error || Object(thrown) !== thrown ? String(thrown) : show(thrown);
    }
  };
  const { answer, ...keys } = withEngine(() => engine.check(job, { solve }, request));
  const entries = Object.entries(keys).map(([key, value]) => [camelCase(key), value]);
  const got = answer === null ? {} : { got: Number.isSafeInteger(+answer) ? +answer : answer };
  return hide<Check>({ ...Object.fromEntries(entries), seed, ...got }, "text");
}

/** What a solver returned, as text for the engine to judge. */
function answersOf(returned: unknown): string[] {
  if (returned === undefined || returned === null) return [];
  if (typeof returned !== "object") return [String(returned)];
  if (returned instanceof Promise) {
    // Nothing else will wait for it, and a rejection would end the program.
    returned.catch(() => {});
    throw new TypeError("the solver returned a Promise, but it must be synchronous");
  }
  return Object.values(returned).map(String);
}
