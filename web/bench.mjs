// Times the package for `cargo xtask bench`: bench.mjs JOB COUNT FILE...
// Like the native worker, it prints the CPU seconds per file, then the answers summed over the files.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** @type {typeof import("./src/package/node")} */
const { walk, flip, peel, evolve } = createRequire(import.meta.url)("./dist/node.cjs");
const [job = "", countText, ...files] = process.argv.slice(2);
const texts = files.map((file) => readFileSync(file));

/** @type {(result: { accessible: number, removed: number }) => number[]} */
const peeled = ({ accessible, removed }) => [accessible, removed];

/** @type {Record<string, (text: Uint8Array, count: number) => number[]>} */
const jobs = {
  walk(text) {
    const { distance, furthest } = walk(text);
    return [distance, furthest];
  },
  flip: (text, days) => [flip(text, { days }).black],
  peel: (text) => peeled(peel(text)),
  core: (text, minNeighbors) => peeled(peel(text, { lattice: "von-neumann", minNeighbors })),
  evolve: (text, generations) => [evolve(text, { generations, engine: "chunks" }).population],
};

/** @type {(count: number) => { seconds: number, sums: number[] }} */
function medianRun(count) {
  const solve = jobs[job];
  if (!solve) throw new Error(`no job is called ${job}`);
  const run = () => texts.map((text) => solve(text, count));
  // Node compiles the engine fully only once it has run, on threads whose time would count too.
  const sums = run().reduce((a, b) => a.map((sum, index) => sum + (b[index] ?? 0)));
  const times = Array.from({ length: 3 }, () => {
    const start = process.cpuUsage();
    run();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1e6;
  });
  return { seconds: times.sort((a, b) => a - b)[1] ?? 0, sums };
}

const loading = job === "evolve" ? medianRun(0).seconds : 0;
const { seconds, sums } = medianRun(Number(countText));
console.log((seconds - loading) / files.length, ...sums);
