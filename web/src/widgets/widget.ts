// One widget. Changes flow one way: a command changes the store, the session runs the document,
// and the parts show what comes of it.

import { type Fault, isFault } from "../package/error";
import type { Job } from "../package/types";
import { STOPPED } from "../worker/client";
import type { Frame, FrameRequest, Point, Stroke, Summary } from "../worker/protocol";
import { Commands, type Context } from "./commands";
import { button, html } from "./dom";
import { PROFILES, type Profile } from "./jobs";
import { planOf, taskOf } from "./options";
import { Colors } from "./parts/colors";
import { Editor } from "./parts/editor";
import { Exporter } from "./parts/exporter";
import { Facts } from "./parts/facts";
import { historyButtons } from "./parts/history";
import { Messages } from "./parts/messages";
import { Settings } from "./parts/settings";
import { Stage } from "./parts/stage";
import { Transport } from "./parts/transport";
import { type Action, Session } from "./session";
import { type Doc, isSameJob, positionOf } from "./state/document";
import { type Change, Store } from "./state/store";
import { Timeline } from "./state/timeline";

const NOT_SAVED = "A reload would lose this input. Keep it as a file.";

export class Widget implements Context {
  readonly node: HTMLElement;
  readonly profile: Profile;
  readonly store: Store;
  readonly timeline: Timeline;
  readonly session: Session;
  readonly commands = new Commands(this);
  result: Summary["result"] | null = null;
  shown: Summary | undefined;

  readonly #frame: HTMLElement;
  readonly #busy = html("p", { class: "busy", hidden: "" }, "Working…");
  readonly #colors = new Colors(() => this.session.redraw());
  readonly #facts: Facts;
  readonly #stage: Stage;
  readonly #transport: Transport;
  readonly #editor: Editor;
  readonly #settings: Settings;
  readonly #messages: Messages;
  readonly #exporter: Exporter | undefined;
  readonly #history: HTMLElement;
  #hasLabels = false;
  /** The document that the result is of. */
  #resultDoc: Doc | undefined;
  /** Whether the element is on a page. Until then nothing is run. */
  #isOpen = false;
  /** The input that the picture is of. */
  #shownInputId: number | undefined;
  #drawnPosition = 0;
  #announcedPosition = 0;

  constructor(
    private readonly host: HTMLElement,
    private readonly job: Job,
  ) {
    const profile = PROFILES[job];
    this.profile = profile;
    this.timeline = new Timeline(profile.edits === "shown", {
      moved: () => this.#moved(),
      pace: () => (this.shown ? profile.pace(this.timeline.position, this.shown.result) : 1),
    });
    this.store = new Store(
      () => this.timeline.bookmark,
      (isWhole) => this.#messages.set("storage", isWhole ? [] : [NOT_SAVED]),
    );
    this.store.subscribe((before, change) => this.#changed(before, change));
    this.session = new Session({
      frameWanted: () => this.#frameWanted(),
      aim: () => {
        const aim = this.#stage.aim();
        return aim && [this.#drawnPosition, aim];
      },
      inspected: (inspection) => this.#stage.showInspection(inspection),
      opened: (summary, isWhole) => this.#opened(summary, isWhole),
      drawn: (frame, request) => this.#drawn(frame, request),
      failed: (fault) => this.#failed(fault),
      refused: (fault) => this.#backToPicture(fault),
      busy: (isBusy) => this.#busy.toggleAttribute("hidden", !isBusy),
    });

    this.#facts = new Facts(profile);
    this.#stage = new Stage(profile, {
      moved: () => this.session.redraw(),
      aimed: () => this.session.reinspect(),
      stroke: (stroke) => this.#stroke(stroke),
      stepCell: (direction) => this.#stepCell(direction),
      inOrder: (act) => this.#inOrder(act),
      togglePlay: () => this.timeline.toggle(),
    });
    if (EDITION !== "puzzles") this.#exporter = new Exporter(job, this, this.#stage, this.#colors);
    this.#transport = new Transport(this.timeline, profile.plot);
    if (this.#exporter) this.#transport.node.append(this.#exporter.node);
    this.#history = html("div", { class: "history" }, ...historyButtons(this.store));
    this.#editor = new Editor(profile, this.store, this.commands);
    this.#settings = new Settings(profile.settings, this.commands);
    this.#messages = new Messages(this.#editor, this.#settings, () => this.store.setStopped(false));
    this.#busy.append(button("Stop", () => this.commands.stop()));

    const inputs = [this.#facts.echo, this.#editor.node, this.#messages.node, this.#settings.node];
    const source = html("div", { class: "source", part: "source" }, ...inputs);
    const parts = [this.#busy, this.#facts.node, this.#stage.node, this.#transport.node, source];
    const frame = {
      class: "widget",
      part: "frame",
      "data-view": "full",
      role: "group",
      "aria-label": `tilewalk ${job}`,
    };
    this.#frame = html("div", frame, ...parts, this.#colors.node);
    this.node = html("div", { class: "container" }, this.#frame);
    this.#editor.listenOn(this.#frame);
    this.rewind();
  }

  set isDark(isDark: boolean) {
    this.#frame.dataset.theme = isDark ? "dark" : "light";
    this.#colors.isDark = isDark;
    this.session.redraw();
  }

  set view(name: string | null) {
    const view = name === "picture" || name === "cells" ? name : "full";
    this.#frame.dataset.view = view;
    this.#editor.takesFiles = view === "full";
    // Without a way to undo, the picture can only be looked at.
    this.#stage.isLocked = this.#editor.isLocked = view === "picture";
    if (view === "cells" && this.profile.edits) this.#transport.node.append(this.#history);
    else this.#history.remove();
  }

  set hasLabels(hasLabels: boolean) {
    this.#hasLabels = hasLabels && this.profile.edits !== undefined;
    this.session.redraw();
  }

  /** Whether the picture and the position are still those of the input before. */
  get isLoading(): boolean {
    return this.#shownInputId !== this.store.doc.inputId;
  }

  open(): void {
    if (this.#isOpen) return;
    this.#isOpen = true;
    this.#run();
  }

  close(): void {
    this.#isOpen = false;
    this.timeline.pause();
    this.session.close();
    this.#facts.identify(undefined);
    this.#exporter?.stop();
  }

  /** Goes to the position that the element's attribute names. */
  rewind(): void {
    if (this.timeline.isPlaying) this.timeline.pause();
    this.timeline.go(positionOf(this.host.getAttribute("position") ?? this.profile.opensAt), false);
  }

  refuse(fault: Fault): void {
    this.#messages.showRefusal(fault);
  }

  #changed(before: Doc, { by, position, isStroke }: Change): void {
    const { doc, notice } = this.store;
    const isNew = doc.inputId !== before.inputId;
    if (isNew) this.session.dropActions();
    if (isNew && this.timeline.isPlaying) this.timeline.pause();
    if (isNew || !isSameJob(doc, before)) this.timeline.forgetReach();
    if (position !== undefined) this.timeline.go(position);
    else if (isNew) this.rewind();
    // The camera holds still from click to click, and follows again at any other change.
    if (isStroke) this.#stage.hold();
    else this.#stage.release();
    this.#editor.show();
    this.#settings.show(doc.options);
    this.#messages.set("change", notice ? [notice] : []);
    this.#run();
    // After the other listeners, so that the page finds the attributes as they should be.
    if (by !== "script" && doc.text !== before.text) queueMicrotask(() => this.#fire("edit", by));
  }

  #run(): void {
    this.#facts.identify(undefined);
    if (this.#isOpen) this.session.run(planOf(this.job, this.store.doc));
  }

  #opened(summary: Summary, isWhole: boolean): void {
    const { doc } = this.store;
    this.shown = summary;
    this.#frame.dataset.picture = "current";
    this.#stage.showSummary(summary, this.isLoading);
    this.#shownInputId = doc.inputId;
    this.timeline.resize(summary.length);
    this.#transport.showSummary(summary);
    this.#messages.showSummary(summary);
    this.#announce();
    if (!isWhole) return;
    this.#messages.showFault(null);
    this.#publish(summary.result);
    const task = taskOf(this.job, doc);
    const isWanted = this.job === "evolve" && this.#frame.dataset.view !== "picture";
    if (isWanted && !isFault(task)) this.#facts.identify(task);
  }

  #failed(fault: Fault | null): void {
    const { doc } = this.store;
    const isBlank = doc.text.trim() === "";
    this.#messages.showFault(fault, isBlank);
    if (!this.session.isCurrent) this.#frame.dataset.picture = isBlank ? "none" : "stale";
    // To stop the way to a picture leaves the result as true as it was.
    if (fault === STOPPED && this.#resultDoc && isSameJob(this.#resultDoc, doc)) return;
    this.#publish(null);
    if (isBlank) this.#facts.clear();
  }

  #moved(): void {
    this.#stage.release();
    this.#transport.show();
    this.session.redraw();
    this.#announce();
  }

  #frameWanted(): FrameRequest | null {
    const { position } = this.timeline;
    const framing = this.#stage.framing();
    const hasLabels = this.#hasLabels;
    return framing && { ...framing, position, hasLabels, palette: this.#colors.palette() };
  }

  #drawn(frame: Frame, request: FrameRequest): void {
    this.#drawnPosition = frame.position;
    this.#stage.show(frame, request);
    this.#transport.show(frame.caption);
    this.#exporter?.show(frame);
    this.#editor.markLine(this.session.isCurrent ? (frame.line ?? undefined) : undefined);
  }

  #backToPicture(fault: Fault): void {
    this.timeline.pause();
    // Going back draws again, which must not go on for ever if the same picture fails.
    if (this.timeline.position !== this.#drawnPosition) this.timeline.go(this.#drawnPosition);
    this.refuse(fault);
  }

  #stroke(stroke: Stroke): void {
    if (this.timeline.isPlaying) {
      this.timeline.pause();
      this.timeline.seek(this.#drawnPosition);
    }
    this.commands.stroke(stroke);
  }

  #stepCell(direction: Point): void {
    const move: Action<Point | null> = {
      perform: async (engine) => {
        const view = this.#stage.view();
        return view && engine.call("nextCell", view, direction);
      },
      done: (center) => center && this.#stage.centerOn(center),
      failed: () => {},
    };
    this.session.act(move);
  }

  /** Does something once the steps that were asked for before it have been taken. */
  #inOrder(act: () => void): void {
    this.session.act({ perform: async () => {}, done: act, failed: act });
  }

  #announce(): void {
    const { position } = this.timeline;
    if (position === this.#announcedPosition || this.isLoading) return;
    this.#announcedPosition = position;
    this.#fire("position", position);
  }

  #publish(result: Summary["result"] | null): void {
    this.#resultDoc = result ? this.store.doc : undefined;
    this.#facts.show(result);
    // The figures hold any population, but a script is given no result that a number cannot hold.
    const fits = Object.values(result ?? {})
      .flat()
      .every((value) => typeof value !== "bigint");
    const published = fits ? result : null;
    if (JSON.stringify(published) === JSON.stringify(this.result)) return;
    this.result = published;
    this.#fire("result", published);
  }

  #fire(name: "result" | "edit" | "position", detail: unknown): void {
    this.host.dispatchEvent(new CustomEvent(name, { bubbles: true, composed: true, detail }));
  }
}
