// The page's end of the worker. A worker made from a Blob also starts on a file:// page.

import { type Fault, isFault } from "../package/error";
import type { Calls, Message, Reply } from "./protocol";

/** The fault of every call that `stop` cut short. */
export const STOPPED: Fault = { kind: "limit", message: "stopped before it was done" };

interface Waiter {
  resolve(value: never): void;
  reject(fault: unknown): void;
}

let scriptUrl: string | undefined;

export function asFault(thrown: unknown): Fault {
  return isFault(thrown) ? thrown : { kind: "limit", message: `${thrown}` };
}

/** An engine on its own thread. It starts with the first call, and again after a stop. */
export class Engine {
  /** Resolves when the worker of the last call has started. */
  started: Promise<void> = Promise.resolve();
  /** Stands for the running worker. What that held is gone when this changes. */
  instance: symbol | undefined;
  #worker: Worker | undefined;
  #waiters = new Map<number, Waiter>();
  #nextId = 0;

  /** Rejects with a `Fault`. */
  call<Name extends keyof Calls>(
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    return new Promise((resolve, reject) => {
      const id = this.#nextId++;
      this.#worker ??= this.#start();
      this.#waiters.set(id, { resolve, reject });
      this.#worker.postMessage({ id, name, args });
    });
  }

  /** Ends all work at once, and frees all of the engine's memory. */
  stop(fault: unknown = STOPPED): void {
    this.#worker?.terminate();
    this.#worker = this.instance = undefined;
    for (const waiter of this.#waiters.values()) waiter.reject(fault);
    this.#waiters.clear();
  }

  #start(): Worker {
    scriptUrl ??= URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
    const worker = new Worker(scriptUrl);
    worker.onerror = (): void => {
      const help = "the page must allow workers from blob: addresses";
      this.stop({ kind: "limit", message: "the engine cannot start", help });
    };
    this.started = new Promise((started) => {
      worker.onmessage = ({ data }: MessageEvent<Message>): void => {
        if (worker !== this.#worker) return;
        if (data === "started") {
          this.instance = Symbol();
          started();
        } else {
          this.#receive(data);
        }
      };
    });
    return worker;
  }

  #receive(reply: Reply): void {
    const waiter = this.#waiters.get(reply.id);
    this.#waiters.delete(reply.id);
    if ("value" in reply) {
      waiter?.resolve(reply.value as never);
    } else {
      waiter?.reject(reply.fault);
      if (reply.fatal) this.stop(reply.fault);
    }
  }
}
