// The engine's legend as a list. Each mark has a shape of its own, so color never stands alone.

import { type Frame, SMALLEST_LABELED } from "../../worker/protocol";
import { html, svg } from "../dom";

const CELL = "M1 1h12v12H1z";
const DOT = "M5 7a2 2 0 1 0 4 0 2 2 0 1 0-4 0";
const DISC = "M2 7a5 5 0 1 0 10 0A5 5 0 1 0 2 7";

/** Shapes within shapes are holes. */
const SHAPES: Record<string, string> = {
  "crossed-cell": `${CELL}M4 3L3 4l3 3-3 3 1 1 3-3 3 3 1-1-3-3 3-3-1-1-3 3z`,
  "dotted-cell": CELL + DOT,
  line: "M0 5.5h14v3H0z",
  dashes: "M0 5.5h5.5v3H0zM8.5 5.5H14v3H8.5z",
  ring: `${DISC}M4.2 7a2.8 2.8 0 1 0 5.6 0 2.8 2.8 0 1 0-5.6 0`,
  disc: DISC,
  diamond: "M7 1l6 6-6 6-6-6z",
  arrow: "M5 1L3 3l4 4-4 4 2 2 6-6z",
};

export function legendItems({ legend, camera }: Frame, hasLabels: boolean): HTMLElement[] {
  const isLabeled = hasLabels && camera.scale >= SMALLEST_LABELED;
  // A label covers the mark of its cell.
  const shown = legend.filter(({ mark }) => !isLabeled || !["ring", "disc"].includes(mark));
  const items = shown.map(({ implied, label, color, mark }) => {
    const path = isLabeled && mark.endsWith("-cell") ? CELL : (SHAPES[mark] ?? CELL);
    const shape = svg("path", { d: path, fill: color, "data-mark": mark });
    const swatch = svg("svg", { viewBox: "0 0 14 14", "aria-hidden": "true" }, shape);
    return html("li", {}, swatch, html("span", { class: "spoken" }, implied), label);
  });
  const counts = isLabeled ? "numbers count neighbors" : "zoom in for the counts";
  return hasLabels ? [...items, html("li", { class: "remark" }, counts)] : items;
}
