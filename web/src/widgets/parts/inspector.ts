// The cell that the reader points at: its outline, its description, and what a click would do.

import type { Inspection, Outline, Point } from "../../worker/protocol";
import { html, setText, svg } from "../dom";
import type { Profile } from "../jobs";

export const KEYS = "Shift+arrow moves a cell; +, − and 0 zoom; Space plays.";
/** A cell that is smaller than a ring of this radius, in pixels, gets one around it. */
const RING = 9;

export type Editing = "possible" | "too far" | "locked";

export class Inspector {
  readonly outlines = svg("svg", { class: "outlines", "aria-hidden": "true" });
  readonly #tip = html("span", { class: "tip" });
  readonly #hint = html("span", { class: "hint" });
  readonly words = html("p", { class: "guide", part: "hint" }, this.#tip, " ", this.#hint);

  constructor(
    private readonly hints: Profile["hints"],
    private readonly canvas: HTMLCanvasElement,
  ) {}

  show(inspection: Inspection | null, editing: Editing): void {
    const hasKeys = this.canvas.matches(":focus-visible");
    const isTouch = matchMedia("(pointer: coarse)").matches;
    this.outlines.replaceChildren(...(inspection ? shapes(inspection) : []));
    this.#tip.setAttribute("aria-live", hasKeys ? "polite" : "off");
    this.#tip.classList.toggle("described", inspection !== null);
    const invitation = isTouch ? "Tap a cell" : "Point at a cell, or use the arrow keys,";
    setText(
      this.#tip,
      inspection ? `${inspection.words}.` : `${invitation} to see ${this.hints.point}.`,
    );

    const { click } = this.hints;
    const verb = hasKeys ? "Enter" : isTouch ? "A second tap" : "A click";
    const edit = editing === "possible" ? `${verb} ${click}.` : "Zoom in to edit.";
    const keys = hasKeys ? [KEYS] : [];
    setText(this.#hint, [...(click && editing !== "locked" ? [edit] : []), ...keys].join(" "));
  }

  say(words: string): void {
    setText(this.#tip, words);
  }

  /** Whether a point lies in the cell that is described. */
  covers({ x, y }: Point): boolean {
    const cell = this.outlines.querySelector<SVGPolygonElement>("polygon.aimed");
    // Older browsers take only their own kind of point here.
    const point = cell?.ownerSVGElement?.createSVGPoint();
    return cell?.isPointInFill(point && Object.assign(point, { x, y })) ?? false;
  }
}

function shapes({ cell, neighbors }: Inspection): SVGElement[] {
  const polygon = ({ corners }: Outline, kind: string): SVGElement =>
    svg("polygon", { points: corners.join(" "), class: kind });
  const mean = (axis: 0 | 1): number =>
    cell.corners.reduce((sum, corner) => sum + corner[axis], 0) / cell.corners.length;
  const [cx, cy] = [mean(0), mean(1)];
  if (cell.corners.every(([x, y]) => Math.hypot(x - cx, y - cy) < RING / 2))
    return [polygon(cell, "aimed small"), svg("circle", { cx, cy, r: RING, class: "aimed" })];
  const around = neighbors.map((it) => polygon(it, it.occupied ? "taken" : "free"));
  return [...around, polygon(cell, "aimed")];
}
