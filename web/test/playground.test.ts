// The playground: examples, share links, embed code and explanations.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator } from "playwright-core";
import { census, soup } from "tilewalk";
import { EXAMPLES } from "../src/playground/examples";
import { toFragment } from "../src/playground/link";
import { isJob } from "../src/widgets/jobs";
import { CALM, Driver, reads, visit } from "./browser";
import { eventually, PLAYGROUND, pageOf } from "./pages";

test("every example gives a new result, and fits a phone", async (t) => {
  const page = await visit(t, PLAYGROUND, {
    viewport: { width: 360, height: 700 },
    reducedMotion: "reduce",
  });
  for (const job of Object.keys(EXAMPLES).filter(isJob)) {
    const widget = new Driver(page, job);
    let last: object | null = null;
    for (const { name } of EXAMPLES[job]) {
      await page.locator(`#${job} .examples`).getByText(name).click();
      await eventually(async () => {
        const result = await widget.result();
        assert.ok(result, name);
        assert.notDeepEqual(result, last, name);
        last = result;
      });
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
    }
  }
});

test("a share link and the embed code carry the state, as text", async (t) => {
  const input = `#C </tilewalk-evolve><img src=x onerror="throw 1"> &amp;\nx = 3, y = 1\n3o!`;
  const page = await visit(t, PLAYGROUND, { reducedMotion: "reduce" });
  const [widget, section] = [new Driver(page, "evolve"), page.locator("#evolve")];
  await widget.shows(/./);
  await widget.editor.fill(input);
  await widget.root.getByLabel("Rule").fill("B2/S34H");
  await widget.gives({ rule: "B2/S34H" });
  await widget.press("Step forward");
  await widget.shows(/After 1 generation:/);

  await section.getByText("Copy link").click();
  const link = await section.getByRole("textbox", { name: "Link" }).inputValue();
  await section.getByText("Copy embed code").click();
  const code = await section.getByRole("textbox", { name: "Embed code" }).inputValue();
  for (const url of [link, pageOf(`<base href="../dist/">${code}`)]) {
    const copy = new Driver(await visit(t, url), "evolve");
    await copy.shows(/After 1 generation:/);
    assert.deepEqual(await copy.result(), await widget.result());
    assert.equal(await copy.editor.inputValue(), input);
    assert.equal(await copy.page.locator("img").count(), 0);
  }
});

test("a cut link and an input too large to share each get a message", async (t) => {
  const whole = await toFragment({ job: "walk", input: "n,n,se", options: {}, position: 0 });
  const page = await visit(t, PLAYGROUND + whole.slice(0, -5), { reducedMotion: "reduce" });
  await reads(page.locator("#notice"), /damaged/);
  await page.getByText("A million steps").click();
  await new Driver(page, "walk").gives({ steps: 1_000_000 });
  await page.locator("#walk").getByText("Copy link").click();
  await reads(page.locator("#walk .copied"), /too large for a link/);
});

test("a wrong answer is explained", async (t) => {
  const page = await visit(t, PLAYGROUND, { reducedMotion: "reduce" });
  const form = page.locator("#peel form");
  await page.getByText("The warehouse").click();
  await new Driver(page, "peel").gives({ accessible: 11 });
  const verdicts = { 16: /too high.*empty/is, 11: /is right/, 999: /No known mistake/ };
  for (const [answer, verdict] of Object.entries(verdicts)) {
    await form.getByLabel("My answer was").fill(answer);
    await form.getByRole("button").click();
    await reads(form.getByRole("status"), verdict);
  }
});

test("a verdict goes with its input, even if the widget's result stays", async (t) => {
  const page = await visit(t, PLAYGROUND, { reducedMotion: "reduce" });
  const [widget, form] = [new Driver(page, "flip"), page.locator("#flip form")];
  await widget.gives({ black: 10 });
  await widget.editor.fill("e\nee");
  await widget.gives({ black: 2 });
  await form.getByLabel("My answer was").fill("1666");
  await form.getByRole("combobox").selectOption("2");
  await form.getByRole("button").click();
  await reads(form.getByRole("status"), /is right/);
  await widget.editor.fill("e\neeeeee");
  await reads(form.getByRole("status"), /^$/);
});

test("an example's options are owned up to, and leave with it", async (t) => {
  const page = await visit(t, PLAYGROUND, { reducedMotion: "reduce" });
  const [widget, section] = [new Driver(page, "peel"), page.locator("#peel")];
  await section.getByRole("button", { name: "Hexagons" }).click();
  await widget.gives({ accessible: 68 });
  await section.getByLabel("My answer was").fill("68");
  await section.getByRole("button", { name: "Explain" }).click();
  await reads(
    section.locator(".verdict"),
    /68 is right for accessible cells, under the settings above/,
  );
  await widget.root.locator("[type=file]").setInputFiles("../examples/warehouse.txt");
  await widget.gives({ accessible: 11 });
  assert.equal(await section.locator("[aria-current=true]").count(), 0);
});

test("a verdict follows the widget's settings, comes into sight, and lists its mistakes apart", async (t) => {
  const page = await visit(t, PLAYGROUND, { ...CALM, viewport: { width: 900, height: 500 } });
  const explain = async (job: string, answer: number, words: RegExp): Promise<Locator> => {
    const form = page.locator(`#${job} form`);
    await form.getByLabel("My answer was").fill(`${answer}`);
    await form.getByRole("button").evaluate((it) => it.scrollIntoView({ block: "end" }));
    await form.getByRole("button").click();
    await reads(form.getByRole("status"), words);
    return form.getByRole("status");
  };
  const [walk, flip, peel] = [
    new Driver(page, "walk"),
    new Driver(page, "flip"),
    new Driver(page, "peel"),
  ];
  await walk.gives({ steps: 90 });
  await walk.editor.fill("e,e,nw");
  await walk.root.getByLabel("Hexagons").selectOption("pointy");
  await explain("walk", 2, /2 is right/);
  await explain("walk", 3, /too high.*puzzle’s own rules/s);

  await flip.field("Days").fill("10");
  await page.locator("#flip form select").selectOption("black tiles on day 10");
  await explain("flip", 37, /37 is right/);

  await peel.editor.fill("aab\naaa\naaa");
  await peel.press("More options");
  await peel.field("Occupied symbols").fill("a");
  await explain("peel", 3, /3 is right/);
  const verdict = await explain("peel", 8, /one of these mistakes/);
  assert.ok((await verdict.getByRole("listitem").count()) > 1);
  const box = await verdict.boundingBox();
  assert.ok(box && box.y >= 0 && Math.min(box.height, 430) + box.y <= 500, JSON.stringify(box));
});

test("every job is saved as a GIF", async (t) => {
  const page = await visit(t, PLAYGROUND, CALM);
  for (const job of Object.keys(EXAMPLES).filter(isJob)) {
    const widget = new Driver(page, job);
    await widget.shows(/./);
    const { name, bytes } = await widget.download("GIF");
    assert.deepEqual([name, bytes.toString("latin1", 0, 6)], [`${job}.gif`, "GIF89a"]);
    const frames = bytes.toString("latin1").split("\x21\xf9\x04").length - 1;
    assert.ok(frames > 5, `${frames} frames`);
  }
});

test("a census equals the package's, and opens an object or its soup in Evolve", async (t) => {
  const page = await visit(t, PLAYGROUND, CALM);
  const [section, widget] = [page.locator("#census"), new Driver(page, "evolve")];
  const start = async (rule: string, soups: string): Promise<void> => {
    await section.getByLabel("Soups").fill(soups);
    await section.getByLabel("Rule").fill(rule);
    await page.keyboard.press("Enter");
  };
  await start("B9/S", "10");
  await reads(section.getByRole("status"), /9/);
  await start("B3/S23", "1e9");
  await reads(section.locator(".progress"), /objects of/);
  assert.ok(page.workers().length > 2);
  await section.getByRole("button", { name: "Stop" }).click();
  await reads(section.getByRole("status"), /Stopped/);

  await start("B36/S23", "60");
  await reads(section.getByRole("status"), /Done/);
  const expected = census({ rule: "B36/S23", soups: 60 }).census;
  assert.deepEqual(
    await section.locator("li code").allInnerTexts(),
    expected.map((it) => it.apgcode),
  );
  assert.deepEqual(
    await section.locator("li b").allInnerTexts(),
    expected.map((it) => `${it.count}`),
  );

  const card = section.getByRole("listitem").filter({ hasText: "xq4_153" });
  await card.locator("canvas").click();
  await widget.gives({ rule: "B36/S23", population: 5 });
  await card.getByText("Open its soup").click();
  const [first] = expected.find((it) => it.apgcode === "xq4_153")?.samples ?? [];
  await widget.holds(soup(`tilewalk_${first}`, { rule: "B36/S23" }));
  await widget.gives({ rule: "B36/S23", generation: 2000 });
});
