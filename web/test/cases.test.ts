// The cases that the command passes, through the package.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { evolve, flip, identify, peel, TilewalkError, walk } from "tilewalk";

/** With both `expect` and `error`, either outcome will do. */
interface Case {
  name: string;
  args: [keyof typeof JOBS, ...string[]];
  input: string;
  encoding?: keyof typeof ENCODERS;
  expect?: Record<string, unknown>;
  note?: string[];
  error?: string[];
}

const FOLDER = "../crates/tilewalk-cli/tests";
/** Its cases list every key of a result; those of the other files list some. */
const WHOLE_RESULTS = "cases.jsonl";
const JOBS = { walk, flip, peel, evolve, identify };
const SHORT_FLAGS: Record<string, string> = { "-k": "minNeighbors", "-n": "generations" };
const ENCODERS = {
  "utf-16": (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "latin-1": (text: string) => Buffer.from(text, "latin1"),
};

function optionName(flag: string): string {
  return SHORT_FLAGS[flag] ?? flag.slice(2).replace(/-(.)/g, (_, next) => next.toUpperCase());
}

function optionsOf([flag, value, ...rest]: string[]): object {
  if (flag === undefined || value === undefined) return {};
  const [base, power = 1] = value.replaceAll("_", "").split("^");
  const count = flag === "--occupied" ? Number.NaN : Number(base) ** Number(power);
  return { [optionName(flag)]: Number.isNaN(count) ? value : count, ...optionsOf(rest) };
}

function assertSays(report: string, parts: string[]): void {
  // JavaScript reads no folders.
  for (const part of parts.filter((part) => part !== "--rule-dir")) {
    const [flag = "", value] = part.split(" ");
    const option = `\`${optionName(flag)}${value ? `: "${value}"` : ""}`;
    const wanted = part.startsWith("--") ? option : part;
    assert.ok(report.includes(wanted), `${report} lacks ${wanted}`);
  }
}

function run(
  { args: [job, ...flags], expect, note, error }: Case,
  input: string | Buffer,
  isWhole: boolean,
): void {
  let result: Record<string, unknown> & { notes?: string[] };
  try {
    result = { ...JOBS[job](input, optionsOf(flags)) };
  } catch (thrown) {
    if (!(thrown instanceof TilewalkError && error)) throw thrown;
    assertSays(`:${thrown.line}:${thrown.column} ${thrown.message}`, error);
    return;
  }
  assert.ok(expect, "it should have been refused");
  assert.deepEqual(result, isWhole && !note ? expect : { ...result, ...expect });
  assertSays((result.notes ?? []).map((line) => `note: ${line}`).join("\n"), note ?? []);
}

for (const file of [
  WHOLE_RESULTS,
  ...readdirSync(`${FOLDER}/cases`).map((name) => `cases/${name}`),
]) {
  for (const line of readFileSync(`${FOLDER}/${file}`, "utf8").trim().split("\n")) {
    const sample: Case = JSON.parse(line);
    const { name, input, encoding } = sample;
    const forms = encoding ? [ENCODERS[encoding](input)] : [input, Buffer.from(input)];
    test(name, () => {
      for (const form of forms) run(sample, form, file === WHOLE_RESULTS);
    });
  }
}
