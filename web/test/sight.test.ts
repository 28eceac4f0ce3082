// What a reader needs is in sight, on any screen, and can be used without seeing it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { isJob, PROFILES } from "../src/widgets/jobs";
import { BLOCK, Driver, embed, PHONE, visit } from "./browser";
import { eventually, PLAYGROUND } from "./pages";

const JOBS = Object.keys(PROFILES).filter(isJob);

async function openPlayground(page: Page): Promise<void> {
  for (const job of JOBS) await new Driver(page, job).shows(/./);
}

/** The rectangles of the controls that are shown, each with its name. */
function controlsOf(root: Locator): Promise<(DOMRect & { name: string })[]> {
  return root
    .locator("button:visible, input:visible, select:visible, nav a:visible")
    .evaluateAll((all) =>
      all.map((it) => ({
        ...it.getBoundingClientRect().toJSON(),
        name: it.outerHTML.slice(0, 80),
      })),
    );
}

test("on a laptop, a section fits the screen with its error and all its controls", async (t) => {
  const viewport = { width: 1366, height: 650 };
  const page = await visit(t, PLAYGROUND, { viewport, reducedMotion: "reduce" });
  await openPlayground(page);
  for (const job of JOBS) {
    const widget = new Driver(page, job);
    await widget.editor.fill("x = 1\n?");
    await widget.tells(/Line/);
    await page.locator(`nav [href="#${job}"]`).click();
    const box = await widget.root.boundingBox();
    assert.ok(
      box && box.y + box.height <= viewport.height,
      `${job} ends at ${JSON.stringify(box)}`,
    );
  }
});

test("on a phone, picture and editor each fit the screen, and all that is pressed has 44 px", async (t) => {
  const page = await visit(t, PLAYGROUND, PHONE);
  await openPlayground(page);
  for (const job of JOBS) {
    const widget = new Driver(page, job);
    const heightOf = async (part: Locator) => (await part.boundingBox())?.height ?? Number.NaN;
    const source = await heightOf(widget.root.locator(".source"));
    const picture = (await heightOf(widget.root)) - source;
    assert.ok(picture <= 500 && source <= 340, `${job} has ${picture} and ${source} px`);
    assert.ok((await heightOf(widget.editor)) >= 8 * 19);
    if (job === "peel") await widget.press("More options");
    if (job === "evolve") await widget.press("Copy or download");
  }
  for (const { name, width, height, left, right } of await controlsOf(page.locator("body")))
    assert.ok(width >= 44 && height >= 44 && left >= 0 && right <= 320, name);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320);
});

test("no field cuts off its first choice", async (t) => {
  const widget = await embed(t, "peel", BLOCK);
  for (const width of [320, 660, 700, 900]) {
    await widget.page.setViewportSize({ width, height: 800 });
    const spare = await widget.root.getByLabel("Lattice").evaluate((field: HTMLSelectElement) => {
      const twin = field.cloneNode() as HTMLSelectElement;
      twin.append(new Option(field.selectedOptions[0]?.text));
      twin.style.cssText = "position: absolute; width: auto";
      field.after(twin);
      const spare = field.offsetWidth - twin.offsetWidth;
      twin.remove();
      return spare;
    });
    assert.ok(spare >= 0, `${-spare} px are missing at ${width}`);
  }
});

test("an error's link scrolls to its place, however long the text", async (t) => {
  const widget = await embed(t, "flip", "e");
  for (const lines of [500, 50_000]) {
    await widget.paste(`${"e\n".repeat(lines)}${"w".repeat(300)}?\n${"e\n".repeat(500)}`);
    await widget.press(`Line ${lines + 1}, column 301`);
    const { selected, row, scrollTop, scrollLeft, height } = await widget.editor.evaluate(
      ({ value, selectionStart, scrollTop, scrollLeft, clientHeight }: HTMLTextAreaElement) => {
        const row = value.slice(0, selectionStart).split("\n").length;
        return {
          selected: value[selectionStart],
          row,
          scrollTop,
          scrollLeft,
          height: clientHeight,
        };
      },
    );
    assert.equal(selected, "?");
    assert.ok(scrollTop < row * 19 && row * 19 < scrollTop + height && scrollLeft > 1500);
  }
});

test("an error leads to the field that it advises, and notes stand by the editor", async (t) => {
  const widget = await embed(t, "peel", BLOCK);
  await widget.paste("abc\nbca\ncab");
  await widget.press("Occupied symbols");
  await widget.page.keyboard.type("ab");
  await widget.gives({ occupied: 6 });
  await widget.page.keyboard.press("Control+a");
  await widget.page.keyboard.type("z");
  await widget.gives({ occupied: 0 });
  await eventually(async () => assert.match(await widget.root.locator(".notes").innerText(), /z/));
});

test("flip marks the line that it draws, and walk jumps to its furthest point", async (t) => {
  const flip = await embed(t, "flip", `e\n\n${"w\n".repeat(100)}`, `position="2"`);
  const markedLine = (): Promise<number> =>
    flip.editor.evaluate((area) => {
      const { offsetTop } = area.previousElementSibling as HTMLElement;
      const isInSight = offsetTop >= 0 && offsetTop < area.clientHeight;
      return isInSight ? Math.round((offsetTop + area.scrollTop - 6) / 19) + 1 : 0;
    });
  assert.equal(await markedLine(), 3);
  await flip.set("position", "80");
  await eventually(async () => assert.equal(await markedLine(), 81));

  const walk = await embed(t, "walk", "n,n,n,s,s");
  await walk.press("Go to the furthest point");
  await walk.shows(/Step 3 of 5: 3 from/);
});

test("axe finds nothing wrong with the playground, in either theme", async (t) => {
  const page = await visit(t, PLAYGROUND, { reducedMotion: "reduce" });
  await openPlayground(page);
  const peel = new Driver(page, "peel");
  await peel.press("More options");
  await new Driver(page, "walk").editor.fill("n,?");
  await new Driver(page, "walk").tells(/Line 1/);
  await peel.press("Copy or download");
  await page.locator("#census").getByLabel("Soups").fill("3");
  await page.getByRole("button", { name: "Start", exact: true }).click();
  await page.locator(".gallery").scrollIntoViewIfNeeded();
  await page.getByText("block").waitFor();
  await page.evaluate(readFileSync("node_modules/axe-core/axe.min.js", "utf8"));
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    await peel.root.locator(`[data-theme=${colorScheme}]`).waitFor();
    const violations = await page.evaluate(`axe.run().then(({ violations }) =>
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => id + ": " + html)))`);
    assert.deepEqual(violations, []);
  }
});
