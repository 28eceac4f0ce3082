// The small chart behind the scrubber: a count against the position.

import type { Summary } from "../../worker/protocol";
import { figure, html, svg } from "../dom";
import type { Profile } from "../jobs";

/** At most this many bars, evenly spread, carry their counts. */
const MAX_LABELS = 14;

export class Plot {
  readonly #shape = svg("path");
  readonly #chart = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, this.#shape);
  readonly #title = html("span", { class: "title" });
  readonly #labels = html("div", { class: "counts" });
  readonly node = html(
    "div",
    { class: "plot", part: "plot", role: "img", "aria-label": "Plot" },
    this.#title,
    this.#chart,
    this.#labels,
  );

  constructor(private readonly style: Profile["plot"]) {
    this.#shape.setAttribute("class", style.shape);
  }

  show({ series, length }: Summary): void {
    const peak = series.reduce((most, [, count]) => Math.max(most, count), 0);
    const points = series.map(
      ([at, count]): Corner => [at / (length || 1), 1 - count / (peak || 1)],
    );
    const isBars = this.style.shape === "bars";
    this.#shape.setAttribute("d", isBars ? bars(points) : line(points));
    // The bars of a very long job each stand for several positions.
    const counts = isBars && series.length === length ? series.map(([, n]) => figure(n)) : [];
    const stride = Math.ceil(
      (counts.length * Math.max(figure(Math.round(peak)).length / 3, 1)) / MAX_LABELS,
    );
    const label = (count: string, at: number): Node => html("span", {}, at % stride ? "" : count);
    this.#labels.replaceChildren(...counts.map(label));
    this.#title.textContent = `${this.style.label} (scale 0 to ${figure(Math.round(peak))})`;
    this.node.setAttribute("aria-label", [this.#title.textContent, ...counts].join("; "));
  }

  /** Takes up a share of the width, when the scrubber goes on past the end. */
  span(share: number): void {
    this.#chart.style.width = `${100 * share}%`;
  }
}

type Corner = [number, number];

/** The outline closes outside the chart, so that only its top is seen stroked. */
function line(points: Corner[]): string {
  return `M-1 2V${points[0]?.[1] ?? 1}${points.map(([x, y]) => `L${x} ${y}`).join("")}H2V2Z`;
}

function bars(points: Corner[]): string {
  const shapes = points.map(([left, top], index) => {
    const right = points[index + 1]?.[0] ?? 1;
    const gap = points.length > 60 ? 0 : (right - left) * 0.08;
    return `M${left + gap} 1V${Math.min(top, 0.97)}H${right - gap}V1Z`;
  });
  return shapes.join("");
}
