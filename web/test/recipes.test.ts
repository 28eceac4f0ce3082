// Runs the JavaScript of the manual, in which `value; // 2` is an assertion.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as tilewalk from "tilewalk";

process.chdir("..");

function run(page: string, globals: object = {}): void {
  const blocks = [...readFileSync(page, "utf8").matchAll(/```js\n(.*?)```/gs)];
  assert.ok(blocks.length > 0);
  for (const [, block = ""] of blocks) {
    const body = block
      .replace(/^import (\{.*\}) from "tilewalk";.*/m, "const $1 = tilewalk;")
      .replace(/^(?!const )(\S.*?); +\/\/ (.*)$/gm, "assert.deepEqual($1, $2);");
    const names = { tilewalk, assert, ...globals };
    new Function(...Object.keys(names), body)(...Object.values(names));
  }
}

test("the manual's examples give what they say", () => {
  run("docs/javascript.md");
  run("web/README.md");
});

test("the canvas recipe paints the core black, and each removed cell by its round", () => {
  const painted = new Map<string, string>();
  const context = {
    fillStyle: "",
    fillRect: (x: number, y: number) => painted.set(`${x / 12},${y / 12}`, context.fillStyle),
  };
  const canvas = { width: 0, height: 0, getContext: () => context };
  run("docs/recipes.md", { document: { querySelector: () => canvas } });
  assert.deepEqual([canvas.width, canvas.height, painted.size], [72, 48, 17]);
  assert.deepEqual([painted.get("1,1"), painted.get("5,0")], ["black", "hsl(240 80% 55%)"]);
});
