// A document's options as attributes, as a task for the engine, and in words.

import type { Fault } from "../package/error";
import type { Job } from "../package/types";
import type { Task } from "../worker/protocol";
import { PROFILES, type Setting } from "./jobs";
import type { Plan } from "./session";
import { changedOptions, type Doc, type Options } from "./state/document";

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

/** What the engine should do for a document, or else what is wrong with a number in it. */
export function planOf(job: Job, { text, options }: Doc): Plan | Fault {
  const { settings, duration, emptyGrid } = PROFILES[job];
  const task: Task = { job, input: text, options: {} };
  for (const { attribute, label, option, type, preset } of settings) {
    const value = (options[attribute] ?? preset)?.trim();
    if (value === undefined || (value === "" && preset === undefined)) continue;
    const isWhole = /^\d+(e\+?\d+)?$/i.test(value);
    if (type === "count" && !(isWhole && Number(value) < COUNT_LIMIT)) {
      const limit = isWhole ? " of at most 15 digits" : "";
      return { kind: "option", message: `${label} must be a whole number${limit}` };
    }
    task.options[option] = type === "count" ? Number(value) : value;
  }
  if (duration === undefined) return { task, start: undefined };
  const input = text.trim() === "" ? (emptyGrid ?? text) : text;
  return { task, start: { job, input, options: { ...task.options, [duration]: 0 } } };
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
