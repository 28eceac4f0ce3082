// The Census section: its fields, its progress, and the way from an object to Evolve.

import type { Census } from "../../package/types";
import { figure, html, withCode } from "../../widgets/dom";
import { countOf } from "../../widgets/options";
import { sentence } from "../../widgets/parts/messages";
import { countField } from "../../widgets/parts/settings";
import { asFault, Engine, STOPPED } from "../../worker/client";
import type { State } from "../link";
import { Gallery } from "./gallery";
import { Search } from "./search";

const DEFAULTS = { rule: "B3/S23", symmetry: "C1", seed: "tilewalk_", soups: "10,000" };
/** Most soups have settled by then. */
const SOUP_GENERATIONS = "2000";

export interface CensusSection {
  node: HTMLElement;
  /** Draws the objects again, in the present theme. */
  redraw(): void;
}

export function censusSection(open: (state: State) => void): CensusSection {
  const verbatim = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
  const text = (placeholder: string): HTMLInputElement =>
    html("input", { placeholder, ...verbatim });
  const [rule, symmetry, seed] = [
    text(DEFAULTS.rule),
    text(DEFAULTS.symmetry),
    text(DEFAULTS.seed),
  ];
  const soups = countField(DEFAULTS.soups);
  const start = html("button", {}, "Start");
  const stop = html("button", { type: "button", hidden: "" }, "Stop");
  const fields = Object.entries({ Rule: rule, Soups: soups, Symmetry: symmetry, Seed: seed });
  const form = html(
    "form",
    {},
    ...fields.map(([name, it]) => html("label", {}, name, it)),
    start,
    stop,
  );
  const [progress, status] = [html("p", { class: "progress" }), html("p", { role: "status" })];
  const say = (words: string): void => status.replaceChildren(...withCode(words));
  const sayFault = (thrown: unknown): void => {
    const { message, help } = asFault(thrown);
    say([message, ...(help ? [help] : [])].map((it) => sentence(it)).join(" "));
  };

  let search: Search | undefined;
  let found: Census | undefined;
  const engine = new Engine();
  const inEvolve = (input: string, options: State["options"]): void =>
    open({ job: "evolve", input, options, position: 0 });
  const gallery = new Gallery({
    openObject: (apgcode) => found && inEvolve(`${apgcode}\n`, { rule: found.rule }),
    openSoup(number) {
      if (!found) return;
      const { rule, symmetry, seed } = found;
      const shown = (soup: string): void => inEvolve(soup, { generations: SOUP_GENERATIONS });
      engine.call("soup", { rule, symmetry, seed }, number).then(shown, sayFault);
    },
  });

  const show = (census: Census): void => {
    const { objects, census: kinds, soups, symmetry, rule } = census;
    found = census;
    const what = `${figure(objects)} objects of ${figure(kinds.length)} kinds`;
    progress.textContent = `${what} from ${figure(soups)} ${symmetry} soups of ${rule}`;
    gallery.show(census, false);
  };

  stop.addEventListener("click", () => search?.stop());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const typed = (field: HTMLInputElement): string => field.value.trim() || field.placeholder;
    const count = countOf(typed(soups));
    if (!Number.isSafeInteger(count) || count < 1)
      return say("Soups must be a whole number, from 1.");
    search?.stop();
    const own = new Search(
      { rule: typed(rule), symmetry: typed(symmetry), seed: typed(seed) },
      count,
      show,
    );
    [search, found] = [own, undefined];
    gallery.clear();
    progress.replaceChildren();
    stop.hidden = false;
    say(`Running ${figure(count)} soups on ${own.workers} workers…`);
    const fault = await own.run().catch((thrown: unknown) => thrown);
    if (own !== search) return;
    if (stop === document.activeElement) start.focus();
    stop.hidden = true;
    if (found) gallery.show(found, true);
    if (fault && fault !== STOPPED) sayFault(fault);
    else say(fault ? "Stopped." : "Done.");
  });

  const node = html("div", { class: "census" }, form, status, progress, gallery.node);
  return { node, redraw: () => gallery.redraw() };
}
