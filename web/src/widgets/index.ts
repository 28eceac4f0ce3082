// Defines <tilewalk-walk>, <tilewalk-flip>, <tilewalk-peel> and <tilewalk-evolve>.

import { elementFor } from "./element";
import { isJob, PROFILES } from "./jobs";

// A site that is rendered on a server imports this there too.
if (typeof document !== "undefined") {
  const style = new CSSStyleSheet();
  style.replaceSync(WIDGET_STYLE);
  for (const job of Object.keys(PROFILES).filter(isJob)) {
    if (EDITION === "puzzles" && job === "evolve") continue;
    // Two posts on one page may each bring the script.
    if (!customElements.get(`tilewalk-${job}`))
      customElements.define(`tilewalk-${job}`, elementFor(job, style));
  }
}
