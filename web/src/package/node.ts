// The package in Node: all the jobs, and one that reads a file.

import { closeSync, openSync, readSync } from "node:fs";
import * as engine from "../../build/engine/engine";
import { checkOptions } from "./arguments";
import { withEngine } from "./engine";
import type { Flip, FlipOptions } from "./types";

export * from "./browser";

/**
 * The number of black tiles for a file of paths, after some days. The file is streamed.
 * Only in Node: elsewhere, pass the file's bytes to `flip`.
 *
 * @example
 * blackTiles("tiles.txt"); // 10
 * blackTiles("tiles.txt", 100); // 2208
 */
export function blackTiles(path: string | URL, days = 0): number {
  const options = checkOptions<Omit<FlipOptions, "orientation">>({ days }, { days: "count" });
  const file = openSync(path, "r");
  let failure: unknown;
  const fill = (buffer: Uint8Array): number => {
    try {
      return readSync(file, buffer);
    } catch (error) {
      failure = error;
      throw error;
    }
  };
  try {
    return withEngine<Flip>(() => engine.run("flip", { fill }, options)).black;
  } catch (error) {
    // Node's own error, with its `code`, says more than the engine can.
    throw failure ?? error;
  } finally {
    closeSync(file);
  }
}
