// The page's end of the engine, whichever worker it runs in.

import { type Fault, isFault } from "../package/error";
import type { Calls, Task } from "./protocol";
import { type Caller, dismiss, submit } from "./threads";

/** The fault of every call that `stop` cut short. */
export const STOPPED: Fault = { kind: "limit", message: "stopped before it was done" };

export function asFault(thrown: unknown): Fault {
  return isFault(thrown) ? thrown : { kind: "limit", message: `${thrown}` };
}

let slots = 0;

/** An engine that holds the last job that it has run, until it is stopped. */
export class Engine implements Caller {
  readonly slot = slots++;
  isAlone: boolean;
  task: Task | undefined;
  /** Hears of a call that is taking long. The time that it waits for its turn does not count. */
  onLongCall = (): void => {};

  /** Work that is expected to be long is done `alone`, where no picture waits for it. */
  constructor(place: "shared" | "alone" = "shared") {
    this.isAlone = place === "alone";
  }

  /** Rejects with a `Fault`. */
  call<Name extends keyof Calls>(
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    return new Promise((resolve, reject) => submit({ caller: this, name, args, resolve, reject }));
  }

  /** Ends all of its work, and frees its memory. */
  stop(fault: Fault = STOPPED): void {
    this.task = undefined;
    dismiss(this, fault);
  }
}
