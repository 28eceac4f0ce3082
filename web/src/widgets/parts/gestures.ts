// Turns the mouse, touch and the keyboard into pans, zooms, hovers and strokes.

import type { Point } from "../../worker/protocol";

/** A press that moves fewer pixels than this is a click. */
const CLICK_SLOP = { mouse: 5, finger: 10 };
/** Taps that follow within this many milliseconds are a double tap. */
const DOUBLE_TAP = 350;
const KEY_PAN = 48;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export const MIDDLE: Point = { x: 0, y: 0 };
export const ZOOM_STEP = 1.5;

export interface Gestures {
  /** Whether a drag draws rather than pans. */
  isDrawing(): boolean;
  pan(by: Point): void;
  /** Brings the next cell in this direction to the middle. */
  stepCell(direction: Point): void;
  zoom(factor: number, around: Point): void;
  fit(): void;
  hover(at: Point | null): void;
  isDescribed(at: Point): boolean;
  stroke(points: Point[], starts: boolean): void;
  editMiddle(): void;
  togglePlay(): void;
  /** The wheel was turned, but left to scroll the page. */
  wheelIgnored(): void;
}

export function listen(canvas: HTMLCanvasElement, to: Gestures): void {
  listenToPointers(canvas, to);
  listenToKeys(canvas, to);
  canvas.addEventListener("wheel", (event) => onWheel(canvas, event, to), { passive: false });
}

function pointOf(canvas: HTMLCanvasElement, { clientX, clientY }: MouseEvent): Point {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
}

const between = (from: Point, to: Point): Point => ({ x: to.x - from.x, y: to.y - from.y });
const span = (from: Point, to: Point): number => Math.hypot(to.x - from.x, to.y - from.y);

function listenToPointers(canvas: HTMLCanvasElement, to: Gestures): void {
  const pressed = new Map<number, Point>();
  let mode: "click" | "pan" | "draw" = "click";
  let lastTap = -Infinity;

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pointOf(canvas, event));
    mode = pressed.size === 1 ? "click" : "pan";
  });
  canvas.addEventListener("pointermove", (event) => {
    const at = pointOf(canvas, event);
    const from = pressed.get(event.pointerId);
    if (!from) return event.pointerType === "mouse" ? to.hover(at) : undefined;
    const slop = CLICK_SLOP[event.pointerType === "mouse" ? "mouse" : "finger"];
    if (mode === "click" && span(from, at) < slop) return;
    const starts = mode === "click";
    if (starts) mode = to.isDrawing() ? "draw" : "pan";
    pressed.set(event.pointerId, at);
    to.hover(null);
    if (mode === "draw") return to.stroke([from, at], starts);
    // A pinch turns about the finger that stayed.
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return to.pan(between(from, at));
    const middle = (one: Point): Point => ({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 });
    to.pan(between(middle(from), middle(at)));
    to.zoom(Math.max(span(at, other), 1) / Math.max(span(from, other), 1), middle(at));
  });
  canvas.addEventListener("pointerup", (event) => {
    const from = pressed.get(event.pointerId);
    pressed.delete(event.pointerId);
    canvas.focus({ preventScroll: true, focusVisible: false });
    if (!from || mode !== "click") return;
    // A finger cannot hover, so its first tap on a cell only asks about it, and a double tap
    // leaves no time to read the answer.
    const isMeant = event.timeStamp - lastTap > DOUBLE_TAP && to.isDescribed(from);
    const edits = event.pointerType === "mouse" || to.isDrawing() || isMeant;
    lastTap = event.timeStamp;
    to.hover(from);
    if (edits) to.stroke([from], true);
  });
  canvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  // A finger always leaves, but what it tapped should stay described.
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "mouse") to.hover(canvas.matches(":focus-visible") ? MIDDLE : null);
  });
  // One finger scrolls the page up and down, so it takes two to pan that way.
  const keepTwoFingers = (event: TouchEvent): void => {
    if (event.touches.length > 1 && event.cancelable) event.preventDefault();
  };
  canvas.addEventListener("touchstart", keepTwoFingers, { passive: false });
  canvas.addEventListener("touchmove", keepTwoFingers, { passive: false });
}

function listenToKeys(canvas: HTMLCanvasElement, to: Gestures): void {
  const actions: Record<string, () => void> = {
    "+": () => to.zoom(ZOOM_STEP, MIDDLE),
    "=": () => to.zoom(ZOOM_STEP, MIDDLE),
    "-": () => to.zoom(1 / ZOOM_STEP, MIDDLE),
    "0": () => to.fit(),
    " ": () => to.togglePlay(),
    Enter: () => to.editMiddle(),
  };
  canvas.addEventListener("keydown", (event) => {
    const [arrow, action] = [ARROWS[event.key], actions[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || action)) return;
    event.preventDefault();
    if (arrow && event.shiftKey) to.stepCell(arrow);
    else if (arrow) to.pan({ x: -arrow.x * KEY_PAN, y: -arrow.y * KEY_PAN });
    action?.();
    to.hover(MIDDLE);
  });
  canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && to.hover(MIDDLE));
  canvas.addEventListener("blur", () => to.hover(null));
}

/** A reader who scrolls past a widget must not be caught by it. */
function onWheel(canvas: HTMLCanvasElement, event: WheelEvent, to: Gestures): void {
  if (!event.ctrlKey && !event.metaKey && !canvas.matches(":focus")) {
    to.wheelIgnored();
    return;
  }
  event.preventDefault();
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
  to.zoom(Math.exp(-Math.max(-30, Math.min(30, pixels)) / 120), pointOf(canvas, event));
}
