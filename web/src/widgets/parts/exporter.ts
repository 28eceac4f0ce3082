// The menu that copies or downloads what is shown, and says what that is.

import { type Fault, isFault } from "../../package/error";
import type { Job } from "../../package/types";
import { asFault, Engine } from "../../worker/client";
import type { Frame, TextFormat } from "../../worker/protocol";
import { copy, download } from "../clipboard";
import type { Context } from "../commands";
import { button, html, iconButton, setText, withCode } from "../dom";
import { planOf } from "../options";
import { patternExtension } from "../pattern-file";
import type { Action } from "../session";
import type { Colors } from "./colors";
import { link, sentence } from "./messages";
import type { Stage } from "./stage";

type Format = TextFormat | "picture" | "animation" | "input";

const FORMATS: Record<Format, { name: string; extension: string; type?: string }> = {
  rle: { name: "RLE", extension: "rle", type: "text/plain" },
  grid: { name: "Grid", extension: "txt", type: "text/plain" },
  macrocell: { name: "Macrocell", extension: "mc", type: "text/plain" },
  picture: { name: "Picture", extension: "png", type: "image/png" },
  // No clipboard takes a GIF.
  animation: { name: "GIF", extension: "gif" },
  input: { name: "Input text", extension: "txt", type: "text/plain" },
};

const EMPTY: Fault = {
  kind: "input",
  message: "the picture is empty, so there is nothing to save",
};

export class Exporter {
  readonly #menu = html("div", { class: "menu", role: "group", "aria-label": "What is shown" });
  readonly #opener = iconButton("download", "Copy or download", () => {
    this.#unfold(this.#menu.hidden === true);
  });
  readonly #saved = html("p", { class: "saved" });
  readonly #status = html("p", { role: "status" });
  readonly node = html("div", { class: "export" }, this.#opener, this.#menu);
  /** Draws an animation, while there is one to draw. */
  #animator: Engine | undefined;
  #isEmpty = true;
  /** What the reader should know of the last file. */
  #notes: string[] = [];

  constructor(
    private readonly job: Job,
    private readonly context: Context,
    private readonly stage: Stage,
    private readonly colors: Colors,
  ) {
    const { formats } = context.profile;
    const others: Format[] = EDITION === "playground" ? ["picture", "animation"] : ["picture"];
    const rows = (all: Format[]): Node[] => all.flatMap((format) => this.#row(format));
    if (formats.length > 0) this.#menu.append(this.#saved, ...rows(formats), html("hr"));
    this.#menu.append(...rows([...others, "input"]), this.#status);
    this.#unfold(false);
    context.store.subscribe(() => this.#animator || this.#status.replaceChildren());
    this.node.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      this.#unfold(false);
      this.#opener.focus();
    });
  }

  show({ count, position }: Frame): void {
    const { profile, shown } = this.context;
    if (!shown) return;
    this.#isEmpty = profile.isEmpty(count, shown.result);
    setText(this.#saved, sentence(profile.saved?.(count, position, shown.result) ?? ""));
  }

  stop(): void {
    this.#animator?.stop();
  }

  #row(format: Format): Node[] {
    const { name, type } = FORMATS[format];
    const buttons = [
      ...(type ? [button("Copy", () => void this.#report(() => this.#copy(format, type)))] : []),
      button("Download", () => void this.#report(() => this.#download(format))),
    ];
    for (const it of buttons) it.setAttribute("aria-label", `${it.textContent} ${name}`);
    return [
      type ? html("span", {}, name) : html("span", { class: "wide" }, name, " of the whole run"),
      ...buttons,
    ];
  }

  #unfold(isOpen: boolean): void {
    this.#menu.hidden = !isOpen;
    this.#opener.setAttribute("aria-expanded", `${isOpen}`);
    if (!this.#animator) this.#status.replaceChildren();
    if (isOpen) addEventListener("pointerdown", this.#closeIfOutside);
    else removeEventListener("pointerdown", this.#closeIfOutside);
  }

  readonly #closeIfOutside = (event: Event): void => {
    if (!event.composedPath().includes(this.node)) this.#unfold(false);
  };

  async #copy(format: Format, type: string): Promise<string> {
    const isCopied = await copy(type, this.#make(format));
    const { name } = FORMATS[format];
    return isCopied ? `${name} copied` : "the browser would not copy it, but it can be downloaded";
  }

  async #download(format: Format): Promise<string> {
    const name =
      format === "input"
        ? `${this.job}-input.${this.#inputExtension()}`
        : `${this.job}.${FORMATS[format].extension}`;
    download(name, await this.#make(format));
    return `downloaded as ${name}`;
  }

  /** One with which the text opens in the program that it came from. */
  #inputExtension(): string {
    const { profile, store } = this.context;
    const { text } = store.doc;
    if (!profile.emptyGrid || (text.includes("[") && !patternExtension(text))) return "txt";
    const lastRow = text.slice(text.trimEnd().lastIndexOf("\n") + 1);
    return (
      patternExtension(text) ??
      (lastRow.includes("\t") ? "tsv" : /[,;]/.test(lastRow) ? "csv" : "txt")
    );
  }

  async #make(format: Format): Promise<string | Blob> {
    const { store, timeline } = this.context;
    if (format === "input") return store.doc.text;
    if (format === "animation") return this.#animate();
    if (format === "picture")
      return this.#inOrder(() => (this.#isEmpty ? Promise.reject(EMPTY) : this.stage.toPng()));
    const { position } = timeline;
    const { text, notes } = await this.#inOrder((engine) => engine.call("write", position, format));
    this.#notes = notes;
    return text;
  }

  /** Does something once the picture is of the present input, and fails if it cannot be. */
  #inOrder<T>(perform: Action<T>["perform"]): Promise<T> {
    return new Promise((done, failed) => this.context.session.act({ perform, done, failed }));
  }

  async #animate(): Promise<Blob> {
    const { task } = planOf(this.job, this.context.store.doc);
    if (isFault(task)) throw task;
    this.stop();
    const engine = new Engine("alone");
    this.#animator = engine;
    this.#status.replaceChildren(
      "Drawing the GIF… ",
      link("Cancel", () => engine.stop()),
    );
    try {
      await engine.call("open", task);
      return new Blob([await engine.call("animate", this.colors.palette())]);
    } finally {
      engine.stop();
      if (this.#animator === engine) this.#animator = undefined;
    }
  }

  async #report(work: () => Promise<string>): Promise<void> {
    this.#notes = [];
    this.#status.replaceChildren();
    const outcome = await work().catch((thrown) => asFault(thrown).message);
    const words = [outcome, ...this.#notes].map((it) => sentence(it)).join(" ");
    this.#status.replaceChildren(...withCode(words));
  }
}
