// The buttons that copy a link or embed code, and the text that they copied.

import type { Job } from "../package/types";
import { copy } from "../widgets/clipboard";
import { button, html } from "../widgets/dom";
import { isSameJob } from "../widgets/state/document";
import type { Widget } from "../widgets/widget";
import { LinkError, MAX_LINK, type State, toFragment } from "./link";
import { isPublic, snippet } from "./snippet";

export class Sharing {
  readonly buttons = html(
    "div",
    { class: "sharing" },
    button("Copy link", () => void this.#copyLink()),
    button("Copy embed code", () => void this.#copySnippet()),
  );
  readonly #status = html("p", { role: "status" });
  readonly #copied = html("textarea", { readonly: "", hidden: "", rows: 3 });
  readonly outcome = html("div", { class: "copied" }, this.#status, this.#copied);
  /** What was last copied, if it is still true. */
  #what: string | undefined;

  constructor(
    private readonly job: Job,
    private readonly widget: Widget,
  ) {
    widget.store.subscribe((before) => {
      if (isSameJob(before, widget.store.doc)) return;
      if (this.#what) this.#report(`${this.#what} is out of date now. Copy it again.`);
      else if (widget.store.doc.example) this.#report("");
      this.#what = undefined;
    });
  }

  #state(): State {
    const { store, timeline } = this.widget;
    const { text: input, options } = store.doc;
    const end = timeline.bookmark === "end" ? { isAtEnd: true } : {};
    return { job: this.job, input, options, position: timeline.position, ...end };
  }

  // The link stays out of the address bar, where it would go stale with the next edit.
  async #copyLink(): Promise<void> {
    const link = toFragment(this.#state()).then((hash) => new URL(hash, location.href).href);
    await this.#copy("Link", link).catch((error: unknown) => {
      if (!(error instanceof LinkError)) throw error;
      this.#report(error.message);
    });
  }

  async #copySnippet(): Promise<void> {
    const isServed = isPublic(new URL(location.href));
    const script = isServed ? new URL("tilewalk.js", location.href).href : "tilewalk.js";
    const advice = isServed
      ? ""
      : " Put tilewalk.js, from this page’s folder, beside your own page.";
    const state = this.#state();
    // An attribute's position stops at the end, so the end goes to where the reader has stepped.
    if (state.position > this.widget.timeline.length)
      state.options = { ...state.options, generations: `${state.position}` };
    await this.#copy("Embed code", Promise.resolve(snippet(state, script)), advice);
  }

  async #copy(what: string, content: Promise<string>, advice = ""): Promise<void> {
    const { doc } = this.widget.store;
    this.#what = undefined;
    this.#report("");
    const [isCopied, text] = await Promise.all([copy("text/plain", content), content]);
    if (!isSameJob(doc, this.widget.store.doc)) return;
    // Showing a very long text would freeze the page.
    const shown = text.length <= 2 * MAX_LINK ? text : undefined;
    this.#what = `The ${what.toLowerCase()}`;
    this.#copied.setAttribute("aria-label", what);
    if (isCopied) return this.#report(`${what} copied.${advice}`, shown);
    const remedy = shown ? "Copy it from here." : "It is too long to show.";
    this.#report(`The browser would not copy it. ${remedy}${advice}`, shown);
    this.#copied.select();
  }

  #report(status: string, text?: string): void {
    this.#status.textContent = status;
    this.#copied.hidden = text === undefined;
    this.#copied.value = text ?? "";
  }
}
