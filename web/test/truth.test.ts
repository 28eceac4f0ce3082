// The screen shows only what is true of the input, and saves only what it says.

import assert from "node:assert/strict";
import { test } from "node:test";
import { evolve } from "tilewalk";
import { toFragment } from "../src/playground/link";
import { keepingGrid } from "../src/widgets/rule-field";
import { BLOCK, CALM, Driver, ENDLESS, embed, GLIDER, PHONE, reads, visit } from "./browser";
import { eventually, PLAYGROUND } from "./pages";

test("the menu says which cells it saves, and saves no stale or empty picture", async (t) => {
  const widget = await embed(t, "peel", BLOCK, `position="end"`);
  const menu = widget.root.locator(".menu");
  await widget.press("Copy or download");
  await reads(menu, /No cells left after round 3\. Step back/);
  await widget.set("position", "1");
  await reads(menu, /The 5 cells left after round 1\./);
  for (const [text, refusal] of [
    ["@@\n@?", /earlier input/],
    ["", /picture is empty/],
  ] as const) {
    await widget.editor.fill(text);
    await widget.press("Download Picture");
    await reads(menu, refusal);
  }
});

test("an edited table goes back to its spreadsheet as it came", async (t) => {
  const widget = await embed(t, "peel", BLOCK);
  const buffer = Buffer.from("0,0,0\r\n".repeat(3));
  await widget.root
    .locator("[type=file]")
    .setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer });
  await widget.shows(/: 0 left/);
  await widget.click();
  await widget.gives({ occupied: 1 });
  const { name, bytes } = await widget.download("Input text");
  assert.deepEqual([name, `${bytes}`], ["peel-input.csv", "0,0,0\r\n0,1,0\r\n0,0,0\r\n"]);
});

test("undoing a link goes back to the first example, and no input has no numbers", async (t) => {
  const link = await toFragment({ job: "walk", input: "n,n", options: {}, position: 0 });
  const widget = new Driver(await visit(t, PLAYGROUND + link, CALM), "walk");
  await widget.gives({ steps: 2 });
  await widget.press("Undo");
  await widget.gives({ steps: 90 });
  await widget.press("Clear");
  await reads(widget.root.locator("dl"), /^$/);
  assert.ok(await widget.canvas.isHidden());
});

test("a pasted pattern file replaces the input and brings its rule, in one step", async (t) => {
  const widget = await embed(t, "evolve", GLIDER, `generations="0"`);
  await widget.field("Rule").fill("B36/S23");
  await widget.paste("x = 3, y = 1\n3o!", "below");
  await widget.gives({ rule: "B36/S23", population: 3 });
  await widget.paste("#N Pair\nx = 2, y = 1, rule = B2/S\n2o!", "below");
  await widget.gives({ rule: "B2/S", population: 2 });
  await widget.tells(/Rule went from B36\/S23 to Automatic/);
  await widget.press("Undo");
  await widget.gives({ rule: "B36/S23", population: 3 });
  await widget.tells(/^\s*$/);
});

test("a typed rule keeps the torus until just that is deleted", async (t) => {
  const widget = await embed(t, "evolve", `x = 3, y = 3, rule = B3/S23:T9,9\n${GLIDER}`);
  await widget.field("Rule").pressSequentially("B38/S23");
  await widget.gives({ rule: "B38/S23:T9,9" });
  await widget.field("Rule").fill("B38/S23");
  await widget.gives({ rule: "B38/S23" });
  assert.equal(keepingGrid("B", "B3/S23:T9,9", ""), "B:T9,9");
  assert.equal(keepingGrid("B3/S23::T9,9", "B3/S23:T9,9", ""), "B3/S23:");
  assert.equal(keepingGrid(":T9,9", "B:T9,9", ""), "");
  assert.equal(keepingGrid("B3/S2", "B3/S23", "B3/S23:T9,9"), "B3/S2");
});

test("a rule that is typed while Generations is empty goes on from what is shown", async (t) => {
  const widget = await embed(t, "evolve", GLIDER, `generations="300" position="end"`);
  await widget.field("Generations").fill("");
  await widget.tells(/whole number/);
  await widget.field("Rule").pressSequentially("B38/S23");
  await widget.shows(/Generation 300: 5 cells/);
  await widget.field("Generations").pressSequentially("10^9");
  await widget.gives({ rule: "B38/S23", generation: 1_000_000_300 });
  for (const [typed, generation] of Object.entries({ "1,000": 1300, "2.5e3": 2800 })) {
    await widget.field("Generations").fill(typed);
    await widget.gives({ generation });
  }
  await widget.field("Generations").fill("1,5");
  await widget.tells(/whole number/);
});

test("what is stopped stays stopped, after a reload too, but not in another tab", async (t) => {
  const widget = await embed(t, "evolve", ENDLESS, `generations="1e14"`, PHONE);
  const busy = widget.root.locator(".busy");
  await busy.waitFor();
  await widget.field("Generations").scrollIntoViewIfNeeded();
  const [sign, source] = [
    await busy.boundingBox(),
    await widget.root.locator(".source").boundingBox(),
  ];
  assert.ok(sign && source && sign.y + sign.height < source.y);
  await widget.press("Stop");
  await widget.page.reload();
  await widget.tells(/Stopped/);
  await widget.shows(/After 0 generations/);
  assert.ok(await busy.isHidden());

  const other = new Driver(await widget.page.context().newPage(), "evolve");
  await other.page.goto(widget.page.url());
  await other.root.locator(".busy").waitFor();
});

test("a slow way to a picture is not taken again after Stop", async (t) => {
  const widget = await embed(t, "evolve", ENDLESS, `generations="4"`);
  await widget.press("Step forward");
  await widget.shows(/After 1 generation/);
  await widget.root.evaluate((it) => void Object.assign(it, { position: 1e14 }));
  await widget.press("Stop");
  await widget.shows(/After 0 generations/);
  await widget.gives({ generation: 4 });
  await widget.press("Step forward");
  await widget.shows(/After 1 generation/);
  assert.ok(await widget.root.locator(".busy").isHidden());
});

test("the plot of a spaceship shows both of its populations", async (t) => {
  const widget = await embed(t, "evolve", "bo2bo$o4b$o3bo$4o!", `generations="1000"`);
  const outline = (await widget.root.locator(".plot path").getAttribute("d")) ?? "";
  for (const height of ["0", "0.25"])
    assert.ok(outline.split(` ${height}L`).length > 50, `${height} in ${outline}`);
});

test("a note on an option goes with the next step", async (t) => {
  const widget = new Driver(await visit(t, PLAYGROUND, CALM), "flip");
  await widget.page.getByText("100 days later").click();
  await widget.gives({ days: 100 });
  await widget.press("Clear");
  await widget.tells(/Days went from 100 to 0/);
  await widget.editor.press("e");
  await widget.tells(/^\s*$/);
});

test("a gun is found again at generation one billion, by a button or by zooming", async (t) => {
  const gun =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
  const widget = await embed(t, "evolve", gun, `generations="10^9" position="end"`);
  await widget.gives({ population: evolve(gun, { generations: 1e9 }).population });
  await widget.press("Go to the start");
  await widget.page.mouse.move(...(await widget.spot()));
  await widget.describes(/^x 1[78], y 4:/);

  await widget.press("Fit to view");
  await widget.root.getByText("Go to the start").waitFor();
  await widget.canvas.focus();
  await widget.page.mouse.move(...(await widget.spot(90, -20)));
  for (let turn = 0; turn < 66; turn++) await widget.page.mouse.wheel(0, -100);
  const hasCells = (canvas: HTMLCanvasElement): boolean | undefined =>
    canvas
      .getContext("2d")
      ?.getImageData(0, 0, canvas.width, canvas.height)
      .data.some((part) => part > 0 && part < 99);
  await widget.page.mouse.move(...(await widget.spot()));
  await widget.describes(/^x \d/);
  await eventually(async () => assert.ok(await widget.canvas.evaluate(hasCells)));
});
