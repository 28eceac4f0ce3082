// The objects of a census as cards, the commonest first. Each is drawn when it comes into sight.

import type { Census } from "../../package/types";
import { button, figure, html, setText } from "../../widgets/dom";
import { Engine } from "../../worker/client";
import { isDark } from "../theme";

const PICTURE = { width: 128, height: 88 };

type Entry = Census["census"][number];

export interface GalleryEvents {
  openObject(apgcode: string): void;
  openSoup(number: number): void;
}

interface Card {
  entry: Entry;
  node: HTMLElement;
  canvas: HTMLCanvasElement;
  name: HTMLElement;
  count: HTMLElement;
}

export class Gallery {
  readonly node = html("ul", { class: "gallery", "aria-label": "Objects" });
  readonly #cards = new Map<string, Card>();
  readonly #engine = new Engine();
  #rule = "";
  readonly #sight = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        const card = this.#cards.get((target as HTMLElement).dataset.apgcode ?? "");
        if (card && isIntersecting) void this.#portray(card);
      }
    },
    { rootMargin: "100%" },
  );

  constructor(private readonly events: GalleryEvents) {}

  clear(): void {
    this.#engine.stop();
    this.#sight.disconnect();
    this.#cards.clear();
    this.node.replaceChildren();
  }

  show({ rule, census }: Census, isOver: boolean): void {
    this.#rule = rule;
    const nodes = census.map((entry) => {
      const card = this.#cards.get(entry.apgcode) ?? this.#add(entry);
      card.entry = entry;
      setText(card.count, figure(entry.count));
      return card.node;
    });
    // A card must not move away from under a click or the focus, until the census is over.
    const isHeld = !isOver && this.node.matches(":hover, :focus-within");
    if (isHeld) this.node.append(...nodes.filter((node) => !node.isConnected));
    else if (nodes.some((node, at) => node !== this.node.children[at])) this.node.append(...nodes);
  }

  redraw(): void {
    for (const { node } of this.#cards.values()) this.#sight.observe(node);
  }

  #add(entry: Entry): Card {
    const { apgcode } = entry;
    const [canvas, name, count] = [html("canvas"), html("span", { class: "name" }), html("b")];
    const soup = button("Open its soup", () => this.events.openSoup(card.entry.samples[0] ?? 0));
    // Only these codes spell their cells.
    const hasCells = apgcode.startsWith("x");
    const object = hasCells ? button("", () => this.events.openObject(apgcode)) : html("div");
    object.className = "object";
    object.append(
      canvas,
      html("span", {}, count, " × ", name),
      html("code", { title: apgcode }, apgcode),
    );
    const node = html("li", { "data-apgcode": apgcode }, object, soup);
    const card = { entry, node, canvas, name, count };
    this.#cards.set(apgcode, card);
    this.#sight.observe(node);
    return card;
  }

  async #portray({ entry, node, canvas, name }: Card): Promise<void> {
    this.#sight.unobserve(node);
    const size = { ...PICTURE, pixelRatio: devicePixelRatio };
    const portrait = await this.#engine
      .call("portray", entry.apgcode, this.#rule, size, { isDark: isDark() })
      .catch(() => undefined);
    const kind = portrait?.words?.replace(/^an? /, "");
    name.textContent = portrait?.name ?? kind ?? "object with no picture";
    node.title = portrait?.words ?? "";
    if (!portrait?.picture) return;
    [canvas.width, canvas.height] = [portrait.picture.width, portrait.picture.height];
    canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(portrait.picture);
  }
}
