// A program written against the package of release 0.1.0, with all its functions, options and types.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import type * as tw from "tilewalk";
import { blackTiles, evolve, explain, flip, peel, TilewalkError, walk } from "tilewalk";

export function program(): void {
  const limits: tw.Limits = { maxMemory: 1 << 24 };
  const orientation: tw.Orientation = "flat";
  const path: tw.Input = new TextEncoder().encode("ne,ne,s,s");
  const walkOptions: tw.WalkOptions = { ...limits, orientation };
  const walked: tw.Walk = walk(path, walkOptions);
  const way: tw.Direction = "se";
  const { steps, distance, furthest, end, shortest } = walked;
  assert.deepEqual(numbers(steps, distance, furthest, end.q, end.r), [4, 2, 2, 2, 0]);
  assert.equal(shortest[way], 2);

  const flipOptions: tw.FlipOptions = { ...limits, days: 1, orientation: "pointy" };
  const { paths, tiles, days, black }: tw.Flip = flip("e\nse\n", flipOptions);
  assert.deepEqual(numbers(paths, tiles, days, black), [2, 2, 1, 4]);
  assert.equal(blackTiles("../examples/tiles.txt"), 10);
  assert.equal(blackTiles("../examples/tiles.txt", 100), 2208);

  const lattice: tw.Lattice = "moore";
  const peelOptions: tw.PeelOptions = { lattice, minNeighbors: 4, rounds: 2, occupied: "a" };
  const peeled: tw.Peel = peel("aaa\naaa\naaa\n", { ...limits, ...peelOptions });
  const { occupied, accessible, removed, remaining, rounds, removals } = peeled;
  assert.deepEqual(numbers(occupied, accessible, removed, remaining, rounds), [9, 4, 8, 1, 2]);
  assert.deepEqual(removals, numbers(4, 4));

  const evolveOptions: tw.EvolveOptions = { generations: 400, rule: "23/3", occupied: "a" };
  const evolved: tw.Evolve = evolve(".a.\n..a\naaa\n", { ...limits, ...evolveOptions });
  assert.equal(evolved.rule, "B3/S23");
  assert.deepEqual(numbers(evolved.generation, evolved.population), [400, 5]);
  assert.deepEqual(evolved.bounds, { x: 100, y: 100, width: 3, height: 3 });
  const job: tw.Job = "evolve";
  const died: tw.Results[typeof job] = evolve("o!", { generations: 1 });
  assert.equal(died.bounds, null);

  const puzzle: tw.Puzzle = "flip";
  const explainOptions: tw.ExplainOptions = { ...limits, part: 1 };
  const found: tw.Explanation = explain(puzzle, "e\ne\nw", 2, explainOptions);
  assert.deepEqual([found.correct, found.expected], [false, 1]);
  assert.ok(
    found.mistakes.some(({ id, description }) => id === "never-flipped-back" && description),
  );
  assert.ok(found.untried.every(({ id, reason }) => id && reason));

  assert.throws(() => walk("n\nne,x"), TilewalkError);
  assert.throws(() => walk("n\nne,x"), {
    name: "TilewalkError",
    kind: "input",
    line: 2,
    column: 4,
  });
  assert.throws(() => evolve("o!", { rule: "?" }), { kind: "option", line: undefined });
  assert.throws(() => peel("@@\n@@", { maxMemory: 1 }), { kind: "limit" });
  assert.equal(createRequire(import.meta.url)("tilewalk").walk("n").distance, 1);
}

/** Compiles only while these are plain numbers. */
function numbers(...values: number[]): number[] {
  return values;
}
