// Compiles the tests and runs them on what is in dist. Arguments choose files of this folder,
// and flags such as --test-name-pattern=WORDS go to Node.

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

const args = process.argv.slice(2);
const chosen = args.filter((arg) => !arg.startsWith("--"));
const passed = args.filter((arg) => arg.startsWith("--"));
const all = readdirSync("test").filter((file) => file.endsWith(".test.ts"));
const names = (chosen.length > 0 ? chosen : all).map((file) => basename(file, ".ts"));

await build({
  entryPoints: names.map((name) => `test/${name}.ts`),
  outdir: "build/test",
  outExtension: { ".js": ".mjs" },
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  loader: { ".rle": "text" },
  sourcemap: "inline",
});

const files = names.map((name) => `build/test/${name}.mjs`);
const flags = ["--enable-source-maps", "--test", "--test-reporter=spec", ...passed];
process.exitCode =
  spawnSync(process.execPath, [...flags, ...files], { stdio: "inherit" }).status ?? 1;
