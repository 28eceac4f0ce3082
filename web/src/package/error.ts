// The one error that the package throws for bad input and bad options.

/** @internal An error as the engine reports it. */
export interface Fault {
  kind: TilewalkError["kind"];
  message: string;
  help?: string | null;
  /** The option that `help` speaks of, by its name in Rust. */
  option?: string | null;
  /** The value to give it, if there is just one. */
  value?: string | null;
  place?: { line: number; column: number; before: string; found: string; after: string } | null;
}

/** Why a job gave no answer. The message holds the place and the remedy, if there is one. */
export class TilewalkError extends Error {
  override readonly name: string = "TilewalkError";
  /** Whether the input is malformed, an option is unusable, or the work would pass a limit. */
  readonly kind: "input" | "option" | "limit";
  /** The line at fault, from 1, if the error has a place. */
  readonly line: number | undefined;
  /** The character within that line, from 1. */
  readonly column: number | undefined;

  /** @internal */
  constructor({ kind, message, help, option, value, place }: Fault) {
    const where = place ? `${place.line}:${place.column}: ` : "";
    const how = option ? ` with \`${camelCase(option)}${value ? `: "${value}"` : ""}\`` : "";
    super(where + message + (help ? `; ${help}${how}` : ""));
    this.kind = kind;
    this.line = place?.line;
    this.column = place?.column;
  }
}

/** @internal */
export function isFault(thrown: unknown): thrown is Fault {
  return typeof thrown === "object" && thrown !== null && "kind" in thrown && "message" in thrown;
}

/** @internal */
export function camelCase(name: string): string {
  return name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}
