// Bundles src, and the engines that `cargo xtask web` put in build, into dist.

import {
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { build } from "esbuild";
import { compress } from "lzma1";
import { shrink } from "./shrink.mjs";

/** @type {import("esbuild").BuildOptions} */
const common = {
  bundle: true,
  target: "es2022",
  loader: { ".wasm": "binary", ".lzma": "binary", ".rle": "text" },
  logLevel: "warning",
};

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
for (const name of readdirSync("..").filter((name) => name.startsWith("LICENSE-"))) {
  copyFileSync(`../${name}`, `dist/${name}`);
}

// One CommonJS file serves `import` and `require`, so a program never holds two engines.
await build({
  ...common,
  entryPoints: ["src/package/node.ts"],
  outfile: "dist/node.cjs",
  platform: "node",
});
await build({
  ...common,
  entryPoints: ["src/package/browser.ts"],
  outfile: "dist/browser.mjs",
  format: "esm",
});

/**
 * The bundle of an entry point, as a string literal.
 * @param {string} entry
 * @param {Record<string, string>} alias
 */
async function bundleText(entry, alias = {}) {
  const bundle = await build({
    ...common,
    entryPoints: [entry],
    alias,
    minify: true,
    write: false,
  });
  return JSON.stringify(bundle.outputFiles[0]?.text);
}

/** @param {string} path */
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/**
 * Bundles a classic script that has its worker and its engine inside it.
 * @param {{ edition: string, entry: string, worker: string, engine: string, outfile: string }} parts
 */
async function buildScript({ edition, entry, worker, engine, outfile }) {
  // Base64 hides the engine's patterns from a server's gzip, so it is packed before it is encoded.
  const packed = `${engine}/capped.wasm.lzma`;
  if (modified(packed) < modified(`${engine}/capped.wasm`)) {
    const module = readFileSync(`${engine}/capped.wasm`);
    writeFileSync(packed, compress(edition === "playground" ? module : shrink(module), 9));
  }
  const alias = { "#engine": `${engine}/engine.js`, "#packed-engine": packed };
  const define = {
    EDITION: JSON.stringify(edition),
    WORKER_SCRIPT: await bundleText(worker, alias),
    WIDGET_STYLE: await bundleText("src/widgets/style/index.css"),
  };
  await build({ ...common, entryPoints: [entry], outfile, minify: true, define });
}

await buildScript({
  edition: "puzzles",
  entry: "src/widgets/index.ts",
  worker: "src/worker/puzzles.ts",
  engine: "./build/puzzles",
  outfile: "dist/tilewalk-puzzles.js",
});
await buildScript({
  edition: "widgets",
  entry: "src/widgets/index.ts",
  worker: "src/worker/worker.ts",
  engine: "./build/widgets",
  outfile: "dist/tilewalk.js",
});
await buildScript({
  edition: "playground",
  entry: "src/playground/main.ts",
  worker: "src/playground/worker.ts",
  engine: "./build/engine",
  outfile: "dist/playground.js",
});
await build({ ...common, entryPoints: ["src/playground/playground.css"], outdir: "dist" });
copyFileSync("src/playground/index.html", "dist/index.html");
