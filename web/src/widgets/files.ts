// Inputs that come as bytes: from a file, or from the address in `src`.

import { type Fault, isFault } from "../package/error";
import { Engine } from "../worker/client";
import { MAX_INPUT, TOO_LONG } from "../worker/protocol";
import { withText } from "./state/document";
import type { Store } from "./state/store";

const UNREADABLE: Fault = { kind: "input", message: "that is not a file that can be read" };

/** Rejects with a `Fault`. */
export async function textOf(stream: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<string> {
  const [reader, chunks] = [stream.getReader(), [] as Uint8Array<ArrayBuffer>[]];
  for (let length = 0; ; ) {
    const { value } = await reader.read().catch(() => Promise.reject(UNREADABLE));
    if (!value) break;
    chunks.push(value);
    length += value.length;
    // UTF-16 takes two bytes for each that counts.
    if (length > 2 * MAX_INPUT) return reader.cancel().then(() => Promise.reject(TOO_LONG));
  }
  // WebKit lets no worker of a file:// page read a Blob.
  const [engine, bytes] = [new Engine(), await new Blob(chunks).arrayBuffer()];
  return engine.call("decode", bytes).finally(() => engine.stop());
}

/** Fills in the text of a document that waits for it, unless another has come first. */
export async function fetchInto(store: Store, address: string): Promise<void> {
  const { absence } = store.doc;
  const found = await fetch(address)
    .then(({ ok, status, body }) =>
      ok && body ? textOf(body) : Promise.reject({ message: `the server answered ${status}` }),
    )
    .catch((thrown): Fault => {
      const cause = thrown instanceof TypeError ? "it is out of this page’s reach" : thrown.message;
      return { kind: "option", message: `\`${address}\` could not be loaded: ${cause}` };
    });
  if (!absence || store.doc.absence !== absence) return;
  const doc = isFault(found) ? { ...store.doc, absence: found } : withText(store.doc, found);
  store.change(doc, { by: "script" });
}
