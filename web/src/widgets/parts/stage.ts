// The picture. The worker draws it; until a new one comes, the last is moved under the pointer.

import { panned, showing, zoomed } from "../../worker/camera";
import type {
  Aim,
  Area,
  Camera,
  Frame,
  FrameRequest,
  Inspection,
  Point,
  Stroke,
  Summary,
  View,
} from "../../worker/protocol";
import { button, html, iconButton } from "../dom";
import type { Profile } from "../jobs";
import { Viewport } from "../state/viewport";
import { Anchor, isLost } from "./anchor";
import { listen, MIDDLE, ZOOM_STEP } from "./gestures";
import { Inspector, KEYS } from "./inspector";
import { writeLabels } from "./labels";
import { legendItems } from "./legend";
import { Pen } from "./pen";

/** A click would change a cell of fewer pixels unseen. */
const SMALLEST_TARGET = 4;

export interface StageEvents {
  /** A new picture is needed. */
  moved(): void;
  aimed(): void;
  stroke(stroke: Stroke): void;
  stepCell(direction: Point): void;
  inOrder(act: () => void): void;
  togglePlay(): void;
}

export class Stage {
  readonly node: HTMLElement;
  /** Whether cells can only be looked at. */
  isLocked = false;
  readonly #canvas = html("canvas", { tabindex: 0, role: "application", part: "picture" });
  readonly #legend = html("ul", { class: "legend", part: "legend", "aria-label": "Legend" });
  readonly #pen = new Pen();
  readonly #viewport = new Viewport();
  readonly #inspector: Inspector;
  #shown: { frame: Frame; request: FrameRequest } | undefined;
  #pointer: Point | null = null;
  #isDrawing = false;
  readonly #anchor = new Anchor(this.#canvas);
  #start: Area | undefined;
  readonly #toStart = button("Go to the start", () => this.#goToStart());

  constructor(
    private readonly profile: Profile,
    private readonly events: StageEvents,
  ) {
    this.#inspector = new Inspector(profile.hints, this.#canvas);
    const tools = html(
      "div",
      { class: "tools", part: "tools" },
      iconButton("plus", "Zoom in", () => this.#zoom(ZOOM_STEP)),
      iconButton("minus", "Zoom out", () => this.#zoom(1 / ZOOM_STEP)),
      iconButton("fit", "Fit to view", () => this.fit()),
    );
    if (profile.edits === "shown") tools.append(this.#pencil());
    this.#canvas.setAttribute(
      "aria-label",
      `Picture. Arrows pan; Enter acts on the middle cell. ${KEYS}`,
    );
    const view = html(
      "div",
      { class: "view" },
      this.#canvas,
      this.#inspector.outlines,
      this.#toStart,
    );
    this.#toStart.hidden = true;
    this.#toStart.title = "Look at the place where the pattern began";
    const picture = html("div", { class: "picture" }, view, tools);
    this.node = html(
      "div",
      { class: "stage" },
      picture,
      this.#legend,
      this.#pen.node,
      this.#inspector.words,
    );

    new ResizeObserver(events.moved).observe(this.#canvas);
    listen(this.#canvas, {
      isDrawing: () => this.#isDrawing,
      pan: (by) => {
        this.#anchor.release();
        this.#move((camera) => panned(camera, by));
      },
      stepCell: events.stepCell,
      zoom: (factor, aim) => this.#zoom(factor, aim),
      fit: () => this.fit(),
      hover: (at) => this.#hover(at),
      isDescribed: (at) => this.#inspector.covers(at),
      stroke: (points, starts) => this.#stroke(points, starts),
      editMiddle: () => events.inOrder(() => this.#stroke([MIDDLE], true)),
      togglePlay: events.togglePlay,
      wheelIgnored: () => this.#inspector.say("Hold Ctrl to zoom with the wheel."),
    });
  }

  fit(): void {
    this.#anchor.release();
    this.#viewport.fit();
    this.events.moved();
  }

  /** The start of a new input shapes the picture, and is brought into sight. */
  showSummary({ start, stateNames }: Summary, isNew: boolean): void {
    this.#pen.offer(stateNames);
    this.#start = start;
    if (!isNew) return;
    this.node.style.setProperty("--columns", `${start.width}`);
    this.node.style.setProperty("--rows", `${start.height}`);
    this.fit();
  }

  centerOn({ x, y }: Point): void {
    this.#move(({ scale }) => ({ x, y, scale }));
  }

  /** How the next picture should be framed, or null while the widget is hidden. */
  framing(): ReturnType<Viewport["framing"]> | null {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (width === 0 || height === 0) return null;
    return this.#viewport.framing({ width, height, pixelRatio: devicePixelRatio });
  }

  /** The view in which the reader sees the cells now. */
  view(): View | null {
    if (!this.#shown) return null;
    const { frame, request } = this.#shown;
    return { ...(this.#viewport.camera ?? frame.camera), ...request.size };
  }

  aim(): Aim | null {
    const view = this.view();
    return view && this.#pointer && { view, point: this.#pointer };
  }

  hold(): void {
    this.#viewport.hold();
  }

  release(): void {
    this.#viewport.release();
  }

  show(frame: Frame, request: FrameRequest): void {
    const last = this.#shown?.frame;
    this.#shown = { frame, request };
    last?.picture.close();
    this.#viewport.adopt(frame, request);
    this.#paint();
    if (!this.#pointer) this.showInspection(null);
    const items = legendItems(frame, request.hasLabels);
    const isKept = (item: Node, at: number): boolean =>
      item.isEqualNode(this.#legend.children[at] ?? null);
    if (items.length !== this.#legend.children.length || !items.every(isKept))
      this.#legend.replaceChildren(...items);
  }

  showInspection(inspection: Inspection | null): void {
    if (!this.#shown) return;
    const editing = this.isLocked ? "locked" : this.#isClose() ? "possible" : "too far";
    this.#inspector.show(this.#pointer && inspection, editing);
  }

  /** The picture as it is shown. */
  toPng(): Promise<Blob> {
    return new Promise((resolve, reject) => {
      this.#canvas.toBlob((png) => (png ? resolve(png) : reject("there is no picture")));
    });
  }

  #zoom(factor: number, aim = MIDDLE): void {
    const [view, frame, start] = [this.view(), this.#shown?.frame, this.#start];
    if (!view || !frame || !start) return;
    const around = factor > 1 ? this.#anchor.near(aim, view, frame.paper, start) : aim;
    this.#move((camera) => zoomed(camera, factor, around));
  }

  #goToStart(): void {
    const [start, view] = [this.#start, this.view()];
    this.#anchor.release();
    if (start && view) this.#move(() => showing(start, view));
    this.#canvas.focus({ preventScroll: true });
  }

  #isClose(): boolean {
    return (this.view()?.scale ?? 0) >= SMALLEST_TARGET;
  }

  #pencil(): HTMLButtonElement {
    const pencil = iconButton("pencil", "Draw by dragging", () => {
      this.#isDrawing = !this.#isDrawing;
      pencil.setAttribute("aria-pressed", `${this.#isDrawing}`);
      this.#canvas.classList.toggle("drawing", this.#isDrawing);
    });
    pencil.setAttribute("aria-pressed", "false");
    return pencil;
  }

  #move(change: (camera: Camera) => Camera): void {
    const view = this.view();
    if (!view) return;
    this.#viewport.place(change(view));
    this.#inspector.outlines.replaceChildren();
    this.#paint();
    this.events.moved();
  }

  #hover(at: Point | null): void {
    this.#pointer = at;
    if (at) this.events.aimed();
    else this.showInspection(null);
  }

  #stroke(points: Point[], starts: boolean): void {
    const view = this.view();
    if (!view || !this.profile.edits || this.isLocked || !this.#isClose()) return;
    this.events.stroke({ view, points, starts, state: this.#pen.state });
  }

  #paint(): void {
    const [context, view] = [this.#canvas.getContext("2d"), this.view()];
    if (!this.#shown || !context || !view) return;
    const { picture, labels, camera: drawn } = this.#shown.frame;
    const { width, height } = picture;
    if (this.#canvas.width !== width) this.#canvas.width = width;
    if (this.#canvas.height !== height) this.#canvas.height = height;
    const [grown, pitch] = [view.scale / drawn.scale, view.scale * view.pixelRatio];
    const left = Math.round((drawn.x - view.x) * pitch + (width * (1 - grown)) / 2);
    const top = Math.round((drawn.y - view.y) * pitch + (height * (1 - grown)) / 2);
    context.clearRect(0, 0, width, height);
    context.drawImage(picture, left, top, width * grown, height * grown);
    const zoom = grown * view.pixelRatio;
    context.setTransform(zoom, 0, 0, zoom, left + (width * grown) / 2, top + (height * grown) / 2);
    if (labels.length > 0) writeLabels(context, labels, drawn.scale);
    context.resetTransform();
    this.#toStart.hidden = !(
      this.profile.edits === "shown" &&
      this.#start &&
      isLost(this.#start, view)
    );
    this.node.classList.toggle("moved", this.#viewport.isFree);
  }
}
