// The package as users get it: packed, then installed in an empty folder.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { runInNewContext } from "node:vm";
import { buildSync } from "esbuild";

const folder = mkdtempSync(join(tmpdir(), "tilewalk-"));

function run(command: string, files: Record<string, string> = {}): string {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return execSync(command, { cwd: folder, encoding: "utf8" }).trim();
}

before(() => {
  const tarball = run(`npm pack --silent "${resolve(".")}"`);
  run(`npm install --offline --no-audit --no-fund ./${tarball}`, { "package.json": "{}" });
  copyFileSync("../examples/tiles.txt", join(folder, "tiles.txt"));
});
after(() => rmSync(folder, { recursive: true }));

test("import and require give Numbers with no set-up", () => {
  const use = `console.log(JSON.stringify([blackTiles("tiles.txt"), blackTiles("tiles.txt", 100)]));`;
  const files = {
    "use.mjs": `import { blackTiles } from "tilewalk"; ${use}`,
    "use.cjs": `const { blackTiles } = require("tilewalk"); ${use}`,
  };
  for (const name of Object.keys(files)) assert.equal(run(`node ${name}`, files), "[10,2208]");
});

test("a server can import the widgets", () => {
  const files = { "render.mjs": `import "tilewalk/widgets"; console.log("rendered");` };
  assert.equal(run("node render.mjs", files), "rendered");
});

test("a bundler makes a script that needs nothing of Node", () => {
  const contents = `import { peel } from "tilewalk"; globalThis.removed = peel("@@\\n@@").removed;`;
  const bundle = buildSync({ stdin: { contents, resolveDir: folder }, bundle: true, write: false });
  const page = { TextEncoder, TextDecoder, removed: 0 };
  runInNewContext(bundle.outputFiles[0]?.text ?? "", page);
  assert.equal(page.removed, 4);

  const stdin = { contents: `import "tilewalk/widgets";`, resolveDir: folder };
  const widgets = buildSync({ stdin, bundle: true, write: false });
  assert.match(widgets.outputFiles[0]?.text ?? "", /customElements\.define/);
});

test("the types accept right use and reject wrong use", () => {
  const use = `
    import { blackTiles, peel, type Peel, Universe } from "tilewalk";
    import "tilewalk/widgets";
    export const shown: Peel | null = document.createElement("tilewalk-peel").result;
    export const count: number = blackTiles("tiles.txt", 100);
    export const result: Peel = peel(new Uint8Array(), { lattice: "hex", minNeighbors: 3 });
    export const rounds: Uint32Array = peel([[1, 0]], { cells: true }).roundMap;
    export const cells: Float64Array = new Universe(["@@"], { edges: "wrap" }).cells();
    // @ts-expect-error
    peel("@").roundMap;
    // @ts-expect-error
    peel("@", { lattice: "cubic" });`;
  const tsc = `"${resolve("node_modules/.bin/tsc")}" --strict --noEmit --module nodenext`;
  assert.equal(run(`${tsc} use.mts use.cts`, { "use.mts": use, "use.cts": use }), "");
  assert.equal(run(`${tsc} --lib es2020,dom use.mts`), "");
});

test("the types for a bundler have only what a browser gets", () => {
  const files = {
    "page.mts": `
      import * as tilewalk from "tilewalk";
      export const removed: number = tilewalk.peel("@").removed;
      // @ts-expect-error
      tilewalk.blackTiles;`,
    "tool.mts": `export { blackTiles } from "tilewalk";`,
  };
  const tsc = `"${resolve("node_modules/.bin/tsc")}" --strict --noEmit --module preserve`;
  assert.equal(run(`${tsc} page.mts`, files), "");
  assert.equal(run(`${tsc} --customConditions node tool.mts`), "");
});
