// No work is lost, and no old state sticks to a new input.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Job } from "tilewalk";
import { toFragment } from "../src/playground/link";
import { BLOCK, CALM, CELL, Driver, ENDLESS, embed, GLIDER, reads, visit } from "./browser";
import { eventually, PLAYGROUND } from "./pages";

/** For each job a text, an option, and an example that has another value for it. */
const WORK: [job: Job, text: string, label: string, value: string, example: string][] = [
  ["walk", "ne,se,se", "Hexagons", "pointy", "Four steps"],
  ["flip", "e\nw\nne", "Days", "7", "100 days later"],
  ["peel", "@@.\n@@@", "Neighbors (k)", "2", "Hexagons"],
  ["evolve", "5o!", "Generations", "9", "Snowflake"],
];

function choose(widget: Driver<Job>, label: string, value: string): Promise<unknown> {
  return label === "Hexagons"
    ? widget.root.getByLabel(label).selectOption(value)
    : widget.field(label).fill(value);
}

test("an example says what it drops, and is undone with its options, after a reload too", async (t) => {
  const page = await visit(t, PLAYGROUND, CALM);
  await page.locator("#theme").click();
  for (const [job, text, label, value, example] of WORK) {
    const widget = new Driver(page, job);
    await widget.shows(/./);
    await widget.editor.fill(text);
    await choose(widget, label, value);
    await page.locator(`#${job} .examples`).getByText(example).click();
    await widget.tells(/went from/);
    await page.keyboard.press("Control+z");
    await widget.holds(text);
    await widget.press("Redo");
  }
  await page.reload();
  for (const [job, text, label, value, example] of WORK) {
    const widget = new Driver(page, job);
    await reads(page.locator(`#${job} [aria-current=true]`), new RegExp(example));
    await widget.press("Undo");
    await widget.holds(text);
    assert.equal(await widget.root.getByLabel(label).first().inputValue(), value);
    assert.equal(await widget.root.getAttribute("theme"), "dark");
  }
});

test("an embedded widget keeps the reader's work over a reload", async (t) => {
  const widget = await embed(t, "peel", BLOCK, `k="3"`);
  await widget.editor.fill("@@@@\n@@@@\n@@@@");
  await widget.field("Neighbors (k)").fill("4");
  await widget.gives({ removed: 12 });
  await widget.press("Step forward");
  await widget.page.reload();
  await widget.shows(/Round 2 removes/);
  await widget.gives({ removed: 12 });
  await widget.press("Undo");
  await widget.press("Undo");
  await widget.gives({ occupied: 9, removed: 0 });
});

test("an input too long to be kept says so, and leaves the one before it", async (t) => {
  const widget = await embed(t, "walk", "n");
  await widget.editor.fill("s,s");
  await widget.paste("n,".repeat(600_000));
  await widget.tells(/reload would lose/);
  await widget.page.reload();
  await widget.holds("s,s");
});

test("going back to a link does not open it again, and opening one can be undone", async (t) => {
  const link = await toFragment({ job: "peel", input: BLOCK, options: {}, position: 0 });
  const page = await visit(t, `${PLAYGROUND + link}).`, CALM);
  const [widget, menu] = [new Driver(page, "peel"), page.getByRole("navigation")];
  await widget.holds(BLOCK);
  await menu.getByText("Walk", { exact: true }).click();
  await widget.editor.fill("@@");
  await page.locator("#peel").getByText("Copy link").click();
  await widget.editor.fill("@@@@");
  await menu.getByText("Flip").click();
  await page.goBack();
  await page.goBack();
  await page.reload();
  await widget.gives({ occupied: 4 });

  await page.goto(
    PLAYGROUND + (await toFragment({ job: "peel", input: "@", options: {}, position: 0 })),
  );
  await widget.gives({ occupied: 1 });
  await widget.press("Undo");
  await widget.holds("@@@@");
  assert.equal(new URL(page.url()).hash, "#peel");
});

test("each click is a step of its own, and a click keeps the reader's last line", async (t) => {
  const widget = await embed(t, "flip", "w\ne");
  await widget.shows(/Path 2 of 2/);
  for (const right of [CELL, CELL, -CELL]) await widget.click(right, 0);
  await widget.holds("w\ne\ne\ne\nw\n");
  for (const text of ["w\ne\ne\ne\n", "w\ne\ne\n", "w\ne"]) {
    await widget.press("Undo");
    await widget.holds(text);
  }
});

test("an example's options and its end leave with it, and come back with Undo", async (t) => {
  const page = await visit(t, PLAYGROUND, CALM);
  const [flip, evolve] = [new Driver(page, "flip"), new Driver(page, "evolve")];
  await page.getByText("100 days later").click();
  await flip.gives({ black: 2208 });
  await flip.press("Clear");
  await flip.tells(/Days went from 100 to 0/);
  await flip.press("Undo");
  await flip.gives({ black: 2208 });
  await flip.editor.fill("e");
  await flip.gives({ days: 0, black: 1 });

  await page.getByText("Snowflake").click();
  await evolve.shows(/After 29 generations/);
  await evolve.press("Clear");
  await evolve.editor.press("End");
  await evolve.editor.evaluate((area, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    area.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, GLIDER);
  await evolve.gives({ rule: "B3/S23", generation: 100 });
  await evolve.shows(/After 0 generations: 5 cells/);
});

test("a typed rule says that it overrides a file's", async (t) => {
  const widget = await embed(t, "evolve", "x = 2, y = 1, rule = B2/S\n2o!");
  await widget.field("Rule").fill("B36/S23");
  await widget.tells(/overrides the file’s rule, B2\/S\./);
  await widget.gives({ rule: "B36/S23" });
  await widget.press("Use the file’s rule");
  await widget.gives({ rule: "B2/S" });
  await widget.tells(/^\s*$/);
});

test("what was stopped is not run on the next pattern", async (t) => {
  const widget = await embed(t, "evolve", ENDLESS);
  await widget.field("Generations").fill("1e14");
  await widget.press("Stop");
  await widget.paste("3o!");
  await widget.gives({ generation: 100, population: 3 });
  await widget.tells(/Generations went from 1e14 to 100/);
});

test("a copied link is taken off the page when an option changes", async (t) => {
  const page = await visit(t, PLAYGROUND, CALM);
  const [widget, section] = [new Driver(page, "peel"), page.locator("#peel")];
  await widget.shows(/./);
  for (const [what, k] of Object.entries({ link: "3", "embed code": "2" })) {
    await section.getByText(`Copy ${what}`).click();
    await section.locator(".copied textarea").waitFor();
    await widget.field("Neighbors (k)").fill(k);
    await reads(section.locator(".copied"), new RegExp(`${what} is out of date`));
    assert.ok(await section.locator(".copied textarea").isHidden());
  }
});

test("after a click the view follows the pattern, and the position the end", async (t) => {
  const evolve = await embed(t, "evolve", GLIDER, `generations="400"`);
  const pitch = await evolve.pitch();
  await evolve.click(-4 * pitch, -4 * pitch);
  await evolve.shows(/After 0 generations: 6 cells/);
  assert.equal(await evolve.pitch(), pitch);
  await evolve.root.getByRole("slider").fill("400");
  await eventually(async () => assert.ok((await evolve.pitch()) < pitch / 5));

  const flip = await embed(t, "flip", "e\nw");
  await flip.click(2 * CELL, 0);
  await flip.shows(/Path 3 of 3/);
  await flip.field("Days").fill("5");
  await flip.shows(/Day 5 of 5/);
});

test("an idle tab does not overwrite what another saved later", async (t) => {
  const old = await visit(t, PLAYGROUND, CALM);
  const open = async () => {
    const page = await old.context().newPage();
    await page.goto(PLAYGROUND);
    return new Driver(page, "walk");
  };
  const isSaved = (text: string) =>
    eventually(async () => {
      assert.ok((await old.evaluate(() => localStorage.getItem("tilewalk walk")))?.includes(text));
    });
  await new Driver(old, "walk").editor.fill("n,n,n");
  await isSaved("n,n,n");
  await (await open()).editor.fill("s,s,s,s");
  await isSaved("s,s,s,s");
  await old.reload();
  await new Driver(old, "walk").holds("n,n,n");
  await old.goto("about:blank");
  await (await open()).holds("s,s,s,s");
});

test("after a step, the file's rule comes back when the typed one goes", async (t) => {
  for (const isEmptied of [false, true]) {
    const widget = await embed(t, "evolve", "x = 3, y = 3, rule = B38/S23\nbo$2bo$3o!");
    await widget.field("Rule").fill("B36/S23");
    await widget.gives({ rule: "B36/S23" });
    await widget.press("Step forward");
    await widget.shows(/After 1 generation/);
    await (isEmptied ? widget.field("Rule").fill("") : widget.press("Use the file’s rule"));
    await widget.gives({ rule: "B38/S23" });
    assert.match(await widget.editor.inputValue(), /Gen=1\n.*rule = B38\/S23/);
  }
});

test("a picture that is opened leaves the input as it is", async (t) => {
  const widget = await embed(t, "peel", BLOCK);
  const buffer = await widget.page.screenshot();
  const picker = widget.root.locator("input[type=file]");
  await picker.setInputFiles({ name: "grid.png", mimeType: "image/png", buffer });
  await widget.tells(/a PNG image/);
  await widget.holds(BLOCK);
});

test("a huge pattern whose rule changes stays a text that opens", async (t) => {
  const widget = await embed(t, "evolve", "o$bo$2bo!", `rule="B1357/S1357" generations="1048575"`);
  await widget.gives({ generation: 1048575 });
  const population = (await widget.result())?.population ?? 0;
  await widget.set("position", "1048575");
  await widget.shows(/After 1,048,575 generations/);
  await widget.field("Rule").fill("B/S012345678");
  await widget.holds(/^\[M2\]/);
  await widget.gives({ rule: "B/S012345678", population });
});
