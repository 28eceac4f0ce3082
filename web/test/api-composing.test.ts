// Universes and results as values: changed, pasted, and passed to other jobs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { evolve, flip, identify, peel, Universe } from "tilewalk";

const GLIDER = "bo$2bo$3o!";

test("a universe is cropped, mirrored, turned, moved and pasted", () => {
  const hook = new Universe("3o$o!");
  hook.crop({ x: 0, y: 0, width: 2, height: 9 });
  hook.reflect("y");
  hook.rotate(90);
  hook.move(-10, 7);
  assert.deepEqual([...hook.cells()], [-10, 7, -9, 7, -10, 8]);
  hook.paste(hook, { x: 2, y: 0 });
  hook.paste("o!", [-7, 8]);
  const { width, height, data } = hook.toArray({ x: -10, y: 7, width: 4, height: 2 });
  assert.deepEqual([width, height, data], [4, 2, Uint8Array.of(1, 1, 1, 1, 1, 0, 1, 1)]);
  assert.throws(() => hook.rotate(60), /multiples of 90/);
  assert.throws(() => hook.move(0.5, 0), /whole numbers/);
});

test("a universe, or a result with cells, is the input of a job", () => {
  const half = evolve(GLIDER, { generations: 50, rule: "B3/S23:T8,8", cells: true });
  const whole = evolve(GLIDER, { generations: 99, rule: "B3/S23:T8,8" });
  assert.deepEqual(evolve(half, { generations: 49 }), whole);
  assert.equal(identify(new Universe(GLIDER)).apgcode, "xq4_153");
  assert.equal(evolve(flip("e\nse", { cells: true }), { generations: 1 }).population, 4);
  const core = peel("@..@\n....\n.@..", { k: 0, edges: "wrap", cells: true });
  const { clusters, largest_cluster } = peel(core, {
    k: 0,
    lattice: "von-neumann",
    clusters: true,
  });
  assert.deepEqual([clusters, largest_cluster], [2, 2]);
  assert.throws(() => evolve(whole as never), /cells: true/);
});
