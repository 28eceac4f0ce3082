// The playground: fills the sections of index.html, follows share links and switches the theme.

import "../widgets/index";
import { isJob } from "../widgets/jobs";
import { Slot } from "../widgets/state/storage";
import { censusSection } from "./census";
import { fromFragment, LinkError } from "./link";
import { Section } from "./section";
import { isDark } from "./theme";

const notice = document.querySelector("#notice");
const sections = new Map<string, Section>();
for (const node of document.querySelectorAll("section")) {
  if (!isJob(node.id)) continue;
  const section = new Section(node.id, node);
  sections.set(node.id, section);
  // Once a link's input is changed, the link in the address bar is of something else.
  section.onChange(() => {
    notice?.replaceChildren();
    if (history.state === node.id) history.replaceState(null, "", `#${node.id}`);
  });
}
const census = censusSection((state) => sections.get("evolve")?.open(state));
document.querySelector("#census")?.append(census.node);

/**
 * Opens the link in the address bar. Its entry in the browser's history is marked with its job, so
 * that coming back to it does not replace what the reader has done since.
 */
async function followLink(isLoading: boolean): Promise<void> {
  notice?.replaceChildren();
  const visited = sections.get(history.state);
  if (visited && (visited.isRestored || !isLoading)) return visited.scrollTo();
  try {
    const state = await fromFragment(location.hash);
    if (!state) return;
    await sections.get(state.job)?.ready;
    history.replaceState(null, "");
    sections.get(state.job)?.open(state);
    history.replaceState(state.job, "");
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    notice?.append(error.message);
    scrollTo({ top: 0, behavior: "instant" });
  }
}
addEventListener("hashchange", () => void followLink(false));
void followLink(true);

const chosenTheme = new Slot("theme", ["localStorage"]);

function applyTheme(theme: unknown): void {
  if (theme !== "light" && theme !== "dark") return;
  document.documentElement.dataset.theme = theme;
  for (const { element } of sections.values()) element.setAttribute("theme", theme);
  census.redraw();
}
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", census.redraw);
applyTheme(chosenTheme.read());

document.querySelector("#theme")?.addEventListener("click", () => {
  applyTheme(isDark() ? "light" : "dark");
  chosenTheme.write(document.documentElement.dataset.theme);
});
