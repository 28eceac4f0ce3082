// A document's options as attributes, as a task for the engine, and in words.

import { type Fault, isFault } from "../package/error";
import type { Job } from "../package/types";
import { STOPPED } from "../worker/client";
import type { Task } from "../worker/protocol";
import { PROFILES, type Setting } from "./jobs";
import type { Plan } from "./session";
import { changedOptions, type Doc, type Options, withOption } from "./state/document";

/** Counts stay below this, so that every position is exact. */
const COUNT_LIMIT = 1e15;

export function attributesOf({ attribute, alias }: Setting): string[] {
  return alias ? [attribute, alias] : [attribute];
}

export function readAttribute(host: Element, setting: Setting): string | undefined {
  const values = attributesOf(setting).map((name) => host.getAttribute(name));
  return values.find((value) => value !== null) ?? undefined;
}

/** Makes the attributes say what the options say. An alias that the page uses is kept true too. */
export function writeAttributes(host: Element, settings: Setting[], options: Options): void {
  for (const setting of settings) {
    const value = options[setting.attribute];
    if (readAttribute(host, setting) === value) continue;
    for (const name of attributesOf(setting)) {
      if (value === undefined) host.removeAttribute(name);
      else if (name === setting.attribute || host.hasAttribute(name))
        host.setAttribute(name, value);
    }
  }
}

/** A count as people write it: `1000`, `1,000`, `1e3` or `10^3`. NaN if it is none. */
export function countOf(text: string): number {
  const [, base, exponent] = /^(\d+) *(?:\^|\*\*) *(\d+)$/.exec(text) ?? [];
  if (base) return Math.round(Number(base) ** Number(exponent));
  if (/^\d{1,3}([,_ ]\d{3})+$/.test(text)) return Number(text.replace(/\D/g, ""));
  const count = /^\d+((\.\d+)?e\+?\d+)?$/i.test(text) ? Number(text) : Number.NaN;
  return count === Math.floor(count) ? count : Number.NaN;
}

/** A document's job for the engine, or else why there is none. */
export function taskOf(job: Job, { text, options, absence }: Doc): Task | Fault {
  const task: Task = { job, input: text, options: {} };
  for (const { attribute, label, option, type, preset } of PROFILES[job].settings) {
    const value = (options[attribute] ?? preset)?.trim();
    if (value === undefined || (value === "" && preset === undefined)) continue;
    const count = countOf(value);
    if (type === "count" && !(count < COUNT_LIMIT)) {
      const limit = Number.isNaN(count) ? "" : " of at most 15 digits";
      return { kind: "option", message: `${label} must be a whole number${limit}` };
    }
    task.options[option] = type === "count" ? count : value;
  }
  return absence ?? task;
}

export function planOf(job: Job, doc: Doc): Plan {
  const { duration, emptyGrid } = PROFILES[job];
  const task = doc.isStopped ? STOPPED : taskOf(job, doc);
  if (duration === undefined) return { task, start: undefined };
  const text = doc.text.trim() === "" ? (emptyGrid ?? doc.text) : doc.text;
  const start = taskOf(job, { ...withOption(doc, duration, "0"), text });
  return { task, start: isFault(start) ? undefined : start };
}

/** Tells of the options that a change has altered unasked, passing over the `expected` ones. */
export function describeChanges(
  settings: Setting[],
  before: Doc,
  after: Doc,
  expected: readonly string[] = [],
): string | undefined {
  const names = changedOptions(before, after).filter((name) => !expected.includes(name));
  const changes = settings
    .filter(({ attribute }) => names.includes(attribute))
    .map((setting) => [setting.label, spell(setting, before), spell(setting, after)])
    .filter(([, was, now]) => was !== now)
    .map(([label, was, now]) => `${label} went from ${was} to ${now}`);
  return changes.length > 0 ? `${changes.join(", and ")}.` : undefined;
}

function spell({ attribute, type, preset = "", placeholder }: Setting, { options }: Doc): string {
  const value = options[attribute] ?? preset;
  return (typeof type === "object" && type[value]) || value || placeholder || "nothing";
}
