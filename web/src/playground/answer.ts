// The "my answer was…" field, and the verdict under it.

import type { Puzzle } from "../package/types";
import { html, withCode } from "../widgets/dom";
import { countOf } from "../widgets/options";
import { isSameJob } from "../widgets/state/document";
import type { Store } from "../widgets/state/store";
import { asFault, Engine, STOPPED } from "../worker/client";
import { judge, questionsOf } from "./verdict";

const paragraphs = (sentences: string[]): HTMLElement[] =>
  sentences.map((sentence) => html("p", {}, ...withCode(sentence)));

export function answerForm(puzzle: Puzzle, store: Store): HTMLElement {
  const engine = new Engine("alone");
  const answer = html("input", { required: "", inputmode: "numeric", autocomplete: "off" });
  const choice = html("select");
  const verdict = html("div", { class: "verdict", role: "status" });
  const form = html(
    "form",
    { class: "answer" },
    html("label", {}, "My answer was", answer),
    html("label", {}, "for", choice),
    html("button", {}, "Explain"),
    verdict,
  );

  const offerQuestions = (): void => {
    const chosen = choice.value;
    const names = questionsOf(puzzle, store.doc).map(({ name }) => name);
    choice.replaceChildren(...names.map((name, index) => new Option(name, `${index + 1}`)));
    choice.value = Number(chosen) >= 1 && Number(chosen) <= names.length ? chosen : "1";
  };
  const say = (...nodes: HTMLElement[]): void => {
    verdict.replaceChildren(...nodes);
    verdict.scrollIntoView({ block: "nearest" });
  };
  const forget = (): void => {
    engine.stop();
    delete verdict.dataset.correct;
    verdict.replaceChildren();
  };
  offerQuestions();
  store.subscribe((before) => {
    if (isSameJob(before, store.doc)) return;
    if (store.doc.example && store.doc.inputId !== before.inputId) form.reset();
    offerQuestions();
    forget();
  });
  form.addEventListener("input", forget);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    forget();
    const [, sign = "", digits = ""] = /^\s*(-?)(.*?)\s*$/.exec(answer.value) ?? [];
    const given = countOf(digits) * (sign ? -1 : 1);
    const question = questionsOf(puzzle, store.doc)[choice.selectedIndex];
    if (!question || Number.isNaN(given))
      return say(...paragraphs(["An answer is a whole number."]));
    if (!Number.isSafeInteger(given))
      return say(...paragraphs(["That is too large to be the answer."]));
    say(...paragraphs(["Working…"]));
    try {
      const { isCorrect, lead, mistakes, remarks } = await judge(
        engine,
        puzzle,
        store.doc,
        question,
        given,
      );
      const items = mistakes.map((words) => html("li", {}, ...paragraphs(words)));
      const list = items.length > 0 ? [html(items.length > 1 ? "ol" : "ul", {}, ...items)] : [];
      verdict.dataset.correct = `${isCorrect}`;
      say(...paragraphs(lead), ...list, ...paragraphs(remarks));
    } catch (thrown) {
      if (thrown === STOPPED) return;
      say(...paragraphs([`This input cannot be checked: ${asFault(thrown).message}.`]));
    }
    engine.stop();
  });
  return form;
}
