// A universe that JavaScript steps, edits and frees.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Universe } from "tilewalk";

const GLIDER = "bo$2bo$3o!";

test("a universe is stepped, read and edited under each engine", () => {
  for (const engine of ["auto", "chunks", "hashlife"] as const) {
    const life = new Universe(GLIDER, { engine });
    life.advance(4);
    assert.deepEqual([...life.cells()], [2, 1, 3, 2, 1, 3, 2, 3, 3, 3]);
    life.set(9, 9, true);
    life.set(2, 1, false);
    assert.deepEqual([life.get(9, 9), life.get(2, 1), life.population], [true, false, 5]);
    assert.deepEqual([life.generation, life.bounds], [4, { x: 1, y: 2, width: 9, height: 8 }]);
    assert.deepEqual([...life.cells({ x: 3, y: 0, width: 99, height: 3 })], [3, 2]);
    assert.deepEqual(new Universe(life.toRle()).cells(), life.cells());
  }
});

test("an empty universe is drawn in and given a rule", () => {
  const life = new Universe();
  assert.deepEqual([life.bounds, life.cells().length], [null, 0]);
  life.set(0, 0, true);
  life.rule = "B1/S";
  life.advance();
  assert.deepEqual([life.rule, life.population], ["B1/S", 8]);
});

test("cells are counted from the corner of the array, also between walls", () => {
  const life = new Universe(["@..", "..@"], { edges: "walls" });
  assert.deepEqual([...life.cells()], [0, 0, 2, 1]);
  assert.throws(() => life.set(3, 0, true), /\(3, 0\)/);
});

test("wrong arguments and limits are refused, and leave it usable", () => {
  const life = new Universe("o!", { rule: "B1234/S01234V" });
  const wrong = [
    () => life.advance(-1),
    () => life.get(0.5, 0),
    () => life.set(0, 0, undefined as unknown as boolean),
    () => life.set(2 ** 52, 0, true),
    () => Object.assign(life, { rule: "B9" }),
  ];
  for (const call of wrong) assert.throws(call, { name: "TilewalkError" });
  life.advance(2 ** 40);
  assert.throws(() => life.population, { kind: "limit" });
  assert.throws(() => life.cells(), { kind: "limit" });
  assert.equal(life.get(2 ** 40, 0), true);
});

test("a disposed universe throws, and its cells live on", () => {
  const life = new Universe(GLIDER);
  const cells = life.cells();
  life[Symbol.dispose]();
  life.dispose();
  for (const call of [() => life.advance(), () => life.population, () => life.toRle()]) {
    assert.throws(call, { name: "TilewalkError", message: /disposed/ });
  }
  assert.deepEqual([...cells], [1, 0, 2, 1, 0, 2, 1, 2, 2, 2]);
});

test("the garbage collector frees a forgotten universe", () => {
  const script = `
    const { Universe } = require("tilewalk");
    const block = "2000o$".repeat(2000) + "!";
    const grownBy = async (count) => {
      const before = process.memoryUsage().external;
      const kept = Array.from({ length: count }, () => new Universe(block, { engine: "chunks" }));
      kept.length = 0;
      for (let turn = 0; turn < 5; turn++) await new Promise(setImmediate).then(() => gc());
      return process.memoryUsage().external - before;
    };
    grownBy(20).then(async (first) => console.log(JSON.stringify([first, await grownBy(20)])));`;
  const printed = execFileSync(process.execPath, ["--expose-gc", "-e", script], {
    encoding: "utf8",
  });
  // The second batch fits into the memory that the first gave back.
  const [first, second] = JSON.parse(printed);
  assert.ok(first > 10e6 && second < first / 4, printed);
});

test("cells and arrays have states if the rule has more than two", () => {
  const brain = new Universe<number>([[0, 1, 2]], { rule: "/2/3" });
  brain.set(0, 0, 2);
  assert.deepEqual([brain.get(0, 0), brain.get(1, 0), brain.states], [2, 1, [1, 2]]);
  assert.deepEqual([...brain.toArray().data], [2, 1, 2]);
  assert.throws(() => brain.set(0, 0, 3), /a state from 0 to 2/);
  assert.equal(new Universe(GLIDER).states, null);
});

test("the text of a table is a rule, and is saved with the pattern", () => {
  const rule =
    "@RULE Aging\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002";
  const saved = new Universe("x.x\n", { rule, symbols: ".xy" }).toRle();
  const again = new Universe<number>(saved);
  again.advance();
  assert.deepEqual([again.rule, again.states], ["Aging", [0, 2]]);
});
