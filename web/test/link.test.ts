// Properties of the share link: whatever comes in gives the same state or a message.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import fc from "fast-check";
import {
  fromFragment,
  LinkError,
  MAX_LINK,
  MAX_STATE,
  type State,
  toFragment,
} from "../src/playground/link";
import { isJob, PROFILES } from "../src/widgets/jobs";

fc.configureGlobal({ seed: 8, numRuns: 200 });

/** Any UTF-16 at all, halves of pairs included. */
const text = fc.string({
  unit: fc.nat(0xffff).map((unit) => String.fromCharCode(unit)),
  size: "medium",
});
const states = fc.constantFrom(...Object.keys(PROFILES).filter(isJob)).chain((job) => {
  const names = fc.constantFrom(...PROFILES[job].settings.map(({ attribute }) => attribute));
  const options = fc.dictionary(names, text, { noNullPrototype: true });
  const fields = { job: fc.constant(job), input: text, options, position: fc.maxSafeNat() };
  return fc.record<State>(fields, { noNullPrototype: true });
});

const PLAIN: State = { job: "walk", input: "ne,ne,s,s", options: {}, position: 4 };

function forged(json: string): string {
  return `#v1.${deflateSync(json).toString("base64url")}`;
}

test("a state comes back from its link, through a URL, as it was", () =>
  fc.assert(
    fc.asyncProperty(states, async (state) => {
      const { hash } = new URL(await toFragment(state), "file:///index.html");
      assert.match(hash, /^#v1\.[\w-]+$/);
      assert.deepEqual(await fromFragment(hash), state);
    }),
  ));

test("a cut or mistyped link never gives another state", () =>
  fc.assert(
    fc.asyncProperty(
      states,
      fc.nat(),
      fc.string({ maxLength: 2 }),
      fc.boolean(),
      async (state, seed, typo, isCut) => {
        const link = await toFragment(state);
        const at = 3 + (seed % (link.length - 3));
        const damaged = link.slice(0, at) + (isCut ? "" : typo + link.slice(at + 1));
        await fromFragment(damaged).then(
          (read) => assert.deepEqual(read, state),
          (error) => assert.ok(error instanceof LinkError),
        );
      },
    ),
  ));

test("a link with anything else inside gets a message", () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom("job", "position", "options"),
      fc.json(),
      async (key, json) => {
        await assert.rejects(fromFragment(forged(json)), LinkError);
        const wrong = JSON.stringify({ ...PLAIN, [key]: { onclick: json } });
        await assert.rejects(fromFragment(forged(wrong)), LinkError);
      },
    ),
  ));

test("links made by the documented recipe open", async () => {
  assert.deepEqual(await fromFragment(forged(JSON.stringify(PLAIN))), PLAIN);
});

test("both ends refuse what is too large", async () => {
  for (const input of ["n".repeat(MAX_STATE), randomBytes(MAX_LINK).toString("base64")]) {
    await assert.rejects(toFragment({ ...PLAIN, input }), /too large/);
    await assert.rejects(fromFragment(forged(JSON.stringify({ ...PLAIN, input }))), /holds more/);
  }
});

test("other versions are told apart from damage, and anchors from links", async () => {
  await assert.rejects(fromFragment("#v2.abc"), /another version/);
  assert.equal(await fromFragment("#peel"), null);
  assert.equal(await fromFragment(""), null);
});

test("a link opens with the punctuation of the sentence that it stood in", async () => {
  const link = await toFragment(PLAIN);
  for (const tail of [".", ")", ").", ",", "!", "%3E", "%E2%80%9D."])
    assert.deepEqual(await fromFragment(link + tail), PLAIN);
});
