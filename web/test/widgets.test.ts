// The widgets on a writer's own page: one script tag, no server.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { evolve, flip, peel, walk } from "tilewalk";
import { ASIDE, BLOCK, CELL, Driver, ENDLESS, embed, GLIDER, reads, visit } from "./browser";
import { eventually, pageOf, SCRIPT } from "./pages";

for (const [script, most] of Object.entries({ "tilewalk.js": 400, "tilewalk-puzzles.js": 170 })) {
  test(`${script} is under ${most} kB gzipped`, () => {
    const size = gzipSync(readFileSync(`dist/${script}`)).length;
    assert.ok(size < most * 1000, `${size} bytes`);
  });
}

test("several share a page, and their events carry the package's results", async (t) => {
  const markup = `${SCRIPT}${SCRIPT}
    <script>var heard = {}; addEventListener("result", (e) => heard[e.target.localName] = e.target.result)</script>
    <tilewalk-walk orientation="pointy">e,e,nw</tilewalk-walk>
    <tilewalk-flip days="3">
      e
      se
    </tilewalk-flip>
    <tilewalk-peel lattice="hex" k="3">${BLOCK}</tilewalk-peel>
    <tilewalk-evolve generations="8">${GLIDER}</tilewalk-evolve>`;
  const page = await visit(t, pageOf(markup));
  await eventually(async () =>
    assert.deepEqual(await page.evaluate("heard"), {
      "tilewalk-walk": walk("e,e,nw", { orientation: "pointy" }),
      "tilewalk-flip": flip("e\nse", { days: 3 }),
      "tilewalk-peel": peel(BLOCK, { lattice: "hex", minNeighbors: 3 }),
      "tilewalk-evolve": evolve(GLIDER, { generations: 8 }),
    }),
  );
  assert.equal(await new Driver(page, "flip").editor.inputValue(), "e\nse");
});

test("walk follows typing, and an error keeps the last good picture", async (t) => {
  const widget = await embed(t, "walk", "n");
  await widget.editor.press("End");
  await widget.editor.pressSequentially(",n");
  await widget.shows(/Step 2 of 2: 2 from/);
  await widget.press("Fit to view");
  await widget.draws("end", 0, -CELL);

  await widget.editor.fill("n,n\ns,<b>");
  await reads(widget.root.getByRole("alert"), /Line 2, column 3.*<b>/s);
  assert.equal(await widget.result(), null);
  await widget.draws("end", 0, -CELL);
  await widget.editor.fill("n,n,s");
  await widget.gives({ distance: 1, furthest: 2 });
  await reads(widget.root.getByRole("alert"), /^$/);
});

test("peel marks, steps, plays, maps, describes and toggles", async (t) => {
  const widget = await embed(t, "peel", BLOCK, "", { deviceScaleFactor: 2 });
  const ratio = (canvas: HTMLCanvasElement): number => canvas.width / canvas.clientWidth;
  assert.equal(await widget.canvas.evaluate(ratio), 2);
  await widget.draws("accessible", CELL + ASIDE, CELL);
  await widget.draws("occupied", CELL + ASIDE, 0);
  await widget.page.mouse.move(...(await widget.spot(CELL, 0)));
  await reads(
    widget.root.locator(".tip"),
    /x 2, y 1: 5 neighbors, not fewer than 4: removed in round 2/,
  );
  assert.equal(await widget.root.locator("polygon.taken").count(), 5);

  await widget.press("Step forward");
  await widget.draws("accessible", CELL + ASIDE, 0);
  await widget.press("Step back");
  await widget.shows(/Round 1 removes 4 of 9/);
  await widget.press("Play");
  await widget.shows(/After 3 rounds: 0 left/);
  await widget.draws("round 3", ASIDE, 0);

  await widget.page.mouse.click(...(await widget.spot(CELL, -CELL)));
  await widget.gives({ occupied: 8 });
  assert.equal(await widget.editor.inputValue(), "@@.\n@@@\n@@@");
  await widget.root.getByLabel("Lattice").selectOption("hex");
  await widget.root.getByLabel("Neighbors (k)").fill("2");
  await widget.gives(peel("@@.\n@@@\n@@@", { lattice: "hex", minNeighbors: 2 }));
  await widget.root.getByLabel("Neighbors (k)").fill("7");
  await reads(widget.root.getByRole("alert"), /only 6 neighbors/);
});

test("flip traces each path, runs the days, and flips a clicked tile", async (t) => {
  const widget = await embed(t, "flip", "e\nw", `days="1"`);
  await widget.shows(/Day 1 of 1: 1 black/);
  await widget.root.getByRole("slider").fill("1");
  await widget.shows(/Path 1 of 2: 1 black/);
  await widget.draws("flipped tile", CELL, 0);
  await widget.page.mouse.click(...(await widget.spot(2 * CELL, 0)));
  await widget.shows(/Path 3 of 3: 3 black/);
  assert.equal(await widget.editor.inputValue(), "e\nw\nee\n");
});

test("evolve takes a rule, winds both ways, and draws", async (t) => {
  const widget = await embed(t, "evolve", "b2o$2o$bo!", `generations="400"`);
  for (const generations of [400, 399, 150, 151, 149, 3]) {
    await widget.root.getByRole("slider").fill(`${generations}`);
    const { population } = evolve("b2o$2o$bo!", { generations });
    await widget.shows(new RegExp(`After ${generations} generations: ${population} cells`));
  }
  await widget.press("Clear");
  await widget.root.getByLabel("Rule").fill("b/s0123456h");
  await widget.gives({ rule: "B/S0123456H", population: 0 });
  await widget.press("Fit to view");
  await widget.draws("occupied", 0, 0, false);
  await eventually(async () => {
    await widget.page.mouse.move(...(await widget.spot()));
    assert.equal(await widget.root.locator("polygon.free").count(), 6);
  });
  await widget.press("Draw by dragging");
  await widget.drag([0, 0], [120, 0]);
  for (const right of [0, 60, 120]) await widget.draws("occupied", right, 3);
  assert.match(await widget.editor.inputValue(), /^\d+o!$/m);
});

test("the mouse, the keyboard and two fingers pan and zoom", async (t) => {
  const widget = await embed(t, "peel", "@", `k="0"`, { hasTouch: true });
  const isAt = (right: number): Promise<void> => widget.draws("remaining", right, 0);
  await widget.drag([0, 0], [100, 0]);
  await isAt(100 + ASIDE);
  await widget.canvas.press("ArrowLeft");
  await isAt(148 + ASIDE);
  await widget.canvas.press("0");
  await isAt(ASIDE);
  await widget.page.mouse.move(...(await widget.spot()));
  await widget.page.mouse.wheel(0, -100);
  await isAt(CELL / 2 + 3);

  const touch = await widget.page.context().newCDPSession(widget.page);
  const [x, y] = await widget.spot();
  const fingers = (gap: number): { x: number; y: number }[] =>
    [-gap, gap].map((it) => ({ x: x + it, y }));
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(80) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await isAt(CELL + 5);
  await widget.gives({ occupied: 1 });
  await widget.canvas.press("Enter");
  await widget.gives({ occupied: 0 });
});

test("files are opened and dropped in any encoding", async (t) => {
  const widget = await embed(t, "evolve", "o!");
  const choose = (buffer: Buffer): Promise<void> =>
    widget.root.locator("[type=file]").setInputFiles({ name: "a", mimeType: "text/plain", buffer });
  await choose(gzipSync(GLIDER));
  await widget.gives({ population: 5 });
  assert.equal(await widget.editor.inputValue(), GLIDER);

  for (const [file, message] of [
    [gzipSync(Buffer.alloc(17 << 20, "o")), /limit of 16 MiB/],
    [gzipSync(GLIDER).subarray(0, -4), /gzip stream is damaged/],
    [gzipSync(Buffer.alloc(200 << 20, "o")), /limit of 16 MiB/],
  ] as const) {
    await choose(file);
    await reads(widget.root.getByRole("alert"), message);
    assert.equal(await widget.editor.inputValue(), GLIDER);
  }

  await choose(Buffer.from("P4\n8 2\n\xf0\x81", "latin1"));
  await widget.page.waitForFunction(
    (editor) => (editor as HTMLTextAreaElement).value === "@@@@....\n@......@\n",
    await widget.editor.elementHandle(),
  );

  const dataTransfer = await widget.page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "block.cells"));
      return transfer;
    },
    [...Buffer.from("\uFEFF!Name: Block\r\nOO\r\nOO\r\n", "utf16le")],
  );
  await widget.canvas.dispatchEvent("drop", { dataTransfer });
  await widget.gives({ population: 4 });
});

test("endless work can be stopped or typed over, and endless growth is refused", async (t) => {
  const widget = await embed(t, "evolve", ENDLESS, `generations="4"`);
  const generations = widget.root.getByLabel("Generations");
  await generations.fill("99999999999999");
  await widget.press("Stop");
  await reads(widget.root.getByRole("alert"), /Stopped/);
  assert.equal(await widget.result(), null);
  await widget.press("Step forward");
  await widget.shows(/After 1 generation:/);

  await widget.press("Run again");
  await widget.root.getByText("Working…").waitFor();
  await generations.fill("8");
  await widget.gives({ generation: 8 });
  await widget.editor.fill("999999999o!");
  await reads(widget.root.getByRole("alert"), /memory limit of 192 MiB/);
});

test("the theme follows the reader unless the writer sets it", async (t) => {
  const widget = await embed(t, "peel", "@");
  const paperIs = (color: string): Promise<void> =>
    eventually(async () => assert.equal(await widget.colorAt(100, 0), color));
  await paperIs("#ffffff");
  await widget.page.emulateMedia({ colorScheme: "dark" });
  await paperIs("#0f1520");
  await widget.root.evaluate((element) => element.setAttribute("theme", "light"));
  await paperIs("#ffffff");
});

test("a paste too long to lay out is used whole", async (t) => {
  const widget = await embed(t, "walk", "s,");
  await widget.editor.evaluate((area) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "n,".repeat(500_000));
    area.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await widget.gives({ steps: 500_001, distance: 499_999 });
  await reads(widget.root.locator(".note"), /All 1,000,002 characters/);
  await widget.paste("n,n");
  await widget.gives({ steps: 2 });
  await widget.press("Clear");
  await widget.editor.fill("ne");
  await widget.gives({ steps: 1 });
});

test("typing, clicks and pastes are undone and redone in their order", async (t) => {
  const widget = await embed(t, "flip", "e");
  await widget.paste("w\n");
  await widget.editor.press("e");
  await widget.shows(/Path 2 of 2/);
  await widget.canvas.press("Enter");
  await widget.gives({ paths: 3 });
  await widget.canvas.press("Control+z");
  await widget.gives({ paths: 2 });
  for (const text of ["w\n", "e", "e"]) {
    await widget.editor.press("Control+z");
    await widget.holds(text);
  }
  await widget.editor.press("Control+Shift+z");
  await widget.holds("w\n");
});

test("a pasted input is shown whole, and a cleared pattern keeps its rule", async (t) => {
  const widget = await embed(t, "evolve", "x = 1, y = 1, rule = B/S0H\no!");
  await widget.drag([0, 0], [150, 0]);
  await widget.paste("#CXRLE Pos=900,900\nx = 1, y = 1, rule = B/S01H\no!");
  await widget.gives({ rule: "B/S01H" });
  await widget.draws("occupied", 0, 0);
  await widget.press("Clear");
  await widget.gives({ rule: "B/S01H", population: 0 });
});
