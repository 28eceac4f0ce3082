// The browser unpacks and decodes for the widgets, whose scripts would be larger if the engine did.

import { short } from "./players";
import { MAX_MEMORY, TOO_LONG } from "./protocol";

/** The first byte of a byte order mark, which no text in UTF-8 has. */
const ENCODINGS: Record<number, string> = { 255: "utf-16le", 254: "utf-16be" };

export function decoded(text: Uint8Array): string {
  return short(new TextDecoder(ENCODINGS[text[0] ?? 0]).decode(text));
}

/** A file unpacked, or as it is if the browser cannot do that, for the engine to read or refuse. */
export async function gunzip(file: ArrayBuffer): Promise<ArrayBuffer> {
  let length = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      length += chunk.length;
      if (length > MAX_MEMORY / 2) throw TOO_LONG;
      output.enqueue(chunk);
    },
  });
  const unpacked = new Blob([file]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked.pipeThrough(limited)).arrayBuffer().catch(() => {
    if (length > MAX_MEMORY / 2) throw TOO_LONG;
    return file;
  });
}
