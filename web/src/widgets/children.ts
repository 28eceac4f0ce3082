// The input that a writer puts between a widget's tags, in rows as the markup shows them.

/** Elements that stand on lines of their own. A blog's editor wraps rows in any of these. */
const BLOCKS = "p, div, pre, li, tr, dt, dd, blockquote, section, h1, h2, h3, h4, h5, h6";
/** Stand for the edge of a block and for a `<br>`. The HTML parser lets no NUL through. */
const [EDGE, BREAK] = ["\0|", "\0/"];

export function childText(host: Element): string {
  const verbatim = host.querySelector("pre[data-verbatim]");
  if (verbatim) return flatten(verbatim).replaceAll(EDGE, "").replaceAll(BREAK, "\n");
  // Where they meet each `<br>` ends a line, and the edges of blocks together end one.
  const lines = flatten(host).replace(/(\n[ \t]*)?\0.(\s*\0.)*([ \t]*\n)?/g, (run) => {
    const marks = run.match(/\0./g) ?? [];
    const breaks = marks.filter((mark) => mark === BREAK).length;
    return "\n".repeat(breaks + Number(marks[0] === EDGE));
  });
  return dedent(lines);
}

function flatten(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node.matches("style")) return "";
  if (node.matches("br")) return BREAK;
  const text = node.matches("tr")
    ? Array.from(node.children, field).join(",")
    : Array.from(node.childNodes, flatten).join("");
  return node.matches(BLOCKS) ? EDGE + text + EDGE : text;
}

/** A cell of a table as in CSV, whose commas keep blank rows and columns in their places. */
function field(cell: Element): string {
  const text = flatten(cell).replace(/\0./g, "").trim();
  return text.includes(",") ? `"${text}"` : text;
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
