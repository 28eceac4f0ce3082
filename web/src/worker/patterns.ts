// What a worker does with patterns and files, which the script for the puzzles does without.

import { identity, unpack } from "#engine";
import { sourceOf } from "../package/arguments";
import { current, limited, short } from "./players";
import type { PatternCalls } from "./protocol";
import { decoded, gunzip } from "./text";

export const patternCalls: PatternCalls = {
  decode: async (file) =>
    decoded(unpack(sourceOf(new Uint8Array(await gunzip(file))), limited({}))),

  restartAt: (position) => short(current(position).restart()),

  write: (position, format) => current(position).write(format),

  identify: ({ input, options }, maxGenerations) =>
    identity(input, limited({ ...options, maxGenerations })),
};
