// The markup that embeds a widget in someone's own page.

import type { State } from "./link";

export function snippet({ job, input, options, position, isAtEnd }: State, script: string): string {
  const attributes = Object.entries({ ...options, position: isAtEnd ? "end" : `${position}` })
    .filter(([, value]) => value !== "")
    .map(([name, value]) => ` ${name}="${escaped(value).replaceAll('"', "&quot;")}"`);
  const [open, close] = [`<tilewalk-${job}${attributes.join("")}>`, `</tilewalk-${job}>`];
  return [`<script src="${escaped(script)}"></script>`, open, escaped(input.trimEnd()), close].join(
    "\n",
  );
}

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}
