// The playground's worker, which also makes up inputs and explains answers.

import { explain, generate } from "#engine";
import { sourceOf } from "../package/arguments";
import { playerCalls } from "../worker/player";
import { MAX_MEMORY } from "../worker/protocol";
import { serve } from "../worker/serve";

serve({
  ...playerCalls,
  generate,
  explain: (puzzle, input, answer, part) =>
    explain(puzzle, sourceOf(input), answer, { part, maxMemory: MAX_MEMORY }),
});
