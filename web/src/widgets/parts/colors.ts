// The colors that a page gives to the picture through CSS variables.

import type { ColorName, Palette } from "../../worker/protocol";
import { html } from "../dom";

const NAMES: ColorName[] = ["paper", "empty", "occupied", "path", "highlight"];

export class Colors {
  isDark = false;
  /** Unseen elements that wear the variables. Their transitions tell of every change. */
  readonly node = html("div", { class: "swatches", "aria-hidden": "true" });
  readonly #swatches = NAMES.map((name) => [name, html("i")] as const);
  readonly #pixel = html("canvas", { width: 1, height: 1 });

  constructor(changed: () => void) {
    for (const [name, swatch] of this.#swatches) {
      swatch.style.color = `var(--tilewalk-${name}, transparent)`;
      this.node.append(swatch);
    }
    this.node.addEventListener("transitionend", changed);
  }

  palette(): Palette {
    const chosen = this.#swatches.map(([name, it]) => [
      name,
      this.#rgb(getComputedStyle(it).color),
    ]);
    return { isDark: this.isDark, ...Object.fromEntries(chosen) };
  }

  /** Any color of CSS as 0xRRGGBB, found by painting with it. A transparent one is none. */
  #rgb(color: string): number | undefined {
    if (color === "rgba(0, 0, 0, 0)") return undefined;
    const context = this.#pixel.getContext("2d", { willReadFrequently: true });
    if (!context) return undefined;
    context.globalCompositeOperation = "copy";
    context.fillStyle = color;
    context.fillRect(0, 0, 1, 1);
    const rgba = new DataView(context.getImageData(0, 0, 1, 1).data.buffer).getUint32(0);
    return (rgba & 0xff) === 0 ? undefined : rgba >>> 8;
  }
}
