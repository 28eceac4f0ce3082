// What the reader can do to a widget's document. Each command ends in one change of the store.

import type { Fault } from "../package/error";
import { asFault, STOPPED } from "../worker/client";
import type { Stroke, Summary } from "../worker/protocol";
import { textOf } from "./files";
import { type Profile, READING, SPELLING } from "./jobs";
import { describeChanges } from "./options";
import { namesRule, patternExtension } from "./pattern-file";
import { gridOf, keepingGrid, onGrid } from "./rule-field";
import type { Session } from "./session";
import * as docs from "./state/document";
import type { Step } from "./state/history";
import type { Change, Store } from "./state/store";
import type { Timeline } from "./state/timeline";

/** The widget, as far as commands need it. */
export interface Context {
  readonly profile: Profile;
  readonly store: Store;
  readonly timeline: Timeline;
  readonly session: Session;
  /** The job that the picture is of. */
  readonly shown: Summary | undefined;
  refuse(fault: Fault): void;
}

export class Commands {
  /** The stroke that waits for its turn, and still takes the points of its drag. */
  #waitingStroke: Stroke | undefined;
  /** The rule that is being typed, while the generation that it goes on from is written. */
  #waitingRule: string | undefined;
  #strokeCount = 0;

  constructor(private readonly context: Context) {}

  /** Typing over the whole text starts another input, just as pasting over it does. */
  type(text: string, kind: string, isWhole: boolean): void {
    const { doc } = this.context.store;
    const step: Step = { name: kind, starts: isWhole ? "always" : "after a pause" };
    this.#changeText((isWhole ? withNewInput : docs.withText)(doc, text), { by: "edited", step });
  }

  replace(text: string): void {
    this.#changeText(withNewInput(this.context.store.doc, text), { by: "replaced" });
  }

  clear(): void {
    const { store, profile, shown } = this.context;
    const doc = docs.withInput(store.doc, profile.cleared?.(shown?.result) ?? "");
    this.#changeText(profile.cleared ? asPatternFile(doc, this.#edgesAsGrid()) : doc, {
      by: "replaced",
    });
  }

  /** Loads an example or a link. */
  borrow(doc: docs.Doc, position: docs.Position | undefined): void {
    const { store, profile } = this.context;
    const notice = describeChanges(profile.settings, store.doc, doc, this.#notChosen());
    store.change(doc, { by: "replaced", position, notice });
  }

  async openFile(file: Blob): Promise<void> {
    try {
      this.replace(await textOf(file.stream()));
    } catch (thrown) {
      this.context.refuse(asFault(thrown));
    }
  }

  setOption(name: string, value: string): void {
    const { store } = this.context;
    if (name === "rule") this.#setRule(value);
    else store.change(docs.withOption(store.doc, name, value), typingIn(name));
  }

  /** Ends the work that is taking long. A picture that was not reached is not asked for again. */
  stop(): void {
    const { store, timeline, session } = this.context;
    timeline.pause();
    const isPictureLost = session.stop();
    store.setStopped(true, isPictureLost && timeline.bookmark !== "end" ? 0 : undefined);
  }

  stroke(stroke: Stroke): void {
    if (this.#waitingStroke && !stroke.starts) {
      this.#waitingStroke.points.push(...stroke.points);
      return;
    }
    const { timeline, session } = this.context;
    this.#waitingStroke = stroke;
    if (stroke.starts) this.#strokeCount += 1;
    const step: Step = { name: `stroke ${this.#strokeCount}`, starts: "never" };
    const close = (): void => {
      if (this.#waitingStroke === stroke) this.#waitingStroke = undefined;
    };
    session.act({
      perform: (engine) => {
        close();
        return engine.call("edit", timeline.position, stroke);
      },
      done: (text) => this.#applyStroke(text, step),
      failed: (fault) => {
        close();
        if (fault !== STOPPED) this.context.refuse(fault);
      },
    });
  }

  #applyStroke(text: string, step: Step): void {
    const { store, timeline, profile, shown } = this.context;
    if (text === store.doc.text) return;
    let doc = docs.withText(store.doc, text);
    let position: number | undefined;
    if (profile.edits === "shown") {
      if (timeline.position > 0) doc = asPatternFile(doc, this.#edgesAsGrid());
      position = 0;
    } else if (shown && timeline.bookmark !== "end") {
      position = profile.positionAfterClick?.(timeline.position, shown.result);
    }
    this.#changeText(doc, { by: "edited", step, position, isStroke: true });
  }

  #setRule(typed: string): void {
    const { store, timeline, session, shown } = this.context;
    const { rule: before = "", edges } = store.doc.options;
    const inputRule =
      edges || !session.isCurrent ? "" : (shown?.overriddenRule ?? this.#shownRule());
    const rule = keepingGrid(typed, before, inputRule);
    if (this.#waitingRule !== undefined || (timeline.position > 0 && session.isCurrent))
      this.#goOnUnder(rule);
    else store.change(docs.withOption(store.doc, "rule", rule), typingIn("rule"));
  }

  /** Makes the generation that is shown the start, under a new rule. */
  #goOnUnder(rule: string): void {
    const { store, timeline, session } = this.context;
    const isAsked = this.#waitingRule !== undefined;
    this.#waitingRule = rule;
    if (isAsked) return;
    timeline.pause();
    const finish = (doc: docs.Doc, grid: string, position?: number): void => {
      const typed = this.#waitingRule ?? rule;
      this.#waitingRule = undefined;
      store.change(docs.withOption(doc, "rule", onGrid(typed, grid)), {
        ...typingIn("rule"),
        position,
      });
    };
    session.act({
      perform: (engine) => engine.call("restartAt", timeline.position),
      done: (text) => {
        const grid = this.#edgesAsGrid();
        finish(asPatternFile(docs.withText(store.doc, text), grid), grid, 0);
      },
      failed: (fault) => {
        finish(store.doc, "");
        if (fault !== STOPPED) this.context.refuse(fault);
      },
    });
  }

  /** The end of a rule, such as `:T8,8`, that stands for the chosen edges. */
  #edgesAsGrid(): string {
    return this.context.store.doc.options.edges ? gridOf(this.#shownRule()) : "";
  }

  #shownRule(): string {
    const result = this.context.shown?.result;
    return result && "rule" in result ? result.rule : "";
  }

  #changeText(doc: docs.Doc, change: Change): void {
    const { store, profile } = this.context;
    const { isStopped } = store.doc;
    // What was too long for one text is not tried unasked on the next.
    const next = isStopped && profile.duration ? docs.without(doc, [profile.duration]) : doc;
    const notice = describeChanges(profile.settings, store.doc, next);
    store.change(next, { ...change, notice });
  }

  /** The options whose present values the reader did not choose. */
  #notChosen(): string[] {
    const { options, borrowed } = this.context.store.doc;
    const names = this.context.profile.settings.map(({ attribute }) => attribute);
    return names.filter((name) => !(name in options) || borrowed.includes(name));
  }
}

function typingIn(option: string): Change {
  return { by: "edited", step: { name: option, starts: "after a pause" } };
}

/** A pattern file that a widget writes names its own grid, which a rule from beside it must keep. */
function asPatternFile(doc: docs.Doc, grid: string): docs.Doc {
  const { rule } = doc.options;
  const file = docs.without(doc, READING);
  return rule && grid ? docs.withOption(file, "rule", onGrid(rule, grid)) : file;
}

/** A pattern file says how it is read, and often under which rule and on which grid. */
function withNewInput(doc: docs.Doc, text: string): docs.Doc {
  const next = docs.withInput(doc, text);
  if (!patternExtension(text)) return next;
  return docs.without(next, namesRule(text) ? ["rule", ...READING] : SPELLING);
}
