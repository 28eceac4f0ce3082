// The markup that embeds a widget in someone's own page.

import type { State } from "./link";

/** Where no script runs, as in a feed, the `<pre>` still shows the rows. */
export function snippet({ job, input, options, position, isAtEnd }: State, script: string): string {
  const attributes = Object.entries({ ...options, position: isAtEnd ? "end" : `${position}` })
    .filter(([, value]) => value !== "")
    .map(([name, value]) => ` ${name}="${escaped(value).replaceAll('"', "&quot;")}"`);
  // In Markdown, a blank line would end the markup.
  const rows = escaped(input).replace(/(?<=^ *|\n *)\n/g, "&#10;");
  return [
    `<script src="${escaped(script)}"></script>`,
    `<tilewalk-${job}${attributes.join("")}><pre data-verbatim>`,
    `${rows}</pre></tilewalk-${job}>`,
  ].join("\n");
}

/** Plain ASCII, which neither a page's encoding nor an editor that expands tabs can change. */
function escaped(text: string): string {
  return text.replace(/[&<]|[^\n -~]/gu, (symbol) => {
    return { "&": "&amp;", "<": "&lt;" }[symbol] ?? `&#${symbol.codePointAt(0)};`;
  });
}

/** Whether the readers of someone's post could reach a page at this address. */
export function isPublic({ protocol, hostname }: URL): boolean {
  const isLocal = /^[^.]*\.?$|^[\d.]+$|\.(localhost|local|internal|lan|test)\.?$/.test(hostname);
  return protocol.startsWith("http") && !isLocal;
}
