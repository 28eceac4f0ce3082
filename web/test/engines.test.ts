// A short tour in Firefox and in WebKit, Safari's engine, of pages that are files.

import assert from "node:assert/strict";
import { test } from "node:test";
import { evolve, flip, peel, walk } from "tilewalk";
import { eventually, PLAYGROUND, PUZZLES, pageOf, SCRIPT } from "./pages";
import { firefox, type Remote, webkit } from "./remote";

const BLOCK = "@@@\n@@@\n@@@";
const MARKUP = `${SCRIPT}
  <div style="display: flex"><tilewalk-peel>@@@<br>@@@<br>@@@</tilewalk-peel></div>
  <tilewalk-walk>n,n,se</tilewalk-walk>
  <tilewalk-flip days="3">e\nse</tilewalk-flip>
  <tilewalk-evolve generations="8">bo$2bo$3o!</tilewalk-evolve>`;

const element = (job: string): string => `document.querySelector("tilewalk-${job}")`;
const inside = (job: string, selector: string): string =>
  `${element(job)}.shadowRoot.querySelector('${selector}')`;

async function tour(browser: Remote): Promise<void> {
  const becomes = (expression: string, expected: unknown): Promise<void> =>
    eventually(async () => assert.deepEqual(await browser.evaluate(expression), expected));
  const reads = (node: string, words: RegExp): Promise<void> =>
    eventually(async () => assert.match(`${await browser.evaluate(`${node}.textContent`)}`, words));
  const click = async (node: string): Promise<void> => {
    await browser.evaluate(`${node}.scrollIntoView({ block: "center", behavior: "instant" })`);
    const box = await browser.evaluate(`${node}.getBoundingClientRect().toJSON()`);
    const { x, y, width, height } = Object(box);
    await browser.click(x + width / 2, y + height / 2);
  };

  const page = pageOf(MARKUP);
  await browser.open(page);
  await becomes(`${element("walk")}.result`, walk("n,n,se"));
  await becomes(`${element("flip")}.result`, flip("e\nse", { days: 3 }));
  await becomes(`${element("peel")}.result`, peel(BLOCK));
  await becomes(`${element("evolve")}.result`, evolve("bo$2bo$3o!", { generations: 8 }));
  await reads(inside("evolve", ".identity"), /xq4_153/);

  const canvas = inside("peel", "canvas");
  const middle = `${canvas}.width / 2, ${canvas}.height / 2, 1, 1`;
  await becomes(`[...${canvas}.getContext("2d").getImageData(${middle}).data]`, [27, 42, 71, 255]);
  await click(canvas);
  await becomes(`${element("peel")}.input`, "@@@\n@.@\n@@@");
  await browser.open(page);
  await becomes(`${element("peel")}.result.occupied`, 8);
  await click(inside("peel", ".undo"));
  await becomes(`${element("peel")}.input`, BLOCK);

  await browser.evaluate(`(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["ne,ne"], "path.txt"));
    const drop = Object.assign(new Event("drop", { bubbles: true }), { dataTransfer });
    ${inside("walk", "canvas")}.dispatchEvent(drop);
  })()`);
  await becomes(`${element("walk")}.input`, "ne,ne");

  await browser.open(
    pageOf(`${PUZZLES}<tilewalk-peel view="cells" labels="neighbors">${BLOCK}</tilewalk-peel>`),
  );
  await reads(inside("peel", ".legend"), /numbers count neighbors/);
  await click(canvas);
  await becomes(`${element("peel")}.result.occupied`, 8);

  await browser.open(PLAYGROUND);
  await becomes(`${element("walk")}.result.steps`, 90);
  await click(`document.querySelector("#walk .sharing > button")`);
  await reads(`document.querySelector("#walk .copied")`, /Link copied/);
  const link = await browser.evaluate(`document.querySelector("#walk .copied > textarea").value`);
  await click(`document.querySelector("#walk .examples > :nth-child(2)")`);
  await becomes(`${element("walk")}.result.steps`, 4);
  await browser.open(`${link}`);
  await becomes(`${element("walk")}.result.steps`, 90);

  await browser.evaluate(`document.querySelectorAll("#census input")[1].value = "20"`);
  await click(`document.querySelector("#census button")`);
  await reads(`document.querySelector("#census")`, /from 20 C1 soups.*block/s);
}

for (const [name, variable, start] of [
  ["Firefox", "FIREFOX", firefox],
  ["WebKit", "WEBKIT_DRIVER", webkit],
] as const) {
  const program = process.env[variable];
  const missing = `${variable} does not name a program, as it does under \`cargo xtask test\``;
  test(`the widgets work in ${name}`, {
    skip: !program && !process.env.CI && missing,
  }, async () => {
    assert.ok(program, missing);
    const browser = await start(program);
    await tour(browser).finally(() => browser.close());
  });
}
