// The unpacker of the widgets' engine, against the packer that the build uses.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { compress } from "lzma1";
import { unpack } from "../src/worker/lzma";

// The other engines are shrunk before they are packed, and the tests of the widgets run them.
test("the playground's engine is unpacked to what was built", () => {
  const engine = "build/engine/capped.wasm";
  assert.ok(readFileSync(engine).equals(unpack(readFileSync(`${engine}.lzma`))));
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
