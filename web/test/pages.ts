// The pages that browser tests open, and waiting for what they show.

import { rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { after } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";

/** Only a failure waits this long. A busy machine must not cause one. */
export const TEST_TIMEOUT = Number(process.env.TEST_TIMEOUT ?? 60_000);

export const PLAYGROUND = pathToFileURL(resolve("dist/index.html")).href;
export const SCRIPT = `<script src="../dist/tilewalk.js"></script>`;
export const PUZZLES = `<script src="../dist/tilewalk-puzzles.js"></script>`;

const HEAD = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Test</title>
  <meta name="viewport" content="width=device-width, initial-scale=1">`;

const pages: string[] = [];
after(() => {
  for (const path of pages) rmSync(path);
});

/** The address of a new file with this markup, which may include `SCRIPT`. */
export function pageOf(markup: string): string {
  const path = resolve(`build/page-${process.pid}-${pages.length}.html`);
  writeFileSync(path, HEAD + markup);
  pages.push(path);
  return pathToFileURL(path).href;
}

/** Tries a check again until it holds. */
export async function eventually(check: () => Promise<void>): Promise<void> {
  for (const deadline = Date.now() + TEST_TIMEOUT; ; await pause(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
