// What the package adds to the engine: files, bytes, checked options and exact numbers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { blackTiles, evolve, explain, flip, peel, walk } from "tilewalk";

const GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

test("blackTiles reads a file, and reports Node's own error if it cannot", () => {
  assert.equal(blackTiles("../examples/tiles.txt"), 10);
  assert.equal(blackTiles("../examples/tiles.txt", 100), 2208);
  assert.throws(() => blackTiles("../examples/none.txt"), { code: "ENOENT" });
  assert.throws(() => blackTiles("../examples"), { code: "EISDIR" });
  assert.throws(() => blackTiles("../examples/acorn.rle"), { line: 2, column: 1 });
});

test("pattern files are read in every encoding", () => {
  const utf16 = Buffer.from(`\uFEFF${GLIDER}`, "utf16le");
  const cells = "!Name: Glider\n.O.\n..O\nOOO\n";
  for (const input of [GLIDER, cells, gzipSync(GLIDER), utf16, gzipSync(utf16)]) {
    assert.deepEqual(evolve(input, { generations: 400 }), {
      rule: "B3/S23",
      generation: 400,
      population: 5,
      bounds: { x: 100, y: 100, width: 3, height: 3 },
    });
    assert.equal(peel(input).occupied, 5);
  }
  assert.equal(evolve("o!", { generations: 1 }).bounds, null);
});

test("an input longer than the engine's buffers is read whole", () => {
  assert.deepEqual(walk("ne,n,".repeat(1_000_000)).shortest, { n: 1_000_000, ne: 1_000_000 });
  assert.throws(() => flip(`${"ew\n".repeat(1_000_000)}e?`), { line: 1_000_001, column: 2 });
});

test("a wrong option is refused, never ignored or rounded", () => {
  const wrong = [{ day: 1 }, { days: -1 }, { days: 1.5 }, { days: "1" }, { days: Number.NaN }];
  for (const options of [...wrong, { orientation: "up" }, { maxMemory: 2 ** 32 }, 100, null]) {
    assert.throws(() => flip("e", options as object), { name: "TilewalkError", kind: "option" });
  }
  assert.throws(() => peel("@", { minNeighbors: 2 ** 32 + 1 }), /`minNeighbors`/);
  assert.throws(() => walk(7 as unknown as string), /a string or a Uint8Array/);
});

test("a result that JavaScript would round is refused", () => {
  const generations = Number.MAX_SAFE_INTEGER;
  assert.equal(evolve("2o$2o!", { generations }).generation, generations);
  assert.throws(() => evolve("#CXRLE Gen=2\nx = 2, y = 2\n2o$2o!", { generations }), /2\^53/);
});

test("the memory limit is a clear refusal, and the engine works after it", () => {
  const options = {
    rule: "B1/S1",
    generations: 5000,
    engine: "chunks",
    maxMemory: 1 << 20,
  } as const;
  assert.throws(() => evolve("o!", options), { kind: "limit", message: /1 MiB.*`maxMemory`/ });
  assert.throws(() => evolve("99999999999999o!"), { kind: "limit" });
  assert.equal(walk("n").distance, 1);
});

test("explain names the mistakes that give a wrong answer", () => {
  const wrong = explain("flip", "e\ne\nw", 2);
  assert.deepEqual([wrong.correct, wrong.expected], [false, 1]);
  assert.ok(wrong.mistakes.some(({ id }) => id === "never-flipped-back"));
  assert.equal(explain("walk", "n,n,s", 2, { part: 2 }).correct, true);
  assert.throws(() => explain("walk", "n", 1.5), /whole number/);
  assert.throws(() => explain("walk", "n", 1, { part: 3 as 1 }), /no part 3/);
  assert.throws(() => explain("evolve" as "walk", "n", 1), /not a puzzle/);
});
