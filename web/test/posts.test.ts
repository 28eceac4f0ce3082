// Widgets in a blog post: the small script, the views without an editor, and embed code.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { type TestContext, test } from "node:test";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { flip, type Job, peel, walk } from "tilewalk";
import type { TilewalkElement } from "../src/package/elements";
import { isPublic, snippet } from "../src/playground/snippet";
import { BLOCK, CELL, Driver, ENDLESS, embed, GLIDER, reads, visit } from "./browser";
import { eventually, PUZZLES, pageOf, SCRIPT } from "./pages";

const results = (page: Page): Promise<unknown[]> =>
  page
    .locator("body > :not(script)")
    .evaluateAll((all: TilewalkElement[]) => all.map((it) => it.result));

test("the small script gives the package's results for the three puzzles, and has no evolve", async (t) => {
  const tiles = readFileSync("../examples/tiles.txt", "utf8");
  const grid = readFileSync("../examples/warehouse.txt", "utf8");
  const cases: [Job, string, string, object][] = [
    ["walk", "", "ne,ne,s,s # home", walk("ne,ne,s,s")],
    ["walk", `orientation="pointy"`, "eenwsw", walk("eenwsw", { orientation: "pointy" })],
    ["flip", `days="100"`, tiles, flip(tiles, { days: 100 })],
    ["flip", "", "e,se\nee\nw,w", flip("e,se\nee\nw,w")],
    ["peel", "", grid, peel(grid)],
    ["peel", "", grid.replaceAll("@", "#"), peel(grid)],
    ["peel", `k="0"`, grid, peel(grid, { minNeighbors: 0 })],
    ["peel", `k="8"`, grid, peel(grid, { minNeighbors: 8 })],
    [
      "peel",
      `k="3" lattice="hex" edges="walls"`,
      grid,
      peel(grid, { minNeighbors: 3, lattice: "hex", edges: "walls" }),
    ],
    [
      "peel",
      `k="2" lattice="von-neumann"`,
      grid,
      peel(grid, { minNeighbors: 2, lattice: "von-neumann" }),
    ],
  ];
  const tags = cases.map(
    ([job, options, text]) => `<tilewalk-${job} ${options}>${text}</tilewalk-${job}>`,
  );
  const page = await visit(t, pageOf(PUZZLES + tags.join("")));
  await eventually(async () =>
    assert.deepEqual(
      await results(page),
      cases.map((it) => it[3]),
    ),
  );
  assert.equal(await page.evaluate(() => customElements.get("tilewalk-evolve")), undefined);
  assert.equal(await page.locator(".export").count(), 0);
});

test("the small script edits what it reads, and refuses what it does not", async (t) => {
  const page = await visit(
    t,
    pageOf(`${PUZZLES}<tilewalk-peel>${BLOCK}</tilewalk-peel><tilewalk-flip>e</tilewalk-flip>`),
  );
  const [grid, floor] = [new Driver(page, "peel"), new Driver(page, "flip")];
  await grid.shows(/./);
  await grid.click();
  await grid.holds("@@@\n@.@\n@@@");
  await grid.paste("1,0\n0,1");
  await grid.tells(/Line 1, column 1: this widget reads only.*tilewalk\.js/s);
  for (const [text, words] of [
    [`["e", "w"]`, /reads only/],
    ["Day 24\ne", /Line 1/],
    ["e\nw?", /Line 2, column 2/],
  ] as const) {
    await floor.paste(text);
    await floor.tells(words);
  }
  await floor.paste("```\ne\nw\n```");
  await floor.gives({ paths: 2, black: 2 });
});

test("idle widgets share one worker, and go on when a long job has taken it", async (t) => {
  const peels = `<tilewalk-peel view="cells">${BLOCK}</tilewalk-peel>`.repeat(11);
  const page = await visit(
    t,
    pageOf(
      `${SCRIPT}<tilewalk-flip>e</tilewalk-flip><tilewalk-evolve>${GLIDER}</tilewalk-evolve>${peels}`,
    ),
  );
  const [floor, pattern] = [new Driver(page, "flip"), new Driver(page, "evolve")];
  const hasWorkers = (count: number) =>
    eventually(async () => assert.equal(page.workers().length, count));
  await eventually(async () => assert.ok((await results(page)).every(Boolean)));
  await reads(pattern.root.locator(".identity"), /xq4_153/);
  await hasWorkers(1);

  await pattern.paste(ENDLESS);
  await pattern.field("Generations").fill("1e14");
  await pattern.root.getByText("Working…").waitFor();
  await floor.click(2 * CELL, 0);
  await floor.gives({ paths: 2 });
  await pattern.press("Stop");
  await hasWorkers(1);
});

test("cells can be clicked and undone without an editor, and carry their counts", async (t) => {
  const widget = await embed(t, "peel", BLOCK, `view="cells"`);
  assert.ok(await widget.editor.isHidden());
  const pitch = await widget.pitch();
  await widget.click(pitch, pitch);
  await reads(widget.root.locator("dl"), /Accessible\s+3/);
  await widget.press("Undo");
  await reads(widget.root.locator("dl"), /Accessible\s+4/);
  await widget.shows(/4 of 9/);

  await widget.page.evaluate(`var written = "";
    CanvasRenderingContext2D.prototype.fillText = (count) => { written += count }`);
  const writes = (counts: RegExp) =>
    eventually(async () => assert.match(await widget.page.evaluate("written"), counts));
  await widget.set("labels", "neighbors");
  await writes(/353585353$/);
  await widget.press("Step forward");
  await writes(/333343333$/);
});

/** A page of a site that exists only in the browser. */
async function site(
  t: TestContext,
  markup: string,
  files: Record<string, string | Buffer>,
): Promise<Page> {
  const page = await visit(t, "about:blank");
  const all = {
    ...files,
    "post.html": SCRIPT + markup,
    "tilewalk.js": readFileSync("dist/tilewalk.js"),
  };
  await page.route("**/*", (route) => {
    const body = Reflect.get(all, route.request().url().split("/").at(-1) ?? "");
    const contentType = route.request().url().endsWith("html") ? "text/html" : "text/plain";
    return route.fulfill(body ? { body, contentType } : { status: 404 });
  });
  await page.goto("https://blog.example/post.html");
  return page;
}

test("`src` loads the input, keeps the reader's edits, and says when it cannot", async (t) => {
  const files = { "block.txt": BLOCK, "row.txt.gz": gzipSync("@@@@@") };
  const markup = `<tilewalk-peel src="block.txt" k="3" position="end">See the file.</tilewalk-peel>`;
  const widget = new Driver(await site(t, markup, files), "peel");
  await widget.gives({ occupied: 9, removed: 0 });
  await widget.click();
  await widget.gives({ occupied: 8 });
  await widget.page.reload();
  await widget.gives({ occupied: 8 });
  await widget.set("src", "lost.txt");
  await widget.tells(/lost\.txt could not be loaded: the server answered 404/);
  assert.equal(await widget.result(), null);
  await widget.set("src", "row.txt.gz");
  await widget.gives({ occupied: 5 });
  await widget.shows(/After 1 round/);
});

test("embed code is plain ASCII that keeps every character, and shows rows without a script", async (t) => {
  const input = "\t\t⬛\n\t⬛\t\n\n \n  🟥 <b>&amp;\r\n";
  const code = snippet(
    { job: "peel", input, options: { occupied: "⬛" }, position: 0 },
    "../dist/tilewalk.js",
  );
  assert.match(code, /^([ -~]*[!-~][ -~]*(\n|$))+$/);
  const { root } = new Driver(await visit(t, pageOf(code)), "peel");
  assert.equal(await root.evaluate((it: TilewalkElement) => it.input), input);
  assert.equal(await root.getAttribute("occupied"), "⬛");

  const block = snippet({ job: "peel", input: BLOCK, options: {}, position: 0 }, "tilewalk.js");
  const feed = await visit(t, pageOf(block), { javaScriptEnabled: false });
  assert.equal((await feed.locator("body").innerText()).trim(), BLOCK);
});

test("embed code names no address that only its writer can reach", () => {
  for (const host of [
    "localhost:8000",
    "a.localhost",
    "127.1",
    "0.0.0.0",
    "[::1]",
    "[::ffff:127.0.0.1]",
    "192.168.1.5",
    "desk.local",
  ])
    assert.ok(!isPublic(new URL(`http://${host}/`)), host);
  assert.ok(!isPublic(new URL("file:///home/index.html")));
  assert.ok(isPublic(new URL("https://blog.example/play/")));
});

test("a puzzle's picture fills its column, and a hidden source leaves no gap", async (t) => {
  const grid = `${"@".repeat(137)}\n`.repeat(137);
  const markup = `${SCRIPT}<style>body { width: 700px } tilewalk-walk::part(source) { display: none }</style>
    <tilewalk-peel view="picture">${grid}</tilewalk-peel><tilewalk-walk>n</tilewalk-walk>`;
  const page = await visit(t, pageOf(markup));
  const picture = new Driver(page, "peel");
  await eventually(async () => {
    for (const right of [-325, 325]) assert.notEqual(await picture.colorAt(right, 0), "#ffffff");
    assert.equal((await picture.canvas.boundingBox())?.height, 700);
  });
  assert.equal((await new Driver(page, "walk").canvas.boundingBox())?.width, 698);
});
