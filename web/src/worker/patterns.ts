// What a worker does with patterns and files, which the script for the puzzles does without.

import { identity } from "#engine";
import { current, limited, short } from "./players";
import type { PatternCalls } from "./protocol";

export const patternCalls: PatternCalls = {
  restartAt: (position) => short(current(position).restart()),

  write: (position, format) => current(position).write(format),

  identify: ({ input, options }, maxGenerations) =>
    identity(input, limited({ ...options, maxGenerations })),
};
