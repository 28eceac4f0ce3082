// Turns arrays into the text or bytes that the engine reads.

import { type Source, show, sourceOf } from "../arguments";
import { TilewalkError } from "../error";
import type { GridInput, GridOptions, Input, PathInput, Raster } from "../types";

/** @internal A path, whose lines and steps may be listed. */
export function pathSource(input: PathInput): Source {
  if (!Array.isArray(input)) return sourceOf(input as Input);
  const lines = Array.from(input, (line: unknown, y) => {
    const steps: unknown[] = Array.isArray(line) ? Array.from(line) : [line];
    const wrong = steps.findIndex((step) => typeof step !== "string");
    if (wrong >= 0) refuse(`a step must be a string, not ${show(steps[wrong])}`, wrong, y);
    return steps.join(",").replace(/\r?\n?$/, "");
  });
  return sourceOf(lines.join("\n"));
}

/** @internal A grid, whose lines or cells may be listed. It clears the option that it applies. */
export function gridSource(input: GridInput, options: GridOptions = {}): Source {
  if (isRaster(input)) return fromRaster(input, options.occupied);
  if (!Array.isArray(input)) return sourceOf(input as Input);
  const rows: unknown[] = Array.from(input);
  if (rows.every((row) => typeof row === "string")) return pathSource(rows);
  return fromRows(checkRows(rows), options);
}

function isRaster(input: unknown): input is Raster {
  return typeof input === "object" && input !== null && "data" in input;
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

function fromRaster({ width, height, data }: Raster, occupied?: string): Source {
  if (![width, height].every((side) => Number.isSafeInteger(side) && side >= 0)) {
    refuse(
      `\`width\` and \`height\` must be whole numbers, not ${show(width)} and ${show(height)}`,
    );
  }
  if (!isList(data)) refuse(`\`data\` must be an array, not ${show(data)}`);
  if (data.length !== width * height) {
    refuse(`\`data\` has ${data.length} entries, but ${width} x ${height} cells need one each`);
  }
  return fromNumbers(width, height, (x, y) => data[y * width + x], occupied);
}

function checkRows(rows: unknown[]): ArrayLike<unknown>[] {
  let width: number | undefined;
  return rows.map((row, y) => {
    if (!isList(row)) refuse(`a row must be an array of cells, not ${show(row)}`, 0, y);
    width ??= row.length;
    if (row.length !== width) {
      const message = `this row has ${row.length} cells, but the first has ${width}`;
      refuse(message, Math.min(row.length, width), y);
    }
    return row;
  });
}

function fromRows(rows: ArrayLike<unknown>[], options: GridOptions): Source {
  const { occupied } = options;
  const width = rows[0]?.length ?? 0;
  if (typeof rows[0]?.[0] !== "string") {
    return fromNumbers(width, rows.length, (x, y) => rows[y]?.[x], occupied);
  }
  const cells = rows.map((row, y) =>
    Array.from(row, (cell, x) =>
      typeof cell === "string" ? cell.trim() : refuse(`${show(cell)} is among strings`, x, y),
    ),
  );
  const areSingle = cells.every((row) => row.every((cell) => [...cell].length <= 1));
  if (areSingle && occupied) {
    options.occupied = undefined;
    const symbols = new Set<unknown>(Array.from(occupied, (symbol) => symbol.trim()));
    return fromNumbers(width, rows.length, (x, y) => symbols.has(cells[y]?.[x]));
  }
  // A reader would take blank rows and margins for the space around a grid.
  const [blank, separator] = areSingle ? [".", ""] : ["0", ","];
  return sourceOf(cells.map((row) => row.map((cell) => cell || blank).join(separator)).join("\n"));
}

/** Packs the cells as a binary PBM. A number is occupied unless it is zero. */
function fromNumbers(
  width: number,
  height: number,
  cellAt: (x: number, y: number) => unknown,
  occupied?: string,
): Source {
  if (width === 0 || height === 0) refuse("the input is empty: expected a grid");
  if (occupied !== undefined) {
    const message = "`occupied` is for characters, not for numbers";
    throw new TilewalkError({ kind: "option", message });
  }
  const header = new TextEncoder().encode(`P4\n${width} ${height}\n`);
  const bytes = new Uint8Array(header.length + Math.ceil(width / 8) * height);
  bytes.set(header);
  for (let y = 0, next = header.length; y < height; y++) {
    for (let left = 0; left < width; left += 8) {
      let byte = 0;
      for (let x = left; x < Math.min(left + 8, width); x++) {
        const cell = cellAt(x, y);
        if (!isCell(cell)) refuse(`${show(cell)} is neither occupied nor empty`, x, y);
        if (cell) byte |= 0x80 >> (x - left);
      }
      bytes[next++] = byte;
    }
  }
  return sourceOf(bytes);
}

function isCell(value: unknown): boolean {
  if (typeof value === "number") return !Number.isNaN(value);
  return typeof value === "boolean" || typeof value === "bigint";
}

function refuse(message: string, x = 0, y?: number): never {
  const excerpt = { before: "", found: "", after: "" };
  const place = y === undefined ? null : { line: y + 1, column: x + 1, ...excerpt };
  throw new TilewalkError({ kind: "input", message, place });
}
