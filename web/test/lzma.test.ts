// The unpacker of the widgets' engine, against the packer that the build uses.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { compress } from "lzma1";
import { unpack } from "../src/worker/lzma";

test("each engine is unpacked to what was built", () => {
  for (const engine of ["build/engine/capped.wasm", "build/widgets/capped.wasm"])
    assert.ok(readFileSync(engine).equals(unpack(readFileSync(`${engine}.lzma`))), engine);
});

test("bytes with repeats near and far come back as they were", () => {
  const pieces = fc.array(fc.uint8Array({ maxLength: 400, size: "max" }), { minLength: 1 });
  const order = fc.array(fc.nat(), { maxLength: 60, size: "max" });
  const property = fc.property(pieces, order, (pieces, order) => {
    const bytes = Buffer.concat(order.flatMap((choice) => pieces[choice % pieces.length] ?? []));
    assert.ok(bytes.equals(unpack(compress(bytes, 1))));
  });
  fc.assert(property, { seed: 8, numRuns: 50 });
});
