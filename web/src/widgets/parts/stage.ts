// The picture. The worker draws it; until a new one comes, the last is moved under the pointer.

import { panned, zoomed } from "../../worker/camera";
import type {
  Aim,
  Camera,
  Frame,
  FrameRequest,
  Inspection,
  Point,
  Stroke,
  View,
} from "../../worker/protocol";
import { html, iconButton } from "../dom";
import type { Profile } from "../jobs";
import { Viewport } from "../state/viewport";
import { listen, MIDDLE, ZOOM_STEP } from "./gestures";
import { Inspector, KEYS } from "./inspector";
import { legendItems } from "./legend";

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
  readonly #viewport = new Viewport();
  readonly #inspector: Inspector;
  #shown: { frame: Frame; request: FrameRequest } | undefined;
  #pointer: Point | null = null;
  #isDrawing = false;

  constructor(
    private readonly profile: Profile,
    private readonly events: StageEvents,
  ) {
    this.#inspector = new Inspector(profile.hints, this.#canvas);
    const zoom = (factor: number, around = MIDDLE): void =>
      this.#move((camera) => zoomed(camera, factor, around));
    const tools = html(
      "div",
      { class: "tools", part: "tools" },
      iconButton("plus", "Zoom in", () => zoom(ZOOM_STEP)),
      iconButton("minus", "Zoom out", () => zoom(1 / ZOOM_STEP)),
      iconButton("fit", "Fit to view", () => this.fit()),
    );
    if (profile.edits === "shown") tools.append(this.#pencil());
    this.#canvas.setAttribute(
      "aria-label",
      `Picture. Arrows pan; Enter acts on the middle cell. ${KEYS}`,
    );
    const view = html("div", { class: "view" }, this.#canvas, this.#inspector.outlines);
    const picture = html("div", { class: "picture" }, view, tools);
    this.node = html("div", { class: "stage" }, picture, this.#legend, this.#inspector.words);

    new ResizeObserver(events.moved).observe(this.#canvas);
    listen(this.#canvas, {
      isDrawing: () => this.#isDrawing,
      pan: (by) => this.#move((camera) => panned(camera, by)),
      stepCell: events.stepCell,
      zoom,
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
    this.#viewport.fit();
    this.events.moved();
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
    if (JSON.stringify(frame.legend) === JSON.stringify(last?.legend)) return;
    this.#legend.replaceChildren(...legendItems(frame.legend));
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
    this.events.stroke({ view, points, starts });
  }

  #paint(): void {
    const [context, view] = [this.#canvas.getContext("2d"), this.view()];
    if (!this.#shown || !context || !view) return;
    const { picture, camera: drawn } = this.#shown.frame;
    const { width, height } = picture;
    if (this.#canvas.width !== width) this.#canvas.width = width;
    if (this.#canvas.height !== height) this.#canvas.height = height;
    const [grown, pitch] = [view.scale / drawn.scale, view.scale * view.pixelRatio];
    const left = Math.round((drawn.x - view.x) * pitch + (width * (1 - grown)) / 2);
    const top = Math.round((drawn.y - view.y) * pitch + (height * (1 - grown)) / 2);
    context.clearRect(0, 0, width, height);
    context.drawImage(picture, left, top, width * grown, height * grown);
    this.node.classList.toggle("moved", this.#viewport.isFree);
  }
}
