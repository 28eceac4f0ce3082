// The "my answer was…" field, which asks the engine why an answer is wrong.

import { isFault } from "../package/error";
import type { Puzzle } from "../package/types";
import { html, withCode } from "../widgets/dom";
import type { Options } from "../widgets/state/document";
import type { Store } from "../widgets/state/store";
import { Engine, STOPPED } from "../worker/client";

const PARTS: Record<Puzzle, [string, string]> = {
  walk: ["the distance", "the furthest distance"],
  flip: ["black tiles on day 0", "black tiles on day 100"],
  peel: ["accessible cells", "removed cells"],
};
/** The values of a widget's attributes that keep to the puzzle's rules. The days do not matter. */
const SETTINGS: Record<Puzzle, Record<string, string[]>> = {
  walk: { orientation: ["flat"] },
  flip: { orientation: ["pointy"] },
  peel: { lattice: ["", "moore"], "min-neighbors": ["4"] },
};
const OTHER_SETTINGS =
  "The picture above has other settings than the puzzle, so its numbers may differ.";

export function answerForm(puzzle: Puzzle, store: Store): HTMLElement {
  const engine = new Engine();
  const answer = html("input", { type: "number", required: "", step: 1, placeholder: "0" });
  const parts = PARTS[puzzle].map((name, index) => html("option", { value: index + 1 }, name));
  const part = html("select", {}, ...parts);
  const verdict = html("div", { class: "verdict", role: "status" });
  const form = html(
    "form",
    { class: "answer" },
    html("label", {}, "My answer was", answer),
    html("label", {}, "for", part),
    html("button", {}, "Explain"),
    verdict,
  );

  const say = (...words: string[]): void =>
    verdict.replaceChildren(...words.map((sentence) => html("p", {}, ...withCode(sentence))));
  const forget = (): void => {
    engine.stop();
    delete verdict.dataset.correct;
    say();
  };
  store.subscribe((before) => {
    if (store.doc.example && store.doc.inputId !== before.inputId) form.reset();
    forget();
  });
  form.addEventListener("input", forget);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    forget();
    const given = answer.valueAsNumber;
    if (!Number.isSafeInteger(given)) return say("That is too large to be the answer.");
    say("Working…");
    try {
      const { text, options } = store.doc;
      const found = await engine.call("explain", puzzle, text, given, Number(part.value));
      verdict.dataset.correct = `${found.correct}`;
      say(...found.paragraphs, ...(keepsToPuzzle(puzzle, options) ? [] : [OTHER_SETTINGS]));
    } catch (fault) {
      if (fault !== STOPPED && isFault(fault))
        say(`This input cannot be checked: ${fault.message}.`);
    }
  });
  return form;
}

function keepsToPuzzle(puzzle: Puzzle, options: Options): boolean {
  const allowed = (name: string): string[] => SETTINGS[puzzle][name] ?? [""];
  return Object.entries(options).every(
    ([name, value]) => name === "days" || allowed(name).includes(value),
  );
}
