// Judges an answer by the widget's own settings, and asks the engine for the mistakes behind it.

import { isFault } from "../package/error";
import type { Puzzle, Results } from "../package/types";
import { SPELLING } from "../widgets/jobs";
import { taskOf } from "../widgets/options";
import { type Doc, withOption } from "../widgets/state/document";
import { type Engine, STOPPED } from "../worker/client";
import type { Explanation, Task } from "../worker/protocol";

export interface Question {
  name: string;
  /** The number of the result that it asks for. */
  key: string;
  /** The part of the puzzle that it is, if it is one. */
  part?: number;
  days?: number;
}

export interface Verdict {
  isCorrect: boolean;
  lead: string[];
  /** For each, what goes wrong and how to test for it. */
  mistakes: string[][];
  remarks: string[];
}

const onDay = (days: number): Question => ({
  name: `black tiles on day ${days}`,
  key: "black",
  days,
});

const PARTS: Record<Puzzle, Question[]> = {
  walk: [
    { name: "the distance", key: "distance" },
    { name: "the furthest distance", key: "furthest" },
  ],
  flip: [onDay(0), onDay(100)],
  peel: [
    { name: "accessible cells", key: "accessible" },
    { name: "removed cells", key: "removed" },
  ],
};

const PUZZLE_RULES: Record<Puzzle, Task["options"]> = {
  walk: { orientation: "flat" },
  flip: { orientation: "pointy" },
  peel: { lattice: "moore", minNeighbors: 4 },
};
const OTHER_RULES =
  "The known mistakes are those of the puzzle’s own rules, so none was tried under other settings.";

/** The puzzle's two parts, and for a floor the day that the widget runs to. */
export function questionsOf(puzzle: Puzzle, doc: Doc): Question[] {
  const parts = PARTS[puzzle].map((question, index) => ({ ...question, part: index + 1 }));
  const task = taskOf(puzzle, doc);
  const days = isFault(task) ? undefined : task.options.days;
  const isOther = typeof days === "number" && parts.every((part) => part.days !== days);
  return isOther ? [...parts, onDay(days)] : parts;
}

/** Rejects with a `Fault`. */
export async function judge(
  engine: Engine,
  puzzle: Puzzle,
  doc: Doc,
  question: Question,
  answer: number,
): Promise<Verdict> {
  const { name, key, part, days } = question;
  const task = taskOf(puzzle, days === undefined ? doc : withOption(doc, "days", `${days}`));
  if (isFault(task)) throw task;
  const { result } = await engine.call("open", task);
  const expected: number = Reflect.get(result as Results[Puzzle], key);
  const isCorrect = answer === expected;

  const found = part && (await explanation(engine, puzzle, task, answer, part));
  // A file can bring rules of its own, which the options do not show.
  if (found && found.expected === expected) return { isCorrect, ...inParts(found) };
  const side = answer > expected ? "high" : "low";
  const verdict = isCorrect ? `is right for ${name}` : `is too ${side} for ${name}`;
  const lead = [`${answer} ${verdict}, under the settings above.`];
  return { isCorrect, lead, mistakes: [], remarks: isCorrect ? [] : [OTHER_RULES] };
}

/** What the engine makes of an answer to the job that it holds, if that keeps to the puzzle. */
async function explanation(
  engine: Engine,
  puzzle: Puzzle,
  { input, options }: Task,
  answer: number,
  part: number,
): Promise<Explanation | undefined> {
  const rules = Object.entries(options).filter(([name]) => ![...SPELLING, "days"].includes(name));
  if (rules.some(([name, value]) => PUZZLE_RULES[puzzle][name] !== value)) return undefined;
  const isRespelled = SPELLING.some((name) => name in options);
  const text = isRespelled ? (await engine.call("write", 0, "grid")).text : input;
  return engine
    .call("explain", puzzle, text, answer, part)
    .catch((fault) =>
      fault === STOPPED || fault.kind === "limit" ? Promise.reject(fault) : undefined,
    );
}

function inParts({ paragraphs, mistakes, untried }: Explanation): Omit<Verdict, "isCorrect"> {
  const reasons = [...new Set(untried.map(({ reason }) => reason))];
  return {
    lead: paragraphs.slice(0, 2),
    mistakes: mistakes.map((_, index) => paragraphs.slice(2 + 2 * index, 4 + 2 * index)),
    remarks: reasons.map((reason) => {
      const count = untried.filter((it) => it.reason === reason).length;
      return `${count} known ${count === 1 ? "mistake is" : "mistakes are"} not ruled out, as ${reason}.`;
    }),
  };
}
