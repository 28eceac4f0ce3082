// `check` of a function, and the words of `explain`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { check, explain, peel, walk } from "tilewalk";

function solve(text: string): number[] {
  const { distance, furthest } = walk(text);
  return [distance, furthest];
}

test("a right function passes, however it returns its answers", () => {
  for (const solver of [solve, (text: string) => ({ ...solve(text).map(BigInt) })]) {
    const { passed, parts, failure } = check("walk", solver);
    assert.deepEqual([passed, parts, failure], [true, { 1: true, 2: true }, undefined]);
  }
  const report = check("peel", (text) => peel(text).removed, { part: 2, seed: "ada" });
  assert.deepEqual([report.passed, report.seed], [true, "ada"]);
});

test("a wrong function gets a small input and its mistake", () => {
  const report = check("walk", (text) => walk(text).distance, { part: 2 });
  assert.deepEqual([report.failure, report.expected, report.got], ["wrong-answer", 1, 0]);
  assert.equal(report.input?.split(",").length, 2);
  assert.ok(report.text.includes(report.mistakes?.[0]?.id ?? "a mistake's name"));
  assert.equal(check("walk", () => 2n ** 60n, { part: 1 }).got, String(2n ** 60n));
});

test("what a function throws is a failure", () => {
  const report = check("walk", (text) => (text.includes("sw") ? JSON.parse("{") : solve(text)));
  assert.deepEqual([report.failure, report.input], ["crash", "sw\n"]);
  assert.match(report.text, /SyntaxError/);
  const endless = (text: string): number => 1 + endless(text);
  assert.match(check("walk", endless, { shrink: false }).text, /RangeError/);
  assert.match(check("walk", async (text) => solve(text)).text, /synchronous/);
  assert.throws(() => check("walk", "node day11.js" as never), { kind: "option" });
});

test("an assumption is told from a bug", () => {
  const fussy = (text: string) => (text.endsWith("\n") ? [0, 0] : solve(text));
  assert.deepEqual(check("walk", fussy).onlyWhen, ["final-newline"]);
  assert.equal(check("walk", fussy, { lenient: true }).passed, true);
});

test("explain gives its words beside the keys, and a probe for each mistake", () => {
  const wrong = explain("flip", ["e", "e", "w"], 2);
  assert.deepEqual(Object.keys(wrong), ["correct", "expected", "mistakes", "untried"]);
  const probe = wrong.mistakes[0]?.probe;
  assert.ok(probe && explain("flip", probe.input, probe.expected).correct);
  assert.ok(wrong.paragraphs?.join().includes(probe.input.trim()));
  assert.equal(
    explain(
      "peel",
      [
        [1, 1],
        [1, 1],
      ],
      4,
    ).correct,
    true,
  );
});
