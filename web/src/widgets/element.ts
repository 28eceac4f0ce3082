// A widget as a custom element: its attributes, properties and children, turned into changes.

import type { TilewalkElement } from "../package/elements";
import type { Job } from "../package/types";
import { childText } from "./children";
import { fetchInto } from "./files";
import { PROFILES, type Setting } from "./jobs";
import { attributesOf, readAttribute, writeAttributes } from "./options";
import {
  type Doc,
  NO_DOC,
  type Position,
  positionOf,
  withOption,
  withText,
} from "./state/document";
import { Slot } from "./state/storage";
import { prefersCalm } from "./state/timeline";
import { Widget } from "./widget";

const widgets = new WeakMap<Element, Widget>();

/** The inside of an element, for the playground. */
export function widgetOf(element: TilewalkElement): Widget {
  const widget = widgets.get(element);
  if (!widget) throw new Error("the element is of another script");
  return widget;
}

export function elementFor(job: Job, style: CSSStyleSheet): CustomElementConstructor {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const { settings } = PROFILES[job];

  return class extends HTMLElement implements TilewalkElement {
    static observedAttributes = [
      ...["theme", "view", "labels", "src", "position", "autoplay"],
      ...settings.flatMap(attributesOf),
    ];

    readonly #widget = new Widget(this, job);
    /** The text of the children when they were last read. */
    #children: string | undefined;
    #hasInput = false;
    /** A position that a script has only just set outlasts the input that it sets next. */
    #justSought: Position | undefined;
    #isReflecting = false;
    readonly #sight = new IntersectionObserver((entries) => {
      if (entries.some((entry) => entry.isIntersecting)) this.#autoplay();
    });

    constructor() {
      super();
      widgets.set(this, this.#widget);
      const shadow = this.attachShadow({ mode: "open" });
      shadow.adoptedStyleSheets = [style];
      shadow.append(this.#widget.node);
      this.#widget.store.subscribe(() => this.#reflect());
      const watched = { childList: true, characterData: true, subtree: true };
      new MutationObserver(() => this.#widget.store.hasStarted && this.#readChildren()).observe(
        this,
        watched,
      );
      // A page may set a property before this script has come, which would hide the accessor.
      for (const name of ["input", "position"].filter((name) => Object.hasOwn(this, name))) {
        const early = Reflect.get(this, name);
        Reflect.deleteProperty(this, name);
        Reflect.set(this, name, early);
      }
    }

    get input(): string {
      const isRead = this.#hasInput || this.#widget.store.hasStarted;
      return isRead ? this.#widget.store.doc.text : childText(this);
    }

    set input(text: string) {
      this.#hasInput = true;
      this.#load(`${text ?? ""}`);
    }

    get position(): number {
      return this.#widget.timeline.position;
    }

    set position(value: number | "start" | "end") {
      const { timeline, store, isLoading } = this.#widget;
      // A framework hands back each position that it hears of.
      if (value === undefined || value === null || (value === this.position && !isLoading)) return;
      this.#justSought = positionOf(value);
      if (store.hasStarted) queueMicrotask(() => this.#forgetSought());
      timeline.go(this.#justSought);
    }

    get result(): TilewalkElement["result"] {
      return this.#widget.result;
    }

    play(): void {
      this.#widget.timeline.play();
    }

    pause(): void {
      this.#sight.disconnect();
      this.#widget.timeline.pause();
    }

    connectedCallback(): void {
      prefersDark.addEventListener("change", this.#applyTheme);
      addEventListener("pagehide", this.#save);
      this.#applyTheme();
      // The parser connects an element before it has read the text inside.
      if (document.readyState === "loading")
        document.addEventListener("DOMContentLoaded", this.#start);
      else queueMicrotask(this.#start);
    }

    disconnectedCallback(): void {
      prefersDark.removeEventListener("change", this.#applyTheme);
      removeEventListener("pagehide", this.#save);
      // An element that is only moved is back by then, and keeps its worker.
      queueMicrotask(() => this.isConnected || this.#widget.close());
    }

    attributeChangedCallback(name: string, before: string | null, value: string | null): void {
      const { store, timeline } = this.#widget;
      const setting = settings.find((it) => attributesOf(it).includes(name));
      if (name === "theme") this.#applyTheme();
      else if (name === "view") this.#widget.view = value;
      else if (name === "labels") this.#widget.hasLabels = value === "neighbors";
      else if (name === "src" && store.hasStarted && value !== before) this.#changeSource(value);
      else if (name === "position") this.#widget.rewind();
      else if (name === "autoplay" && value === null) this.#sight.disconnect();
      else if (name === "autoplay" && !timeline.isPlaying) this.#sight.observe(this);
      else if (setting && store.hasStarted && !this.#isReflecting) {
        // Of an attribute and its alias, the one that was set last holds.
        const chosen = value ?? readAttribute(this, setting);
        store.change(withOption(store.doc, setting.attribute, chosen), { by: "script" });
      }
    }

    readonly #start = (): void => {
      const { store } = this.#widget;
      if (!this.isConnected) return;
      if (!store.hasStarted) {
        const address = this.#hasInput ? null : this.getAttribute("src");
        if (this.#hasInput) this.#children = childText(this);
        else if (address) this.#awaitText();
        else this.#readChildren();
        const read = (doc: Doc, setting: Setting): Doc =>
          withOption(doc, setting.attribute, readAttribute(this, setting));
        store.change(settings.reduce(read, store.doc), { by: "script" });
        if (this.#justSought !== undefined) this.#widget.timeline.go(this.#justSought);
        store.keepIn(new Slot(this.#nameInStorage(), ["sessionStorage"]));
        this.#forgetSought();
        if (address && store.doc.absence) void fetchInto(store, address);
      }
      this.#widget.open();
    };

    /** The same after a reload, unless the writer has changed what the widget starts with. */
    #nameInStorage(): string {
      const { text, options } = this.#widget.store.doc;
      const index = [...document.querySelectorAll(this.localName)].indexOf(this);
      const start = hash(JSON.stringify([this.getAttribute("src") || text, options]));
      return [location.pathname + location.search, job, this.id || index, start].join(" ");
    }

    #changeSource(address: string | null): void {
      this.#children = undefined;
      if (address) {
        this.#awaitText();
        void fetchInto(this.#widget.store, address);
      } else {
        this.#readChildren();
      }
    }

    /** Each wait has an absence of its own, so that a late answer cannot pass for the next. */
    #awaitText(): void {
      const { store } = this.#widget;
      const absence = structuredClone(NO_DOC.absence);
      store.change(
        { ...withText(store.doc, ""), inputId: Math.random(), absence },
        { by: "script" },
      );
    }

    #readChildren(): void {
      const text = childText(this);
      if (text === this.#children || this.getAttribute("src")) return;
      this.#children = text;
      this.#load(text);
    }

    #load(text: string): void {
      const { store, timeline } = this.#widget;
      // A framework hands back each edit that it hears of.
      if (store.hasStarted && text === store.doc.text && !store.doc.absence) return;
      store.change({ ...withText(store.doc, text), inputId: Math.random() }, { by: "script" });
      if (this.#justSought !== undefined) timeline.go(this.#justSought);
    }

    #forgetSought(): void {
      this.#justSought = undefined;
    }

    #reflect(): void {
      const { store } = this.#widget;
      if (!store.hasStarted) return;
      this.#isReflecting = true;
      writeAttributes(this, settings, store.doc.options);
      this.#isReflecting = false;
    }

    #autoplay(): void {
      this.#sight.disconnect();
      if (!prefersCalm()) this.play();
    }

    readonly #save = (): void => this.#widget.store.save();

    readonly #applyTheme = (): void => {
      const asked = this.getAttribute("theme");
      this.#widget.isDark = asked === "dark" || (asked !== "light" && prefersDark.matches);
    };
  };
}

/** The 32-bit FNV-1a hash. */
function hash(text: string): number {
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return sum >>> 0;
}
