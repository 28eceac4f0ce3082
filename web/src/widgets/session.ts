// Keeps a widget's workers in step with what the reader wants.
//
// Wishes are only noted. One loop serves them, newest first, so a slow engine skips pictures and
// keystrokes instead of queueing them. A job that takes long is left to its worker, while a second
// worker shows the job's start, which can be looked at and edited meanwhile.

import { type Fault, isFault } from "../package/error";
import { asFault, Engine, STOPPED } from "../worker/client";
import type { Aim, Frame, FrameRequest, Inspection, Summary, Task } from "../worker/protocol";

/** A job or why it is not run, and the same job with nothing to run, if it has such a start. */
export interface Plan {
  task: Task | Fault;
  start: Task | undefined;
}

/** Work that is never skipped, such as a click. It is done in order, on the newest document. */
export interface Action<T> {
  perform(engine: Engine): Promise<T>;
  done(value: T): void;
  failed(fault: Fault): void;
}

export interface SessionEvents {
  /** The picture that is wanted now, if any. */
  frameWanted(): FrameRequest | null;
  /** The position and the point that are to be described now, if any. */
  aim(): [position: number, aim: Aim] | null;
  inspected(inspection: Inspection | null): void;
  /** The pictures are now those of the whole job, or only of its start. */
  opened(summary: Summary, isWhole: boolean): void;
  drawn(frame: Frame, request: FrameRequest): void;
  /** The newest job has no result: for this reason, or else because it is taking long. */
  failed(fault: Fault | null): void;
  /** The picture cannot be changed as wanted, but the result stands. */
  refused(fault: Fault): void;
  busy(isBusy: boolean): void;
}

export class Session {
  /** The engine that draws. */
  #engine = new Engine();
  /** The start of the job that it holds, as JSON. */
  #shownStart: string | undefined;
  /** Whether that job is of the newest plan, and not left over from before an error. */
  #isCurrent = false;
  #longRun: { engine: Engine; task: Task } | undefined;

  #plan: Plan | undefined;
  #actions: Action<unknown>[] = [];
  #needsFrame = false;
  #needsInspection = false;
  #isServing = false;
  #isSlow = false;

  constructor(private readonly events: SessionEvents) {}

  /** Whether the picture is of the newest plan, or is about to be. */
  get isCurrent(): boolean {
    return this.#isCurrent || this.#plan !== undefined;
  }

  run(plan: Plan): void {
    this.#plan = plan;
    if (this.#isSlow) this.#engine.stop();
    void this.#serve();
  }

  act<T>(action: Action<T>): void {
    this.#actions.push(action);
    void this.#serve();
  }

  dropActions(): void {
    for (const action of this.#actions.splice(0)) action.failed(STOPPED);
  }

  redraw(): void {
    this.#needsFrame = true;
    void this.#serve();
  }

  reinspect(): void {
    this.#needsInspection = true;
    void this.#serve();
  }

  /** Ends the work that is taking long, and tells whether that was on the picture. */
  stop(): boolean {
    this.#dropLongRun();
    this.events.busy(false);
    if (!this.#isSlow) return false;
    this.dropActions();
    this.#engine.stop();
    return true;
  }

  /** Drops all work, and the workers with it. */
  close(): void {
    this.#plan = undefined;
    this.#needsFrame = this.#needsInspection = false;
    this.dropActions();
    this.#dropLongRun();
    this.#engine.stop();
  }

  async #serve(): Promise<void> {
    if (this.#isServing) return;
    this.#isServing = true;
    // Wishes that come together, such as several attributes, are served together.
    await Promise.resolve();
    while (this.#plan || this.#needsFrame || this.#needsInspection || this.#actions.length > 0) {
      if (this.#plan) await this.#open(this.#plan);
      if (this.#needsFrame && !this.#plan) await this.#attempt(() => this.#draw());
      if (this.#needsInspection && !this.#plan) await this.#attempt(() => this.#inspect());
      if (!this.#plan) await this.#attempt(() => this.#perform());
    }
    this.#isServing = false;
  }

  /** Does some work of the drawing worker, which a newer plan cuts short if it takes long. */
  async #attempt(work: () => Promise<void>): Promise<void> {
    this.#engine.onLongCall = (): void => {
      this.#isSlow = true;
      this.events.busy(true);
      if (this.#plan) this.#engine.stop();
    };
    try {
      await work();
    } catch (thrown) {
      if (thrown !== STOPPED && !this.#plan) this.events.refused(asFault(thrown));
    } finally {
      this.#isSlow = false;
      this.events.busy(this.#longRun !== undefined);
    }
  }

  async #open({ task, start }: Plan): Promise<void> {
    this.#plan = undefined;
    const dropped = this.#dropLongRun();
    if (isFault(task)) {
      // While only the length of the job is in doubt, its picture is as true as it was.
      const isTrue = start && this.#engine.task && JSON.stringify(start) === this.#shownStart;
      this.#fail(task, Boolean(isTrue));
      if (isTrue) return;
    } else {
      // An edit of a long job is most likely long too, and should show at once.
      const isLong = start && JSON.stringify(dropped?.options) === JSON.stringify(task.options);
      const engine = isLong ? new Engine("alone") : this.#engine;
      const run = engine.call("open", task);
      try {
        const summary = isLong ? undefined : await Promise.race([run, becomesLong(engine)]);
        if (summary) return this.#show(start, summary, true);
        this.#leaveRunning(engine, task, start, run);
      } catch (thrown) {
        const fault = asFault(thrown);
        if (fault === STOPPED) return;
        this.#fail(fault);
        // Only a limit, or a blank input for which the start stands in, leaves a start to show.
        if (fault.kind !== "limit" && start?.input === task.input) return;
      }
    }
    if (start && !this.#plan) await this.#attempt(() => this.#openStart(start));
  }

  async #openStart(start: Task): Promise<void> {
    const engine = this.#engine;
    // What is wrong with the start is wrong with the job, and is told of the job.
    const summary = await engine.call("open", start).catch(() => undefined);
    if (summary && engine === this.#engine) this.#show(start, summary, false);
  }

  #leaveRunning(engine: Engine, task: Task, start: Plan["start"], run: Promise<Summary>): void {
    if (engine === this.#engine) this.#engine = new Engine();
    this.#longRun = { engine, task };
    this.#fail(null);
    this.events.busy(true);
    const finished = (summary: Summary): void => {
      this.#longRun = undefined;
      this.#engine.stop();
      this.#engine = engine;
      engine.isAlone = false;
      this.#show(start, summary, true);
    };
    const failed = (thrown: unknown): void => {
      if (thrown === STOPPED) return;
      this.#dropLongRun();
      if (!this.#plan) this.events.failed(asFault(thrown));
    };
    void run.then(finished, failed).then(() => this.events.busy(this.#longRun !== undefined));
  }

  /** Gives the task that was running, if any. */
  #dropLongRun(): Task | undefined {
    const run = this.#longRun;
    this.#longRun = undefined;
    run?.engine.stop();
    return run?.task;
  }

  #show(start: Plan["start"], summary: Summary, isWhole: boolean): void {
    this.#shownStart = JSON.stringify(start);
    this.#isCurrent = true;
    if (!this.#plan) this.events.opened(summary, isWhole);
    this.redraw();
  }

  #fail(fault: Fault | null, isCurrent = false): void {
    this.#isCurrent = isCurrent;
    if (!this.#plan) this.events.failed(fault);
  }

  async #draw(): Promise<void> {
    this.#needsFrame = false;
    const request = this.events.frameWanted();
    if (!request || !this.#engine.task) return;
    this.events.drawn(await this.#engine.call("draw", request), request);
    this.#needsInspection = true;
  }

  async #inspect(): Promise<void> {
    this.#needsInspection = false;
    const aim = this.events.aim();
    if (aim && this.#engine.task) this.events.inspected(await this.#engine.call("inspect", ...aim));
  }

  async #perform(): Promise<void> {
    const [action] = this.#actions;
    if (!action) return;
    let finish: () => void;
    try {
      if (!this.#isCurrent || !this.#engine.task) throw OUTDATED;
      const value = await action.perform(this.#engine);
      finish = (): void => action.done(value);
    } catch (thrown) {
      if (thrown === STOPPED) return;
      finish = (): void => action.failed(asFault(thrown));
    }
    // If the document has changed meanwhile, the action is performed again on the new one.
    if (this.#plan || action !== this.#actions[0]) return;
    this.#actions.shift();
    finish();
  }
}

/** The fault of an action on a picture that is not of the present input. */
export const OUTDATED: Fault = {
  kind: "input",
  message: "the picture is of an earlier input, so mend this one first",
};

function becomesLong(engine: Engine): Promise<undefined> {
  return new Promise((resolve) => {
    engine.onLongCall = (): void => resolve(undefined);
  });
}
