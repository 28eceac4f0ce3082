// Arrays into the package, and cells out of it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { evolve, flip, type GridInput, identify, peel, walk } from "tilewalk";

const LINES = [".@@@@@@@@@", "@@@@@@@@@.", "@@@@@@@@@@", ".........."];
const ROWS = LINES.map((line) => Array.from(line, (symbol) => Number(symbol === "@")));

test("every form of an array gives what its text gives", () => {
  const forms: GridInput[] = [
    LINES,
    LINES.map((line) => `${line}\n`),
    LINES.map((line) => [...line]),
    ROWS,
    ROWS.map((row) => row.map(Boolean)),
    ROWS.map((row) => Float32Array.from(row, (cell) => cell / -4)),
    { width: 10, height: 4, data: ROWS.flat() },
    { width: 10, height: 4, data: Uint16Array.from(ROWS.flat(), (cell) => cell * 256) },
    { width: 10, height: 4, data: BigInt64Array.from(ROWS.flat(), BigInt) },
  ];
  const expected = peel(LINES.join("\n"), { cells: true });
  for (const form of forms) assert.deepEqual(peel(form, { cells: true }), expected);
  const letters = LINES.map((line) => [...line.replaceAll("@", "a").replaceAll(".", " ")]);
  assert.deepEqual(peel(letters, { occupied: "a", cells: true }), expected);
  assert.deepEqual(walk(["ne", "ne", "s"]), walk("ne,ne,s"));
  assert.deepEqual(flip([["e", "se"], "nw"]), flip("ese\nnw"));
});

test("what is no grid is refused with its place", () => {
  const refuses = (input: unknown, error: object) =>
    assert.throws(() => peel(input as GridInput), { name: "TilewalkError", ...error });
  refuses(
    [
      [1, 1],
      [1, Number.NaN],
    ],
    { line: 2, column: 2, message: /NaN/ },
  );
  refuses([[1, null]], { line: 1, column: 2 });
  refuses([[1, 1], [1]], { line: 2, message: /1 cells/ });
  refuses([1, 0, 1], { message: /row/ });
  refuses({ width: 2, height: 2, data: new Uint8ClampedArray(16) }, { message: /16 entries/ });
  refuses({ width: 0.5, height: 2, data: [1] }, { message: /whole/ });
  for (const empty of [[], [[]], { width: 0, height: 9, data: [] }])
    refuses(empty, { message: /empty/ });
});

test("more values than zero and one other need `occupied`", () => {
  for (const row of [[0, 1, 2, 2], Int16Array.of(0, 1, 2, 2)]) {
    assert.throws(() => peel([row]), { line: 1, column: 3, message: /third value/ });
    assert.equal(peel([row], { occupied: "2" }).occupied, 2);
  }
});

test("the tiles of a far day come as quickly as their count", () => {
  const far = { days: 10 ** 15, cells: true } as const;
  const { black, cells } = flip("e\nnw\nsw", far);
  assert.equal(cells.length, 2 * black);
});

test("`cells` adds typed arrays, and changes nothing else", () => {
  const { route, ...walked } = walk("ne,s", { cells: true });
  assert.deepEqual([walked, [...route]], [walk("ne,s"), [0, 0, 1, -1, 1, 0]]);

  const { cells: tiles, ...flipped } = flip("e\nse", { days: 1, cells: true });
  assert.deepEqual([flipped, [...tiles]], [flip("e\nse", { days: 1 }), [0, 0, 1, 0, 0, 1, 1, 1]]);

  const far = { generations: 4e12 };
  const { cells, ...evolved } = evolve("bo$2bo$3o!", { ...far, cells: true });
  assert.deepEqual(evolved, evolve("bo$2bo$3o!", far));
  assert.deepEqual(
    Array.from(cells, (at) => at - 1e12),
    [1, 0, 2, 1, 0, 2, 1, 2, 2, 2],
  );
  assert.equal(evolve("o!", { generations: 1, cells: true }).cells.length, 0);

  const grid = ["@@@@.", "@@@@.", "@@@@."];
  const { width, height, core, roundMap, ...peeled } = peel(grid, { rounds: 2, cells: true });
  assert.deepEqual([peeled, width, height], [peel(grid, { rounds: 2, cells: false }), 5, 3]);
  assert.deepEqual(core, Uint8Array.of(0, 1, 1, 0, 0, 0, 1, 1, 0, 0, 0, 1, 1, 0, 0));
  assert.deepEqual(roundMap, Uint32Array.of(1, 0, 0, 1, 0, 2, 0, 0, 2, 0, 1, 0, 0, 1, 0));
});

test("hexagons and wrapped edges come back in the input's own rows", () => {
  for (const layout of ["odd-r", "even-r", "axial", "skewed"] as const) {
    const options = { lattice: "hex", layout, edges: "wrap", cells: true } as const;
    const { core, roundMap } = peel(ROWS, options);
    assert.deepEqual(
      Array.from(core, (stays, at) => stays + Math.sign(roundMap[at] ?? 0)),
      ROWS.flat(),
    );
  }
});

test("an array stays valid when the engine's memory grows", () => {
  const { route } = walk("n", { cells: true });
  walk("s,".repeat(4_000_000), { cells: true });
  assert.deepEqual([...route], [0, 0, 0, -1]);
});

test("cells that would pass a limit are refused", () => {
  const diamond = { rule: "B1234/S01234V", generations: 2 ** 20 };
  assert.throws(() => evolve("o!", { ...diamond, cells: true }), { kind: "limit" });
  assert.throws(() => evolve("o!", { ...diamond, generations: 2 ** 40 }), { kind: "limit" });
  assert.throws(() => peel("o99999b$99999$99999bo!", { cells: true }), { kind: "limit" });
});

test("notes are there only if there are any", () => {
  assert.match(peel("My warehouse\n@@.\n.@@").notes?.[0] ?? "", /line 1/);
  assert.ok(!("notes" in peel("@@.\n.@@")));
});

test("identify has the command's keys, and the speed beside them", () => {
  const glider = identify([
    [0, 1, 0],
    [0, 0, 1],
    [1, 1, 1],
  ]);
  assert.deepEqual(glider, {
    rule: "B3/S23",
    kind: "spaceship",
    start: 0,
    period: 4,
    displacement: { x: 1, y: 1 },
    apgcode: "xq4_153",
    population: 5,
    objects: [{ apgcode: "xq4_153", count: 1 }],
  });
  assert.equal(glider.speed, "c/4 diagonal");
  assert.equal(identify("bo$2bo$3o!", { maxGenerations: 2 }).period, null);
});

test("the cells of a result go on as points, and an error names the option that settles a doubt", () => {
  const { cells } = evolve("2o$2o!", { cells: true });
  assert.deepEqual(evolve(cells, { cells: true }).cells, cells);
  const tiles = flip("e\nse\nnwnw", { cells: true }).cells;
  assert.equal(
    evolve(tiles, { rule: "B2/S12H", generations: 9 }).population,
    flip("e\nse\nnwnw", { days: 9 }).black,
  );

  const points = [
    [3, 4],
    [3, 5],
  ];
  assert.throws(() => peel(points), { message: /`format: "points"`/ });
  assert.equal(peel(points, { format: "points" }).occupied, 2);
  assert.equal(peel("0,1\n1,1\n1,0", { header: true, index: false }).occupied, 3);
  assert.throws(() => walk("examples/path.txt"), { message: /name of a file/ });
});
