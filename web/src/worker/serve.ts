// The worker's end: it starts the engine, and answers the page's calls.

import init from "#engine";
import packed from "#packed-engine";
import { type Fault, isFault } from "../package/error";
import { unpack } from "./lzma";
import * as players from "./players";
import type { Calls, Message, Outcome, Request } from "./protocol";

let memory: WebAssembly.Memory | undefined;

async function start(): Promise<void> {
  try {
    ({ memory } = await init({ module_or_path: unpack(packed) }));
  } catch (error) {
    const help = "the browser must have WebAssembly with SIMD, and the page must allow it";
    throw { kind: "limit", message: `the engine cannot start (${error})`, help } satisfies Fault;
  } finally {
    postMessage("started" satisfies Message);
  }
}

const ready = start();

async function answer(calls: Partial<Calls>, request: Request): Promise<Outcome> {
  try {
    await ready;
    players.select(request.slot);
    if (request.task) players.open(request.task);
    return {
      value: await Reflect.apply(calls[request.name] as () => unknown, calls, request.args),
    };
  } catch (thrown) {
    if (isFault(thrown)) return { fault: thrown, isFatal: false };
    // The engine traps when the browser refuses it memory, and cannot go on after that.
    const message = `the engine gave up, most likely for lack of memory (${thrown})`;
    return { fault: { kind: "limit", message }, isFatal: true };
  }
}

/** A request is answered, and a mere number frees that slot. */
export function serve(calls: Partial<Calls>): void {
  addEventListener("message", async ({ data }: MessageEvent<Request | number>) => {
    if (typeof data === "number") return players.close(data);
    const outcome = await answer(calls, data);
    const state = { holdsJob: players.has(data.slot), memory: memory?.buffer.byteLength ?? 0 };
    const { picture }: { picture?: ImageBitmap } = Object("value" in outcome && outcome.value);
    postMessage({ ...outcome, ...state } satisfies Message, { transfer: picture ? [picture] : [] });
  });
}
