// The share link: a widget's state in a URL fragment, as `#v1.` and base64url of zlib of JSON.

import type { Job } from "../package/types";
import { isJob, PROFILES } from "../widgets/jobs";
import type { Options } from "../widgets/state/document";

const VERSION = "v1";
/** Longer links are cut by many of the programs that carry them. */
export const MAX_LINK = 32_000;
/** A short link could unpack to gigabytes. */
export const MAX_STATE = 1 << 20;

/** What a mail or chat program may take into a link from the sentence around it. */
const PUNCTUATION = /([.,;:!?*'")\]}>]|%[\da-f]{2}){1,20}$/i;

export interface State {
  job: Job;
  input: string;
  /** The job's options, by the names of their attributes. */
  options: Options;
  position: number;
  /** Whether the position should stay at the end when the job changes. */
  isAtEnd?: boolean;
}

/** Its message is for the reader. */
export class LinkError extends Error {}

const TOO_LARGE = "This input is too large for a link. Share it as a file instead.";
const OVERSIZED = "This link holds more than a link may, so it was not opened.";
const DAMAGED = "This link is damaged. It may have been cut when it was copied.";

export async function toFragment(state: State): Promise<string> {
  const json = new Blob([JSON.stringify(state)]);
  if (json.size > MAX_STATE) throw new LinkError(TOO_LARGE);
  const packed = await new Response(
    json.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const base64 = btoa(
    Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""),
  );
  const fragment = `#${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  if (fragment.length > MAX_LINK) throw new LinkError(TOO_LARGE);
  return fragment;
}

/** The state in a fragment; null if the fragment is no share link, such as `#peel`. */
export async function fromFragment(fragment: string): Promise<State | null> {
  const version = /^#(v\d+)/.exec(fragment)?.[1];
  if (version === undefined) return null;
  if (version !== VERSION)
    throw new LinkError("This link is for another version of the playground.");
  if (fragment.length > MAX_LINK) throw new LinkError(OVERSIZED);
  let state: unknown;
  try {
    const packed = fragment.slice(`#${VERSION}.`.length).replace(PUNCTUATION, "");
    const base64 = packed.replaceAll("-", "+").replaceAll("_", "/");
    state = JSON.parse(await unpack(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))));
  } catch (error) {
    throw error instanceof LinkError ? error : new LinkError(DAMAGED);
  }
  if (!isState(state)) throw new LinkError(DAMAGED);
  return state;
}

async function unpack(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  let size = 0;
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, out): void {
      size += piece.length;
      if (size > MAX_STATE) out.terminate();
      else out.enqueue(piece);
    },
  });
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const text = await new Response(unpacked.pipeThrough(meter)).text();
  if (size > MAX_STATE) throw new LinkError(OVERSIZED);
  return text;
}

/** Options become attributes, so only the job's own may pass: `onclick` is an attribute too. */
function isState(value: unknown): value is State {
  const { job, input, options, position }: Partial<Record<keyof State, unknown>> = Object(value);
  if (!isJob(job) || typeof input !== "string" || typeof options !== "object" || !options) {
    return false;
  }
  const isOption = ([name, value]: [string, unknown]): boolean =>
    typeof value === "string" && PROFILES[job].settings.some(({ attribute }) => attribute === name);
  const isPosition = Number.isSafeInteger(position) && Number(position) >= 0;
  return isPosition && Object.entries(options).every(isOption);
}
