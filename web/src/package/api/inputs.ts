// Hands lists and arrays to the engine, which decides what their cells mean.

import { type Source, show, sourceOf, streamOf } from "../arguments";
import { TilewalkError } from "../error";
import type { GridInput, Input, PathInput, Raster } from "../types";

/** The types of typed arrays as NumPy spells them. WebAssembly is little-endian. */
const ELEMENTS: Record<string, string> = {
  Int8Array: "|i1",
  Uint8Array: "|u1",
  Uint8ClampedArray: "|u1",
  Int16Array: "<i2",
  Uint16Array: "<u2",
  Int32Array: "<i4",
  Uint32Array: "<u4",
  BigInt64Array: "<i8",
  BigUint64Array: "<u8",
  Float16Array: "<f2",
  Float32Array: "<f4",
  Float64Array: "<f8",
};

/** @internal The arrays of results that hold q and r, rather than x and y. */
export const AXIAL: WeakSet<object> = new WeakSet();

/** @internal For each universe, and each result that has cells, those cells as a file. */
export const AS_INPUT: WeakMap<object, () => Uint8Array> = new WeakMap();

type Shape = [rows: number, columns: number];
type CellAt = (x: number, y: number) => unknown;

/** @internal A path, whose lines and steps may be listed. */
export function pathSource(input: PathInput): Source {
  if (!Array.isArray(input)) return sourceOf(AS_INPUT.get(Object(input))?.() ?? (input as Input));
  const lines = Array.from(input, (line: unknown, y) => {
    const steps: unknown[] = Array.isArray(line) ? Array.from(line) : [line];
    const wrong = steps.findIndex((step) => typeof step !== "string");
    if (wrong >= 0) refuse(`a step must be a string, not ${show(steps[wrong])}`, wrong, y);
    return steps.join(",").replace(/\r?\n?$/, "");
  });
  return sourceOf(lines.join("\n"));
}

/** @internal A grid, whose lines or cells may be listed. */
export function gridSource(input: GridInput): Source {
  if (isRaster(input)) return fromRaster(input);
  if (Object(input)[Symbol.toStringTag] === "Float64Array")
    return fromPoints(input as Float64Array);
  if (["population", "black", "remaining"].some((key) => key in Object(input))) {
    const file =
      AS_INPUT.get(Object(input)) ??
      refuse("to pass a result on, ask for its cells with `cells: true`, and do not copy it");
    return sourceOf(file());
  }
  if (!Array.isArray(input)) return sourceOf(input as Input);
  const rows: unknown[] = Array.from(input);
  if (rows.every((row) => typeof row === "string")) return pathSource(rows);
  return fromRows(checkRows(rows));
}

/** Pairs of coordinates, as results have them. */
function fromPoints(points: Float64Array): Source {
  function* lines(): Generator<Uint8Array> {
    const encoder = new TextEncoder();
    yield encoder.encode(AXIAL.has(points) ? "q,r\n" : "x,y\n");
    for (let at = 0; at < points.length; at += 2) {
      yield encoder.encode(`${points.subarray(at, at + 2).join()}\n`);
    }
  }
  return streamOf(lines());
}

function isRaster(input: unknown): input is Raster {
  return typeof input === "object" && input !== null && "data" in input;
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

function fromRaster({ width, height, data }: Raster): Source {
  if (![width, height].every((side) => Number.isSafeInteger(side) && side >= 0)) {
    refuse(
      `\`width\` and \`height\` must be whole numbers, not ${show(width)} and ${show(height)}`,
    );
  }
  if (!isList(data)) refuse(`\`data\` must be an array, not ${show(data)}`);
  if (data.length !== width * height) {
    refuse(`\`data\` has ${data.length} entries, but ${width} x ${height} cells need one each`);
  }
  return (
    fromTyped([height, width], [data]) ?? fromCells([height, width], (x, y) => data[y * width + x])
  );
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

function fromRows(rows: ArrayLike<unknown>[]): Source {
  const shape: Shape = [rows.length, rows[0]?.length ?? 0];
  return fromTyped(shape, rows) ?? fromCells(shape, (x, y) => rows[y]?.[x]);
}

/** Typed arrays as they lie in memory, if all have one type. */
function fromTyped(shape: Shape, lists: unknown[]): Source | undefined {
  const [element, ...others] = new Set(
    lists.map((list) => ELEMENTS[Object(list)[Symbol.toStringTag]]),
  );
  if (!element || others.length > 0) return undefined;
  return { ...streamOf((lists as ArrayBufferView[]).values()), element, shape };
}

/** Strings, or else numbers and booleans, which are converted a row at a time. */
function fromCells(shape: Shape, cellAt: CellAt): Source {
  const [height, width] = shape;
  const isText = typeof cellAt(0, 0) === "string";
  const types = isText ? ["string"] : ["number", "boolean", "bigint"];
  let longest = 1;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const cell = cellAt(x, y);
      if (!types.includes(typeof cell)) refuse(`${show(cell)} is among ${types[0]}s`, x, y);
      if (typeof cell === "string") longest = Math.max(longest, cell.length);
    }
  }
  function* rows(): Generator<ArrayBufferView> {
    for (let y = 0; y < height; y++) {
      const row = isText ? new Uint32Array(width * longest) : new Float64Array(width);
      for (let x = 0; x < width; x++) {
        const cell = cellAt(x, y);
        if (typeof cell !== "string") row[x] = Number(cell);
        else
          row.set(
            Array.from(cell, (symbol) => symbol.codePointAt(0) ?? 0),
            x * longest,
          );
      }
      yield row;
    }
  }
  return { ...streamOf(rows()), element: isText ? `<U${longest}` : "<f8", shape };
}

function refuse(message: string, x = 0, y?: number): never {
  const excerpt = { before: "", found: "", after: "" };
  const place = y === undefined ? null : { line: y + 1, column: x + 1, ...excerpt };
  throw new TilewalkError({ kind: "input", message, place });
}
