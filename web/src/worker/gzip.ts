// The browser unpacks gzip for the widgets, whose script would be 20 kB larger if the engine did.

import { MAX_MEMORY, TOO_LONG } from "./protocol";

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
