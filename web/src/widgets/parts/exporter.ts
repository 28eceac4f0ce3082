// The menu that copies or downloads what is shown.

import type { Job } from "../../package/types";
import { asFault } from "../../worker/client";
import type { TextFormat, Written } from "../../worker/protocol";
import { copy, download } from "../clipboard";
import type { Context } from "../commands";
import { button, html, iconButton, withCode } from "../dom";
import { sentence } from "./messages";
import type { Stage } from "./stage";

type Format = TextFormat | "picture";

const FORMATS: Record<Format, { name: string; extension: string; type: string }> = {
  rle: { name: "RLE", extension: "rle", type: "text/plain" },
  grid: { name: "Grid", extension: "txt", type: "text/plain" },
  macrocell: { name: "Macrocell", extension: "mc", type: "text/plain" },
  picture: { name: "Picture", extension: "png", type: "image/png" },
};

export class Exporter {
  readonly #menu = html("div", { class: "menu", role: "group", "aria-label": "What is shown" });
  readonly #opener = iconButton("download", "Copy or download", () => {
    this.#unfold(this.#menu.hidden === true);
  });
  readonly #status = html("p", { role: "status" });
  readonly node = html("div", { class: "export" }, this.#opener, this.#menu);
  /** What the reader should know of the last file. */
  #notes: string[] = [];

  constructor(
    private readonly job: Job,
    private readonly context: Context,
    private readonly stage: Stage,
  ) {
    for (const format of [...context.profile.formats, "picture" as const]) {
      const { name } = FORMATS[format];
      const buttons = [
        button("Copy", () => void this.#report(this.#copy(format))),
        button("Download", () => void this.#report(this.#download(format))),
      ];
      for (const it of buttons) it.setAttribute("aria-label", `${it.textContent} ${name}`);
      this.#menu.append(html("span", {}, name), ...buttons);
    }
    this.#menu.append(this.#status);
    this.#unfold(false);
    this.node.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      this.#unfold(false);
      this.#opener.focus();
    });
  }

  #unfold(isOpen: boolean): void {
    this.#menu.hidden = !isOpen;
    this.#opener.setAttribute("aria-expanded", `${isOpen}`);
    this.#status.replaceChildren();
    if (isOpen) addEventListener("pointerdown", this.#closeIfOutside);
    else removeEventListener("pointerdown", this.#closeIfOutside);
  }

  readonly #closeIfOutside = (event: Event): void => {
    if (!event.composedPath().includes(this.node)) this.#unfold(false);
  };

  async #copy(format: Format): Promise<string> {
    const { name, type } = FORMATS[format];
    const isCopied = await copy(type, this.#make(format));
    return isCopied ? `${name} copied` : "the browser would not copy it, but it can be downloaded";
  }

  async #download(format: Format): Promise<string> {
    const name = `${this.job}.${FORMATS[format].extension}`;
    download(name, await this.#make(format));
    return `downloaded as ${name}`;
  }

  async #make(format: Format): Promise<string | Blob> {
    this.#notes = [];
    if (format === "picture") return this.stage.toPng();
    const { session, timeline } = this.context;
    const { text, notes } = await new Promise<Written>((done, failed) => {
      const { position } = timeline;
      session.act({ perform: (engine) => engine.call("write", position, format), done, failed });
    });
    this.#notes = notes;
    return text;
  }

  async #report(work: Promise<string>): Promise<void> {
    this.#status.replaceChildren();
    const outcome = await work.catch((thrown) => asFault(thrown).message);
    const words = [outcome, ...this.#notes].map((it) => sentence(it)).join(" ");
    this.#status.replaceChildren(...withCode(words));
  }
}
