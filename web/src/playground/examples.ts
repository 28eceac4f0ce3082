// What each section offers to try. The first example is the one that it opens with.

import acorn from "../../../examples/acorn.rle";
import hexShip from "../../../examples/hex-ship.rle";
import tiles from "../../../examples/tiles.txt";
import warehouse from "../../../examples/warehouse.txt";
import type { Job, Puzzle } from "../package/types";
import { Engine } from "../worker/client";

/** An input for the engine to make up. Without a seed it is new each time. */
interface Recipe {
  puzzle: Puzzle;
  size: number;
  density?: number;
  seed?: number;
}

export interface Example {
  name: string;
  input: string | Recipe;
  options?: Record<string, string>;
  position?: "end";
}

const GLIDER_GUN = `#N Gosper glider gun
x = 36, y = 9, rule = B3/S23
24bo$22bobo$12b2o6b2o12b2o$
11bo3bo4b2o12b2o$2o8bo5bo3b2o$
2o8bo3bob2o4bobo$10bo5bo7bo$
11bo3bo$12b2o!
`;

const SPARK = `x = 5, y = 4, rule = /2/3
.2A$.2B.A$4.A$2A!
`;

/** A loop that an electron runs round, and a diode on the wire that leaves it. */
const CLOCK = `..........................
..........................
...tH##...................
..#....#......##..........
..#....########.########..
...####.......##..........
..........................
..........................
`;

export const EXAMPLES: Record<Job, Example[]> = {
  walk: [
    { name: "A stroll", input: { puzzle: "walk", size: 90, seed: 5 } },
    { name: "Four steps", input: "ne,ne,s,s\n" },
    { name: "There and back", input: "n,n,ne,ne,se,se,s,s,sw,sw,nw,nw\n" },
    { name: "A million steps", input: { puzzle: "walk", size: 1_000_000, seed: 1 } },
    { name: "Random", input: { puzzle: "walk", size: 200 } },
  ],
  flip: [
    { name: "The lobby", input: tiles },
    { name: "100 days later", input: tiles, options: { days: "100" } },
    { name: "Flipped back", input: "esew\nnwwswee\nse\n" },
    { name: "Random", input: { puzzle: "flip", size: 60 }, options: { days: "20" } },
  ],
  peel: [
    {
      name: "A crowded floor",
      input: { puzzle: "peel", size: 26, density: 0.7, seed: 3 },
      position: "end",
    },
    { name: "The warehouse", input: warehouse },
    {
      name: "Hexagons",
      input: { puzzle: "peel", size: 26, density: 0.66, seed: 2 },
      options: { lattice: "hex", "min-neighbors": "3" },
      position: "end",
    },
    {
      name: "A million cells",
      input: { puzzle: "peel", size: 1000, density: 0.65, seed: 1 },
      position: "end",
    },
    { name: "Random", input: { puzzle: "peel", size: 30, density: 0.7 } },
  ],
  evolve: [
    { name: "Glider gun", input: GLIDER_GUN, options: { generations: "300" } },
    { name: "Hex spaceship", input: hexShip },
    {
      name: "Snowflake",
      input: "x = 1, y = 1, rule = B1/S0123456H\no!\n",
      options: { generations: "29" },
      position: "end",
    },
    { name: "Brian’s Brain", input: SPARK, options: { generations: "120" }, position: "end" },
    { name: "WireWorld", input: CLOCK, options: { rule: "WireWorld", symbols: ".Ht#" } },
    { name: "Acorn", input: acorn, options: { generations: "5206" } },
    {
      name: "A trillion later",
      input: GLIDER_GUN,
      options: { generations: "10^12" },
      position: "end",
    },
    {
      name: "Random",
      input: { puzzle: "peel", size: 40, density: 0.35 },
      options: { generations: "300" },
    },
  ],
};

const generator = new Engine();

export async function textOf({ input }: Example): Promise<string> {
  if (typeof input === "string") return input;
  const { puzzle, size, density = 0, seed = Math.floor(Math.random() * 2 ** 32) } = input;
  const text = await generator.call("generate", puzzle, size, density, seed);
  // With spaces, the editor folds a path between its steps.
  return size <= 1000 ? text.replaceAll(",", ", ") : text;
}
