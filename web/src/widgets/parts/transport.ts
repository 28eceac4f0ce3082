// Play, pause, the steps and the scrubber.

import type { Summary } from "../../worker/protocol";
import { html, iconButton, setIcon, setText } from "../dom";
import type { Profile } from "../jobs";
import type { Timeline } from "../state/timeline";
import { Plot } from "./plot";

export class Transport {
  readonly node: HTMLElement;
  readonly #play = iconButton("play", "Play", () => this.timeline.toggle());
  readonly #furthest = iconButton("furthest", "Go to the furthest point", () => {
    this.#jump(this.#furthestAt ?? 0);
  });
  readonly #scrubber = html("input", { type: "range", min: 0, max: 0, "aria-label": "Position" });
  readonly #caption = html("span", { class: "caption", part: "caption" });
  readonly #plot: Plot;
  #furthestAt: number | null = null;

  constructor(
    private readonly timeline: Timeline,
    plot: Profile["plot"],
  ) {
    this.#plot = new Plot(plot);
    this.#scrubber.addEventListener("input", () => this.#jump(this.#scrubber.valueAsNumber));
    const back = iconButton("back", "Step back", () => this.#jump(timeline.position - 1));
    const forward = iconButton("forward", "Step forward", () => this.#jump(timeline.position + 1));
    this.#furthest.hidden = true;
    const buttons = html("div", { class: "buttons" }, back, this.#play, forward, this.#furthest);
    const track = html("div", { class: "track" }, this.#plot.node, this.#scrubber);
    const parts = [buttons, this.#caption, track];
    this.node = html("div", { class: "transport", part: "controls" }, ...parts);
  }

  showSummary(summary: Summary): void {
    this.#furthestAt = summary.furthestAt;
    this.#furthest.hidden = summary.furthestAt === null;
    this.#plot.show(summary);
    this.show();
  }

  show(caption = this.#caption.textContent): void {
    const { position, length, last, isPlaying } = this.timeline;
    this.#scrubber.max = `${last}`;
    this.#scrubber.value = `${position}`;
    if (caption) this.#scrubber.setAttribute("aria-valuetext", caption);
    this.#plot.span(last > length ? length / last : 1);
    this.#caption.setAttribute("aria-live", isPlaying ? "off" : "polite");
    setText(this.#caption, caption);
    // A click is lost if the icon is replaced under it.
    if (isPlaying === this.#play.classList.contains("pause")) return;
    if (isPlaying) setIcon(this.#play, "pause", "Pause");
    else setIcon(this.#play, "play", "Play");
  }

  #jump(position: number): void {
    this.timeline.pause();
    this.timeline.seek(position);
  }
}
