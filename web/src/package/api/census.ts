// Counts the objects that random soups leave.

import * as engine from "../../../build/engine/engine";
import { checkOptions, refuse, show } from "../arguments";
import { withEngine } from "../engine";
import type { Census, CensusOptions, SoupOptions } from "../types";

const SOUP = { rule: "text", symmetry: "text" } as const;

/**
 * Runs random soups until they settle, and counts the objects that they leave.
 *
 * @example
 * census({ soups: 30 }).census[0].apgcode; // "xs4_33"
 */
export function census(options: CensusOptions = {}): Census {
  const checked = checkOptions(options, {
    ...SOUP,
    seed: "text",
    soups: "count",
    firstSoup: "count",
  });
  return withEngine(() => engine.census(checked));
}

/**
 * Joins censuses, in any order, into exactly what one run of all their soups gives.
 *
 * @example
 * pool([census({ soups: 20 }), census({ firstSoup: 20, soups: 10 })]).soups; // 30
 */
export function pool(parts: readonly Census[]): Census {
  return withEngine(() => engine.pool(parts));
}

/**
 * The text of a soup, whose seed is that of its census followed by its number.
 *
 * @example
 * identify(soup("tilewalk_0")).kind; // "settled"
 */
export function soup(seed: string, options: SoupOptions = {}): string {
  if (typeof seed !== "string") refuse(`the seed must be a string, not ${show(seed)}`);
  const request = { ...checkOptions(options, SOUP), seed };
  return withEngine(() => engine.soup(request));
}
