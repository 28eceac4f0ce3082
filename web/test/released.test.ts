// What earlier releases promised: their package, their elements, their links and stored work.
// The folders in `released` are never edited: if a test here fails, the product is at fault.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Locator } from "playwright-core";
import type { TilewalkElement } from "../src/package/elements";
import type { Job } from "../src/package/types";
import { Driver, visit } from "./browser";
import { eventually, PLAYGROUND, pageOf } from "./pages";
import { program } from "./released/0.1.0/package";

const RELEASE = "test/released/0.1.0";

/** The properties of a widget, or some of them. Its result may have gained keys. */
interface Shown {
  input?: string;
  position?: number;
  result: object;
}

function shows(widget: Locator, old: Shown): Promise<void> {
  return eventually(async () => {
    const now = await widget.evaluate(({ input, position, result }: TilewalkElement) => {
      return { input, position, result };
    });
    assert.deepEqual(now, { ...now, ...old, result: { ...now.result, ...old.result } });
  });
}

test("a program for the package of 0.1.0 still runs", program);

test("a page for the elements of 0.1.0 still works", async (t) => {
  const page = await visit(t, pathToFileURL(`${RELEASE}/elements.html`).href);
  const widget = (id: string): Locator => page.locator(`#${id}`).first();
  const expected: Record<string, Shown> = {
    walk: { position: 2, result: { steps: 3, distance: 2, end: { q: 1, r: 1 } } },
    flip: { position: 3, result: { paths: 2, tiles: 2, days: 1, black: 4 } },
    peel: { result: { occupied: 10, remaining: 7 } },
    short: { position: 0, result: { removals: [4, 4] } },
    evolve: { position: 0, result: { rule: "B36/S23", generation: 8, population: 5 } },
  };
  for (const [id, shown] of Object.entries(expected)) {
    await widget(id).scrollIntoViewIfNeeded();
    await shows(widget(id), shown);
  }

  await widget("walk").scrollIntoViewIfNeeded();
  await widget("walk").evaluate((walk: TilewalkElement) => {
    walk.setAttribute("orientation", "flat");
    walk.input = "n,n,n";
    walk.setAttribute("position", "1");
  });
  await shows(widget("walk"), { input: "n,n,n", position: 1, result: { distance: 3 } });
  await widget("walk").locator("textarea").press("End");
  await widget("walk").locator("textarea").pressSequentially(",s");
  await eventually(async () => {
    const heard = ["walk edited", ...Object.keys(expected).map((id) => `${id} result`)];
    assert.equal(await page.locator("body").getAttribute("data-heard"), heard.sort().join());
  });
});

test("the share links of 0.1.0 open whole, with the same results", async (t) => {
  const links: { job: string; fragment: string; shown: Shown }[] = JSON.parse(
    readFileSync(`${RELEASE}/links.json`, "utf8"),
  );
  for (const { job, fragment, shown } of links) {
    const page = await visit(t, PLAYGROUND + fragment, { reducedMotion: "reduce" });
    await shows(page.locator(`tilewalk-${job}`).first(), shown);
    await page.close();
  }
});

test("the work that the playground of 0.2.0 stored opens whole, and can be undone", async (t) => {
  const work: {
    storage: Record<string, string>;
    shown: Record<Job, { now: Shown; before: string }>;
  } = JSON.parse(readFileSync("test/released/0.2.0/stored-work.json", "utf8"));
  const page = await visit(t, pageOf(""), { reducedMotion: "reduce" });
  await page.evaluate((storage) => void Object.assign(localStorage, storage), work.storage);
  await page.goto(PLAYGROUND);
  for (const [job, { now, before }] of Object.entries(work.shown)) {
    const widget = new Driver(page, job as Job);
    await widget.root.scrollIntoViewIfNeeded();
    await shows(widget.root, now);
    assert.equal(await widget.root.getAttribute("theme"), "dark");
    await widget.press("Undo");
    await widget.holds(before);
  }
});
