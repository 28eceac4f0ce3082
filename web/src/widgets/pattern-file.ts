// Knows a pattern file by its signature. A paste cannot wait for the engine to read it.

const SIGNATURES = {
  rle: /^[ \t]*x *= *\d+[ ,]*y *=|^(?=.*[\d$])[\dbo$.A-X]+!$/m,
  mc: /^\[M2\]/m,
  lif: /^#Life 1\./m,
  cells: /^!Name/m,
  txt: /^# tilewalk Rule=/m,
};
const RULE = /^[ \t]*x *=.*rule *= *\S|^#R +[^-\d\s]|^#R +\d*\/|^#r +\S|^# tilewalk Rule=/m;
/** No signature lies further into a file than its comments reach. */
const HEAD = 1 << 16;

/** The extension of the pattern file that a text is, if it is one. */
export function patternExtension(text: string): string | undefined {
  const head = text.slice(0, HEAD);
  return Object.entries(SIGNATURES).find(([, signature]) => signature.test(head))?.[0];
}

export function namesRule(text: string): boolean {
  return RULE.test(text.slice(0, HEAD));
}
