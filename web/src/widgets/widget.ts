// One widget. Changes flow one way: a command changes the store, the session runs the document,
// and the parts show what comes of it.

import type { Fault } from "../package/error";
import type { Job } from "../package/types";
import { STOPPED } from "../worker/client";
import type { Frame, FrameRequest, Point, Stroke, Summary } from "../worker/protocol";
import { Commands, type Context } from "./commands";
import { button, html } from "./dom";
import { PROFILES, type Profile } from "./jobs";
import { planOf } from "./options";
import { Colors } from "./parts/colors";
import { Editor } from "./parts/editor";
import { Exporter } from "./parts/exporter";
import { Facts } from "./parts/facts";
import { Messages } from "./parts/messages";
import { Settings } from "./parts/settings";
import { Stage } from "./parts/stage";
import { Transport } from "./parts/transport";
import { type Action, Session } from "./session";
import { type Doc, NO_DOC, positionOf } from "./state/document";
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
  shownResult: Summary["result"] | undefined;
  isStopped = false;

  readonly #frame: HTMLElement;
  readonly #busy = html("p", { class: "busy", hidden: "" }, "Working…");
  readonly #colors = new Colors(() => this.session.redraw());
  readonly #facts: Facts;
  readonly #stage: Stage;
  readonly #transport: Transport;
  readonly #editor: Editor;
  readonly #settings: Settings;
  readonly #messages: Messages;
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
      pace: () => (this.shownResult ? profile.pace(this.timeline.position, this.shownResult) : 1),
    });
    this.store = new Store(
      () => this.timeline.bookmark,
      (isWhole) => this.#messages.set("storage", isWhole ? [] : [NOT_SAVED]),
    );
    this.store.subscribe((before, change) => this.#changed(before, change));
    this.session = new Session({
      frameWanted: () => this.#frameWanted(),
      aim: () => this.#stage.aim(),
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
    const exporter = new Exporter(job, this, this.#stage);
    this.#transport = new Transport(this.timeline, profile.plot, exporter.node);
    this.#editor = new Editor(profile, this.store, this.commands);
    this.#settings = new Settings(profile.settings, this.commands);
    this.#messages = new Messages(this.#editor, this.#settings, () => this.#run());
    this.#busy.append(button("Stop", () => this.session.stop()));

    const inputs = [this.#facts.echo, this.#editor.node, this.#messages.node, this.#settings.node];
    const source = html("div", { class: "source", part: "source" }, ...inputs);
    const parts = [this.#busy, this.#facts.node, this.#stage.node, this.#transport.node, source];
    const frame = {
      class: "widget",
      part: "frame",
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

  /** Without the editor and its Undo button, the picture can only be looked at. */
  set isPictureOnly(isPictureOnly: boolean) {
    this.#frame.dataset.view = isPictureOnly ? "picture" : "full";
    this.#stage.isLocked = this.#editor.isLocked = isPictureOnly;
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
  }

  /** Goes to the position that the element's attribute names. */
  rewind(): void {
    if (this.timeline.isPlaying) this.timeline.pause();
    this.timeline.go(positionOf(this.host.getAttribute("position") ?? this.profile.opensAt), false);
  }

  refuse(fault: Fault): void {
    this.#messages.showRefusal(fault);
  }

  #changed(before: Doc, { by, position, notice, isStroke }: Change): void {
    const { doc } = this.store;
    const isNew = doc.inputId !== before.inputId;
    if (isNew) this.session.dropActions();
    if (isNew && this.timeline.isPlaying) this.timeline.pause();
    this.timeline.forgetReach();
    if (position !== undefined) this.timeline.go(position);
    else if (isNew) this.rewind();
    // The camera holds still from click to click, and follows again at any other change.
    if (isStroke) this.#stage.hold();
    else this.#stage.release();
    this.#editor.show();
    this.#settings.show(doc.options);
    if (notice || isNew || by === "script" || doc.text === before.text)
      this.#messages.set("change", notice ? [notice] : []);
    this.#run();
    // After the other listeners, so that the page finds the attributes as they should be.
    if (by !== "script" && doc.text !== before.text) queueMicrotask(() => this.#fire("edit", by));
  }

  #run(): void {
    this.isStopped = false;
    this.#facts.identify(undefined);
    const { doc } = this.store;
    if (this.#isOpen && doc !== NO_DOC) this.session.run(planOf(this.job, doc));
  }

  #opened(summary: Summary, isWhole: boolean): void {
    const { doc } = this.store;
    this.shownResult = summary.result;
    if (this.isLoading) this.#stage.fit();
    this.#shownInputId = doc.inputId;
    this.timeline.resize(summary.length);
    this.#transport.showSummary(summary);
    this.#messages.showSummary(summary);
    this.#announce();
    if (!isWhole) return;
    this.#messages.showFault(null);
    this.#publish(summary.result);
    const plan = planOf(this.job, doc);
    const isWanted = this.job === "evolve" && this.#frame.dataset.view !== "picture";
    if (isWanted && "task" in plan) this.#facts.identify(plan.task);
  }

  #failed(fault: Fault | null): void {
    this.isStopped = fault === STOPPED;
    this.#messages.showFault(fault, this.store.doc.text.trim() === "");
    this.#publish(null);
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
    return framing && { ...framing, position, palette: this.#colors.palette() };
  }

  #drawn(frame: Frame, request: FrameRequest): void {
    this.#drawnPosition = frame.position;
    this.#stage.show(frame, request);
    this.#transport.show(frame.caption);
    this.#editor.markLine(this.session.isCurrent ? (frame.line ?? undefined) : undefined);
  }

  #backToPicture(fault: Fault): void {
    this.timeline.pause();
    // Going back draws again, which must not go on for ever if the same picture fails.
    if (this.timeline.position !== this.#drawnPosition) this.timeline.go(this.#drawnPosition);
    if (fault !== STOPPED) this.refuse(fault);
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
    this.#facts.show(result);
    // The figures hold any population, but a script is given no result that a number cannot hold.
    const fits = Object.values(result ?? {}).every((value) => typeof value !== "bigint");
    const published = fits ? result : null;
    if (JSON.stringify(published) === JSON.stringify(this.result)) return;
    this.result = published;
    this.#fire("result", published);
  }

  #fire(name: "result" | "edit" | "position", detail: unknown): void {
    this.host.dispatchEvent(new CustomEvent(name, { bubbles: true, composed: true, detail }));
  }
}
