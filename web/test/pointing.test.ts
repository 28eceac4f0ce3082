// Looking changes nothing, a click does what it shows, and what is shown can be taken away.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { evolve, flip, type Job, peel } from "tilewalk";
import { BLOCK, CELL, type Driver, ENDLESS, embed, GLIDER, PHONE, reads } from "./browser";
import { eventually } from "./pages";

const TILES = readFileSync("../examples/tiles.txt", "utf8").trim();

test("a first tap describes a cell, a second edits it, and a swipe still scrolls", async (t) => {
  for (const [job, text] of [
    ["flip", "e\nw"],
    ["peel", BLOCK],
    ["evolve", GLIDER],
  ] as const) {
    const widget = await embed(t, job, text, "", PHONE);
    await widget.describes(/Tap a cell/);
    await widget.page.touchscreen.tap(...(await widget.spot()));
    await widget.describes(/neighbor/);
    await widget.page.touchscreen.tap(...(await widget.spot(0, -40)));
    await widget.page.touchscreen.tap(...(await widget.spot(0, 40)));
    // Descriptions come from the worker, and the old one must not pass for the next.
    await widget.describes(/^(?!(q 0, r 0|x 1, y 1)\b)/);
    await widget.press("Step back");
    await widget.page.touchscreen.tap(...(await widget.spot()));
    await widget.describes(/^(q 0, r 0|x 1, y 1):/);
    assert.equal(await widget.editor.inputValue(), text);
    await widget.root.locator("polygon.aimed").waitFor({ state: "attached" });
    await widget.page.waitForTimeout(400);
    await widget.page.touchscreen.tap(...(await widget.spot()));
    await eventually(async () => assert.notEqual(await widget.editor.inputValue(), text));
    assert.equal(await widget.canvas.evaluate((it) => getComputedStyle(it).touchAction), "pan-y");
  }
});

test("a double tap changes nothing", async (t) => {
  const widget = await embed(t, "peel", BLOCK, "", PHONE);
  const touch = await widget.page.context().newCDPSession(widget.page);
  const [[x, y], start] = [await widget.spot(), Date.now() / 1000];
  for (const timestamp of [start, start + 0.2]) {
    await touch.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: [{ x, y }],
      timestamp,
    });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
    await widget.describes(/x 1, y 1/);
  }
  await widget.press("Step forward");
  await widget.shows(/Round 2 removes 4 of 5/);
  await widget.holds(BLOCK);
});

test("a cell of a puzzle's size is described without zooming, and not edited unseen", async (t) => {
  const grid = `${"@".repeat(137)}\n`.repeat(137).trim();
  const widget = await embed(t, "peel", grid);
  await widget.click();
  await widget.describes(/x 68, y 68: 8 neighbors.*stays/);
  await reads(widget.root.locator(".hint"), /Zoom in to edit/);
  assert.equal(await widget.editor.inputValue(), grid);
});

test("a cell that the next round would remove is not said to stay", async (t) => {
  const widget = await embed(t, "peel", BLOCK, `rounds="1"`);
  await widget.page.mouse.move(...(await widget.spot(CELL, 0)));
  await widget.describes(/x 2, y 1: .*round 2/);
});

test("the focus marks the middle cell, and Shift and an arrow go row by row", async (t) => {
  const widget = await embed(t, "flip", "e\nw");
  await widget.page.keyboard.press("Tab");
  await widget.describes(/q 0, r 0/);
  assert.equal(await widget.root.locator("polygon.aimed").count(), 1);
  for (let row = 1; row <= 9; row++) {
    await widget.page.keyboard.press("Shift+ArrowDown");
    await widget.describes(new RegExp(`q ${-Math.floor(row / 2) || 0}, r ${row}:`));
  }
  for (const key of [...Array(9).fill("Shift+ArrowUp"), "Shift+ArrowRight", "Enter"])
    await widget.page.keyboard.press(key);
  await widget.holds("e\nw\ne\n");
});

test("evolve goes on from the generation shown, after a click or under a new rule", async (t) => {
  const widget = await embed(t, "evolve", "3o!", `generations="13" position="end"`);
  await widget.shows(/After 13 generations: 3 cells/);
  await widget.click(0, await widget.pitch());
  await widget.shows(/Generation 13: 2 cells/);
  await widget.holds(/Pos=1,-1 Gen=13\n.*\no\$o!/);
  await widget.press("Undo");
  await widget.shows(/After 13 generations: 3 cells/);

  await widget.field("Rule").pressSequentially("B/S012");
  await widget.gives({ rule: "B/S012", bounds: { x: 1, y: -1, width: 1, height: 3 } });
  while ((await widget.editor.inputValue()) !== "3o!") await widget.press("Undo");
  await widget.set("rule", "B/S012");
  await widget.gives({ generation: 13, bounds: { x: 0, y: 0, width: 3, height: 1 } });
});

test("a grid keeps its edges when it goes on", async (t) => {
  const grid = ".@...\n..@..\n@@@..\n.....\n.....";
  const widget = await embed(t, "evolve", grid, `edges="wrap" position="8"`);
  await widget.gives({ rule: "B3/S23:T5,5" });
  await widget.field("Rule").pressSequentially("B38/S23", { delay: 20 });
  await widget.gives({ rule: "B38/S23:T5,5", generation: 108, population: 5 });
});

test("stepping goes on past the last generation, and leaves the result", async (t) => {
  const widget = await embed(t, "evolve", GLIDER, `generations="2" position="9"`);
  await widget.shows(/After 2 generations/);
  await widget.press("Step forward");
  await widget.press("Step forward");
  await widget.shows(/After 4 generations/);
  await widget.gives({ generation: 2 });
});

test("flip and peel say that a click edits the start, and a floor stays on its day", async (t) => {
  const floor = await embed(t, "flip", TILES, `days="10"`);
  await reads(floor.root.locator(".hint"), /edits the start/);
  await floor.click();
  await floor.gives({ paths: 21 });
  const { black } = flip(await floor.editor.inputValue(), { days: 10 });
  await floor.shows(new RegExp(`Day 10 of 10: ${black} black`));
  const grid = await embed(t, "peel", BLOCK, `position="1"`);
  await reads(grid.root.locator(".hint"), /edits the start/);
});

test("clicks count while work runs, after Stop, and after Clear", async (t) => {
  const widget = await embed(t, "evolve", ENDLESS, `generations="1e14"`);
  await widget.root.getByText("Working…").waitFor();
  const aside = 4 * (await widget.pitch());
  await widget.click(-aside, 0);
  await widget.shows(/6 cells/);
  await widget.press("Stop");
  await widget.click(aside, 0);
  await widget.gives({ generation: 100, population: 5 });

  for (const [job, text, result] of [
    ["flip", "e", { black: 1 }],
    ["peel", BLOCK, { occupied: 1 }],
    ["evolve", GLIDER, { population: 0 }],
  ] as const) {
    const cleared: Driver<Job> = await embed(t, job, text);
    await cleared.press("Clear");
    await cleared.shows(/: 0 /);
    await cleared.click();
    await cleared.gives(result);
    if (job !== "peel") await cleared.shows(/: 1 /);
  }
});

test("a click on the picture of an earlier input is refused in words", async (t) => {
  const widget = await embed(t, "flip", "e");
  await widget.editor.pressSequentially("x");
  await widget.tells(/Line 1/);
  await widget.click();
  await widget.tells(/Line 1.*earlier input/s);
});

async function download(widget: Driver<Job>, name: string): Promise<Buffer> {
  return (await widget.download(name)).bytes;
}

test("what is shown is downloaded or copied, and goes on from there", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const pattern = await embed(t, "evolve", "b2o$2o$bo!", `position="30"`, { permissions });
  for (const format of ["RLE", "Macrocell"]) {
    const { generation, population } = evolve(await download(pattern, format), { generations: 70 });
    await pattern.gives({ generation, population });
  }
  await pattern.press("Copy RLE");
  await reads(pattern.root.locator(".menu"), /RLE copied/);
  const copied = await pattern.page.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied, `${await download(pattern, "RLE")}`);
  await pattern.press("Copy Picture");
  await reads(pattern.root.locator(".menu"), /Picture copied/);

  const floor = await embed(t, "flip", TILES, `days="10"`);
  assert.equal(evolve(await download(floor, "RLE"), { generations: 90 }).population, 2208);
  const grid = await embed(t, "peel", BLOCK, `position="1"`);
  assert.equal(`${await download(grid, "Grid")}`, ".@.\n@@@\n.@.\n");
  assert.deepEqual(peel(await download(grid, "RLE")).removals, [4, 1]);
  const png = await download(await embed(t, "walk", "n,ne"), "Picture");
  assert.equal(png.toString("latin1", 1, 4), "PNG");
});

test("evolve tells what a pattern is, and draws one of a trillion cells", async (t) => {
  const widget = await embed(t, "evolve", GLIDER);
  const identity = widget.root.locator(".identity");
  await reads(identity, /spaceship of period 4.*c\/4 diagonal.*xq4_153/);
  const gun =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
  await widget.paste(gun);
  await reads(identity, /not repeated in 4,000 generations/);
  await widget.field("Generations").fill("6000000000000");
  await widget.gives({ population: 1_000_000_000_036 });
  await widget.set("position", "end");
  await widget.shows(/1,000,000,000,036 cells/);
});

test("a click draws with the chosen state, in the grid's own symbols, and erases that state", async (t) => {
  const widget = await embed(t, "evolve", ".....\ntH###\n.....", `rule="WireWorld" symbols=".Ht#"`);
  const pen = widget.root.getByLabel("Draw with");
  await pen.selectOption({ index: 1 });
  await widget.click();
  await widget.holds(".....\ntHt##\n.....");
  await widget.click();
  await widget.holds(".....\ntH.##\n.....");
  await widget.paste("x = 2, y = 1, rule = /2/3\n2A!");
  await widget.gives(evolve("x = 2, y = 1, rule = /2/3\n2A!", { generations: 100 }));
  assert.equal(await pen.locator("option").count(), 2);
  await widget.paste("x = 3, y = 1, rule = B3/S23\n3o!");
  await pen.waitFor({ state: "hidden" });
});
