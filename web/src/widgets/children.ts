// The input that a writer puts between a widget's tags, in rows as the markup shows them.

/** Elements that stand on lines of their own. A blog's editor wraps rows in any of these. */
const BLOCKS = "p, div, pre, li, tr, dt, dd, blockquote, section, h1, h2, h3, h4, h5, h6";
/** Stands for a break that markup makes. The HTML parser lets no such character through. */
const BREAK = "\0";

export function childText(host: Element): string {
  // Breaks that meet make one, together with a newline of the source on either side.
  const lines = flatten(host).replace(/(\n[ \t]*)?\0(\s*\0)*([ \t]*\n)?/g, "\n");
  return dedent(lines);
}

function flatten(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node.matches("style")) return "";
  if (node.matches("br")) return BREAK;
  const cells = node.matches("tr") ? [...node.children] : undefined;
  const text = cells
    ? cells.map((cell) => flatten(cell).replaceAll(BREAK, "").trim()).join("\t")
    : Array.from(node.childNodes, flatten).join("");
  return node.matches(BLOCKS) ? BREAK + text + BREAK : text;
}

/** A text without the indentation and the blank lines that markup puts around it. */
function dedent(text: string): string {
  const lines = text
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const indents = lines.map((line) => line.search(/\S/)).filter((indent) => indent >= 0);
  const shared = indents.reduce((least, indent) => Math.min(least, indent), text.length);
  return lines.map((line) => line.slice(shared)).join("\n");
}
