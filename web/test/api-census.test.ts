// The census and its soups.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { census, identify, pool, soup } from "tilewalk";

test("a census is the command's, and pools with its study", () => {
  const study = JSON.parse(
    readFileSync("../crates/tilewalk-cli/tests/census/study-1.json", "utf8"),
  );
  assert.deepEqual(pool([census({ firstSoup: 20, soups: 10 }), study]), census({ soups: 30 }));
  assert.throws(() => pool([study, study]), /soup 0 is in two/);
  assert.throws(() => pool([{}] as never), /takes an array/);
});

test("a sample soup leaves its object", () => {
  const options = { rule: "B2o/S2m34H", symmetry: "C6" };
  const rarest = census({ ...options, soups: 40, seed: "hex" }).census.at(-1);
  const { objects } = identify(soup(`hex${rarest?.samples[0]}`, options));
  assert.ok(objects?.some(({ apgcode }) => apgcode === rarest?.apgcode));
  assert.throws(() => census({ rule: "B2/S" }), /explodes/);
});
