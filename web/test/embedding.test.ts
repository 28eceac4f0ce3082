// The widgets among other people's markup, styles, scripts and frameworks.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { type Job, peel } from "tilewalk";
import type { TilewalkElement } from "../src/package/elements";
import { ASIDE, BLOCK, CELL, Driver, embed, GLIDER, PHONE, reads, visit } from "./browser";
import { eventually, pageOf, SCRIPT } from "./pages";

const INPUTS: Record<Job, string> = {
  walk: "n,n,se",
  flip: "e\nw\nne",
  peel: BLOCK,
  evolve: GLIDER,
};

const tag = (job: Job, attributes = ""): string =>
  `<tilewalk-${job} ${attributes}>${INPUTS[job]}</tilewalk-${job}>`;

test("a widget has a width wherever it stands, and never more than the page", async (t) => {
  const markup = `${SCRIPT}
    <div style="display: flex"><p>Beside</p>${tag("walk")}</div>
    <div style="display: grid; place-items: center">${tag("flip")}</div>
    <table><tr><td>${tag("peel")}</td></tr></table>
    <div style="float: left">${tag("evolve")}</div>`;
  for (const [options, least, most] of [
    [{}, 700, 900],
    [PHONE, 240, 320],
  ] as const) {
    const page = await visit(t, pageOf(markup), options);
    const widths = await page
      .locator(".widget")
      .evaluateAll((all) => all.map((it) => it.clientWidth));
    assert.equal(widths.filter((width) => width + 2 >= least).length, 4, `${widths}`);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), most);
  }
});

test("rows are parted as the markup shows them, and changed children are read", async (t) => {
  const widget = await embed(t, "peel", "@");
  for (const markup of [
    "@@.<br>@@@<br>",
    "\n  @@.<br>\n  @@@\n",
    "<p>@@.</p><p>@<b>@</b>@</p>",
    "\n  <div>@@.</div>\n  <div>@@@<br></div>\n",
    "<pre><code>@@.\n@@@\n</code></pre>",
  ]) {
    await widget.root.evaluate((it) => it.replaceChildren("@"));
    await widget.holds("@");
    await widget.root.evaluate((it, markup) => Object.assign(it, { innerHTML: markup }).id, markup);
    await widget.holds("@@.\n@@@");
  }
  await (await embed(t, "flip", "e<br>e<br>w")).gives({ paths: 3, black: 1 });
});

test("the page's text styles stay out, and its variables and parts come in", async (t) => {
  const markup = `${SCRIPT}<style>
      body { text-indent: 3em; letter-spacing: 1em; text-transform: uppercase; white-space: pre }
      tilewalk-peel { --tilewalk-occupied: rebeccapurple }
      ::part(facts) { color: rgb(1, 2, 3) }
    </style><body dir="rtl">${tag("peel")}`;
  const widget = new Driver(await visit(t, pageOf(markup)), "peel");
  const style = await widget.root
    .locator("dd")
    .last()
    .evaluate((figure) => {
      const { direction, textIndent, textTransform, whiteSpace, color } = getComputedStyle(figure);
      const { letterSpacing } = getComputedStyle(figure.parentElement ?? figure);
      return [direction, textIndent, letterSpacing, textTransform, whiteSpace, color];
    });
  assert.deepEqual(style, ["ltr", "0px", "normal", "none", "normal", "rgb(1, 2, 3)"]);
  const isColored = (color: string): Promise<void> =>
    eventually(async () => assert.equal(await widget.colorAt(CELL + ASIDE, 0), color));
  await isColored("#663399");
  await widget.root.evaluate((it) =>
    it.style.setProperty("--tilewalk-occupied", "hsl(0 100% 50%)"),
  );
  await isColored("#ff0000");
});

test("of k, min-neighbors and the field, the last that was set holds", async (t) => {
  const widget = await embed(t, "peel", BLOCK, `k="3"`);
  const gives = (minNeighbors: number): Promise<void> =>
    widget.gives(peel(BLOCK, { minNeighbors }));
  await widget.field("Neighbors (k)").fill("4");
  await gives(4);
  await widget.set("k", "3");
  await gives(3);
  await widget.set("min-neighbors", "6");
  await gives(6);
  assert.equal(await widget.field("Neighbors (k)").inputValue(), "6");
});

test("edges, layouts and rules with letters reach the engine", async (t) => {
  const grid = "@@@.\n.@@@\n@@.@\n@@@@";
  const widget = await embed(t, "peel", grid, `lattice="hex" k="4" edges="wrap"`);
  await widget.gives(peel(grid, { lattice: "hex", edges: "wrap" }));
  await widget.root.getByLabel("Edges").selectOption("");
  await widget.field("Neighbors (k)").fill("3");
  await widget.set("layout", "axial");
  await widget.gives(peel(grid, { lattice: "hex", minNeighbors: 3, layout: "axial" }));
  const pattern = await embed(t, "evolve", GLIDER, `rule="b3/s2-i34q:K20*,20"`);
  await pattern.gives({ rule: "B3/S2-i34q:K20*,20" });
});

test("a script sets the position, hears of it, plays and pauses", async (t) => {
  const markup = `${tag("walk")}${tag("flip")}${tag("peel")}${tag("evolve")}<script>
    var heard = [];
    addEventListener("position", (event) => heard.push(event.detail));
    for (const it of document.querySelectorAll("body > :not(script)")) it.position = 1;
    </script>${SCRIPT}`;
  const page = await visit(t, pageOf(markup));
  const captions = { walk: /Step 1/, flip: /Path 1/, peel: /Round 2/, evolve: /After 1 gen/ };
  for (const [job, caption] of Object.entries(captions))
    await new Driver(page, job as Job).shows(caption);
  const walk = new Driver(page, "walk");
  await page.evaluate("heard = []");
  await walk.root.evaluate((it: TilewalkElement) => it.play());
  await walk.shows(/Step 3 of 3/);
  assert.equal(await page.evaluate("heard.at(-1)"), 3);
  await walk.root.evaluate((it: TilewalkElement) => [it.play(), it.pause()]);
  await walk.shows(/Step 0 of 3/);
  await walk.root.getByRole("button", { name: "Play" }).waitFor();
});

test("a picture alone is small, plays by itself, is not edited, and shows its errors", async (t) => {
  const widget = await embed(t, "peel", BLOCK, `view="picture" autoplay`);
  await widget.shows(/After 3 rounds/);
  const box = await widget.root.boundingBox();
  assert.ok(box && box.height < 240, `${box?.height} px`);
  await widget.click();
  await widget.describes(/x 1, y 1/);
  assert.ok(await widget.editor.isHidden());
  await widget.gives({ occupied: 9 });
  await widget.set("k", "9");
  await reads(widget.root.getByRole("alert"), /only 8 neighbors/);

  const calm = await embed(t, "peel", BLOCK, "autoplay", { reducedMotion: "reduce" });
  await calm.root.getByRole("button", { name: "Play" }).waitFor();
  assert.equal(await calm.position(), 0);
});

test("the React example has its types, and keeps its state in step", async (t) => {
  // In the package's own folder, its name leads to what was built.
  copyFileSync("../examples/react.tsx", "build/example.tsx");
  writeFileSync(
    "build/app.tsx",
    `import { StrictMode } from "react";
    import { createRoot } from "react-dom/client";
    import { Warehouse } from "./example";
    // @ts-expect-error
    const wrong = <tilewalk-peel lattice="cubic" />;
    createRoot(document.querySelector("main")!).render(<StrictMode><Warehouse /></StrictMode>);`,
  );
  const flags = "--ignoreConfig --strict --noEmit --skipLibCheck --jsx react-jsx --module preserve";
  execSync(`npx tsc ${flags} build/app.tsx`, { stdio: "inherit" });
  buildSync({
    entryPoints: ["build/app.tsx"],
    outfile: "build/app.js",
    bundle: true,
    jsx: "automatic",
  });

  const page = await visit(t, pageOf(`<main></main><script src="app.js"></script>`));
  const [widget, caption] = [new Driver(page, "peel"), page.locator("figcaption")];
  await widget.shows(/Round 2 removes 4 of 5/);
  await widget.press("Step forward");
  await reads(caption, /2 of 3 rounds done/);
  await page.getByText("Rewind").click();
  await widget.shows(/Round 1 removes/);
  await widget.click();
  await reads(caption, /0 of 2 rounds done/);
  await widget.press("Undo");
  await widget.holds(`${BLOCK}\n`);
});

test("breaks and tables keep their empty rows and columns", async (t) => {
  const rows = await embed(t, "evolve", "O<br><br>.O<br>", `generations="0"`);
  await rows.gives({ bounds: { x: 0, y: 0, width: 2, height: 3 } });
  const [blank, middle] = ["<tr><td><td><td>", "<tr><td><td>x<td>"];
  const table = await embed(
    t,
    "evolve",
    `<table>${blank}${middle}${blank}${blank}</table>`,
    `edges="wrap"`,
  );
  await table.gives({ rule: "B3/S23:T3,4" });
});
