// The fields of a widget's options. They only mirror the document.

import type { Commands } from "../commands";
import { html, iconButton } from "../dom";
import type { Setting } from "../jobs";
import { countOf } from "../options";
import type { Options } from "../state/document";

type Field = HTMLInputElement | HTMLSelectElement;

export class Settings {
  readonly node = html("div", { class: "settings", part: "settings" });
  readonly #rare = html("div", { class: "fields rare", hidden: "" });
  readonly #more = iconButton("more", "More options", () =>
    this.#unfold(this.#rare.hidden === true),
  );
  readonly #fields = new Map<Setting, Field>();
  #shown: Options = {};

  constructor(
    settings: Setting[],
    private readonly commands: Commands,
  ) {
    const common = html("div", { class: "fields" });
    for (const setting of settings) {
      const field = makeField(setting);
      field.addEventListener("input", () => commands.setOption(setting.attribute, field.value));
      this.#fields.set(setting, field);
      const label = html("label", {}, html("span", {}, setting.label), field);
      (setting.isRare ? this.#rare : common).append(label);
    }
    if (this.#rare.hasChildNodes()) common.append(this.#more);
    this.node.append(common, this.#rare);
    this.#unfold(false);
    this.show({});
  }

  show(options: Options): void {
    for (const [{ attribute, preset = "", isRare }, field] of this.#fields) {
      const value = options[attribute] ?? preset;
      if (field.value !== value) fill(field, value);
      // An option that is at work is never out of sight, unless the reader folds it away.
      if (isRare && value && !this.#shown[attribute]) this.#unfold(true);
    }
    this.#shown = options;
  }

  /** The label of the field for an option of the engine, such as `min_neighbors`. */
  labelOf(option: string): string | undefined {
    return this.#find(option)?.[0].label;
  }

  focus(option: string): void {
    const [setting, field] = this.#find(option) ?? [];
    if (setting?.isRare) this.#unfold(true);
    field?.focus();
  }

  unset(attribute: string): void {
    this.commands.setOption(attribute, "");
  }

  #find(option: string): [Setting, Field] | undefined {
    return [...this.#fields].find(([{ attribute }]) => attribute === option.replaceAll("_", "-"));
  }

  #unfold(isOpen: boolean): void {
    this.#rare.hidden = !isOpen;
    this.#more.setAttribute("aria-expanded", `${isOpen}`);
  }
}

function makeField({ type, placeholder = "" }: Setting): Field {
  if (type === "count") return countField(placeholder);
  if (type === "text") {
    const verbatim = { spellcheck: "false", autocapitalize: "off", autocorrect: "off" };
    return html("input", { placeholder, autocomplete: "off", ...verbatim });
  }
  const choices = Object.entries(type).map(([value, name]) => html("option", { value }, name));
  return html("select", {}, ...choices);
}

/** A field of the type `number` would drop the `^` of `10^9` unseen. */
export function countField(placeholder: string): HTMLInputElement {
  const field = html("input", { inputmode: "numeric", autocomplete: "off", placeholder });
  field.addEventListener("keydown", (event) => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const count = step && countOf(field.value || "0") + step;
    if (count === undefined || !(count >= 0)) return;
    event.preventDefault();
    field.value = `${count}`;
    field.dispatchEvent(new Event("input"));
  });
  return field;
}

function fill(field: Field, value: string): void {
  const caret = field instanceof HTMLInputElement ? field.selectionStart : null;
  field.value = value;
  if (field instanceof HTMLInputElement) {
    if (caret !== null && field.matches(":focus")) field.setSelectionRange(caret, caret);
  } else if (field.selectedIndex < 0) {
    // The engine knows more spellings than the list offers.
    field.add(new Option(value, value, false, true));
  }
}
