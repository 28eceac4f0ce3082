// The worker's end: it starts the engine, and answers the page's calls.

import init from "#engine";
import packed from "#packed-engine";
import { type Fault, isFault } from "../package/error";
import { unpack } from "./lzma";
import type { Calls, Message, Reply, Request } from "./protocol";

async function start(): Promise<void> {
  await init({ module_or_path: unpack(packed) });
  postMessage("started" satisfies Message);
}

async function answer(calls: Partial<Calls>, { id, name, args }: Request): Promise<Reply> {
  try {
    await ready;
    return { id, value: await Reflect.apply(calls[name] as () => unknown, undefined, args) };
  } catch (thrown) {
    if (isFault(thrown)) return { id, fault: thrown, fatal: false };
    // The engine traps when the browser refuses it memory, and cannot go on after that.
    const message = `the engine gave up, most likely for lack of memory (${thrown})`;
    return { id, fault: { kind: "limit", message }, fatal: true };
  }
}

const ready = start().catch((error: unknown) => {
  const help = "the browser must have WebAssembly with SIMD, and the page must allow it";
  throw { kind: "limit", message: `the engine cannot start (${error})`, help } satisfies Fault;
});

export function serve(calls: Partial<Calls>): void {
  addEventListener("message", async ({ data }: MessageEvent<Request>) => {
    const reply = await answer(calls, data);
    const picture = "value" in reply && (reply.value as { picture?: ImageBitmap } | null)?.picture;
    postMessage(reply, { transfer: picture ? [picture] : [] });
  });
}
