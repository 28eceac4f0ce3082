// The playground's worker, which also makes up inputs, explains answers, films and takes a census.

import { census, commonName, explain, generate, identity, Player, pool, soup } from "#engine";
import { sourceOf } from "../package/arguments";
import { patternCalls } from "../worker/patterns";
import { playerCalls } from "../worker/player";
import { current, limited } from "../worker/players";
import type { Calls } from "../worker/protocol";
import { serve } from "../worker/serve";

/** The most pixels that a cell of a portrait has. */
const LARGEST_CELL = 16;

const portray: Calls["portray"] = async (apgcode, rule, size, palette) => {
  const name = commonName(apgcode, rule);
  if (!apgcode.startsWith("x")) return { name, words: undefined, picture: undefined };
  const { words } = identity(apgcode, limited({ rule }));
  const player = new Player("evolve", apgcode, limited({ rule, generations: 0 }));
  try {
    const { x, y, width, height } = player.summary().start;
    // The start of a pattern comes with room to draw in, which a portrait does without.
    const scale = Math.min(size.width / (width - 8), size.height / (height - 8), LARGEST_CELL);
    const view = { x, y, scale, ...size };
    const pixels = player.draw(view, palette) as Uint8ClampedArray<ArrayBuffer>;
    const picture = await createImageBitmap(new ImageData(pixels, player.deviceWidth(view)));
    return { name, words, picture };
  } finally {
    player.free();
  }
};

serve({
  ...playerCalls,
  ...patternCalls,
  generate,
  explain: (puzzle, input, answer, part) =>
    explain(puzzle, sourceOf(input), answer, limited({ part })),
  animate: (palette) => current().animate(palette) as Uint8Array<ArrayBuffer>,
  census: (soups, firstSoup, count) => census(limited({ ...soups, firstSoup, soups: count })),
  pool,
  soup: (soups, number) => soup(limited({ ...soups, seed: `${soups.seed}${number}` })),
  portray,
});
