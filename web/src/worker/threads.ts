// The workers of a page. All engines share one, until a call turns out long or large. That worker
// is then left to its caller, who may end it, and the others move to a new one, which runs their
// jobs again when they need them. A worker made from a Blob also starts on a file:// page.

import type { Fault } from "../package/error";
import type { Message, Reply, Request, Task } from "./protocol";

/** Milliseconds after which a call counts as long. */
const LONG_WORK = 400;
/** A worker with more memory than this may have no room for another widget's job. */
const MAX_SHARED_MEMORY = 128 << 20;
/** A caller's own worker is ended after so many idle milliseconds, unless it holds costly work. */
const MAX_IDLE = 10_000;
const COSTLY_WORK = 1500;

const CANNOT_START: Fault = {
  kind: "limit",
  message: "the engine cannot start",
  help: "the page must allow workers from blob: addresses",
};

export interface Caller {
  /** Names its player in a worker. */
  readonly slot: number;
  readonly isAlone: boolean;
  /** The last job that it has run. */
  task: Task | undefined;
  onLongCall(): void;
}

export interface Call extends Pick<Request, "name" | "args"> {
  caller: Caller;
  isDropped?: boolean;
  resolve(value: never): void;
  reject(fault: Fault): void;
}

let scriptUrl: string | undefined;
let shared: Thread | undefined;
const owned = new Map<Caller, Thread>();

export function submit(call: Call): void {
  const { caller } = call;
  if (caller.isAlone && !owned.has(caller)) owned.set(caller, new Thread(caller));
  if (!owned.has(caller)) shared ??= new Thread();
  (owned.get(caller) ?? shared)?.add(call);
}

/** Fails all calls of a caller, and frees what it holds. */
export function dismiss(caller: Caller, fault: Fault): void {
  (owned.get(caller) ?? shared)?.dismiss(caller, fault);
}

/** A worker is given one call at a time, so that those that wait can still go elsewhere. */
class Thread {
  readonly #worker: Worker;
  #isStarted = false;
  #waiting: Call[] = [];
  #running: { call: Call; since: number } | undefined;
  /** Those whose jobs it holds. */
  readonly #tenants = new Set<Caller>();
  /** The milliseconds of the longest call since the last job was opened. */
  #cost = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private owner?: Caller) {
    scriptUrl ??= URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
    this.#worker = new Worker(scriptUrl);
    this.#worker.onerror = (): void => {
      this.#fail(() => true, CANNOT_START);
      this.#end();
    };
    this.#worker.onmessage = ({ data }: MessageEvent<Message>): void => {
      this.#isStarted = true;
      if (data === "started") this.#next();
      else this.#receive(data);
    };
  }

  add(call: Call): void {
    this.#waiting.push(call);
    this.#next();
  }

  dismiss(caller: Caller, fault: Fault): void {
    this.#fail((call) => call.caller === caller, fault);
    const wasTenant = this.#tenants.has(caller);
    this.#evict(caller);
    const isDeserted = this.#tenants.size + this.#waiting.length === 0 && !this.#running;
    if (this.owner || (wasTenant && isDeserted)) this.#end();
  }

  #next(): void {
    if (!this.#isStarted || this.#running) return;
    clearTimeout(this.#timer);
    const call = this.#waiting.shift();
    if (call) {
      const { caller, name, args } = call;
      const task = name === "open" || this.#tenants.has(caller) ? undefined : caller.task;
      this.#worker.postMessage({ slot: caller.slot, task, name, args } satisfies Request);
      this.#running = { call, since: performance.now() };
      this.#timer = setTimeout(() => this.#becameLong(call), LONG_WORK);
    } else if (this.owner && this.#cost < COSTLY_WORK) {
      this.#timer = setTimeout(() => this.#end(), MAX_IDLE);
    }
  }

  #receive(reply: Reply): void {
    if (!this.#running) return;
    const { call, since } = this.#running;
    const { caller, name, args, isDropped } = call;
    this.#running = undefined;
    if ("value" in reply && name === "open" && !isDropped) {
      caller.task = args[0] as Task;
      this.#cost = 0;
    }
    this.#cost = Math.max(this.#cost, performance.now() - since);
    if (reply.holdsJob && !isDropped) this.#tenants.add(caller);
    if ("value" in reply) call.resolve(reply.value as never);
    else call.reject(reply.fault);

    const isLarge = reply.memory > MAX_SHARED_MEMORY;
    if (("fault" in reply && reply.isFatal) || (isLarge && isDropped)) {
      this.#end();
    } else {
      if (isLarge) this.#leaveTo(caller);
      this.#next();
    }
  }

  #becameLong({ caller, isDropped }: Call): void {
    if (isDropped) {
      this.#end();
    } else {
      this.#leaveTo(caller);
      caller.onLongCall();
    }
  }

  #leaveTo(owner: Caller): void {
    if (this.owner) return;
    this.owner = owner;
    owned.set(owner, this);
    shared = undefined;
    for (const tenant of this.#tenants) if (tenant !== owner) this.#evict(tenant);
    const waiting = this.#waiting.splice(0);
    for (const call of waiting) submit(call);
  }

  #evict(caller: Caller): void {
    this.#tenants.delete(caller);
    this.#worker.postMessage(caller.slot);
  }

  #fail(isMeant: (call: Call) => boolean, fault: Fault): void {
    const running = this.#running ? [this.#running.call] : [];
    for (const call of [...running, ...this.#waiting].filter(isMeant)) {
      call.isDropped = true;
      call.reject(fault);
    }
    this.#waiting = this.#waiting.filter((call) => !call.isDropped);
  }

  #end(): void {
    clearTimeout(this.#timer);
    this.#worker.terminate();
    this.#worker.onmessage = this.#worker.onerror = null;
    if (this.owner) owned.delete(this.owner);
    else shared = undefined;
    for (const call of this.#waiting.splice(0)) submit(call);
  }
}
