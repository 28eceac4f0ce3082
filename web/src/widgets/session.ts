// Keeps a widget's workers in step with what the reader wants.
//
// Wishes are only noted. One loop serves them, newest first, so a slow engine skips pictures and
// keystrokes instead of queueing them. A job that takes long is left to its worker, while a second
// worker shows the job's start, which can be looked at and edited meanwhile.

import type { Fault } from "../package/error";
import { asFault, Engine, STOPPED } from "../worker/client";
import type { Aim, Frame, FrameRequest, Inspection, Summary, Task } from "../worker/protocol";

/** Milliseconds after which work counts as long. */
const LONG_WORK = 400;

/** A job, and the same job with nothing to run, if it has such a start. */
export interface Plan {
  task: Task;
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
  /** The point that is to be described now, if any. */
  aim(): Aim | null;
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
  /** The worker that draws. */
  #engine = new Engine();
  /** The task that is drawn, and the worker that was given it. */
  #shown: { task: Task; instance: Engine["instance"] } | undefined;
  /** Whether that task is of the newest plan, and not left over from before an error. */
  #isCurrent = false;
  #longRun: { engine: Engine; task: Task } | undefined;

  /** A fault stands for a plan that could not even be made. */
  #plan: Plan | Fault | undefined;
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

  run(plan: Plan | Fault): void {
    this.#plan = plan;
    if (this.#isSlow && this.#engine.instance) this.#engine.stop();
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

  /** Ends the work that is taking long. */
  stop(): void {
    if (this.#dropLongRun()) this.events.failed(STOPPED);
    if (this.#isSlow) {
      this.#needsFrame = false;
      this.dropActions();
      this.#engine.stop();
      this.events.refused(STOPPED);
    }
    this.events.busy(false);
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
    const timer = setTimeout(() => {
      this.#isSlow = true;
      this.events.busy(true);
      if (this.#plan && this.#engine.instance) this.#engine.stop();
    }, LONG_WORK);
    try {
      await work();
    } catch (thrown) {
      if (thrown !== STOPPED && !this.#plan) this.events.refused(asFault(thrown));
    } finally {
      clearTimeout(timer);
      this.#isSlow = false;
      this.events.busy(this.#longRun !== undefined);
    }
  }

  async #open(plan: Plan | Fault): Promise<void> {
    this.#plan = undefined;
    const dropped = this.#dropLongRun();
    if (!("task" in plan)) return this.#fail(plan);
    const { task, start } = plan;
    // An edit of a long job is most likely long too, and should show at once.
    const isLong = start && JSON.stringify(dropped?.options) === JSON.stringify(task.options);
    const engine = isLong ? new Engine() : this.#engine;
    const run = engine.call("open", task);
    try {
      const summary = isLong ? undefined : await Promise.race([run, becomesLong(engine)]);
      if (summary) return this.#show(task, summary, true);
      this.#leaveRunning(engine, task, run);
    } catch (thrown) {
      const fault = asFault(thrown);
      if (fault === STOPPED) return;
      this.#fail(fault);
      // Only a limit, or a blank input for which the start stands in, leaves a start to show.
      if (fault.kind !== "limit" && start?.input === task.input) return;
    }
    if (start && !this.#plan) await this.#attempt(() => this.#openStart(start));
  }

  async #openStart(start: Task): Promise<void> {
    const engine = this.#engine;
    // What is wrong with the start is wrong with the job, and is told of the job.
    const summary = await engine.call("open", start).catch(() => undefined);
    if (summary && engine === this.#engine) this.#show(start, summary, false);
  }

  #leaveRunning(engine: Engine, task: Task, run: Promise<Summary>): void {
    if (engine === this.#engine) this.#engine = new Engine();
    this.#longRun = { engine, task };
    this.#fail(null);
    this.events.busy(true);
    const finished = (summary: Summary): void => {
      this.#longRun = undefined;
      this.#engine.stop();
      this.#engine = engine;
      this.#show(task, summary, true);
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

  #show(task: Task, summary: Summary, isWhole: boolean): void {
    this.#shown = { task, instance: this.#engine.instance };
    this.#isCurrent = true;
    if (!this.#plan) this.events.opened(summary, isWhole);
    this.redraw();
  }

  #fail(fault: Fault | null): void {
    this.#isCurrent = false;
    if (!this.#plan) this.events.failed(fault);
  }

  /** Gives a new worker the task that the stopped one had, and tells whether there is any. */
  async #restore(): Promise<boolean> {
    const shown = this.#shown;
    if (shown && shown.instance !== this.#engine.instance) {
      await this.#engine.call("open", shown.task);
      shown.instance = this.#engine.instance;
    }
    return shown !== undefined;
  }

  async #draw(): Promise<void> {
    this.#needsFrame = false;
    const request = this.events.frameWanted();
    if (!request || !(await this.#restore())) return;
    this.events.drawn(await this.#engine.call("draw", request), request);
    this.#needsInspection = true;
  }

  async #inspect(): Promise<void> {
    this.#needsInspection = false;
    const aim = this.events.aim();
    // A mere hover does not start again what the reader has stopped.
    if (!aim || !this.#shown || this.#shown.instance !== this.#engine.instance) return;
    this.events.inspected(await this.#engine.call("inspect", aim));
  }

  async #perform(): Promise<void> {
    const [action] = this.#actions;
    if (!action) return;
    let finish: () => void;
    try {
      if (!this.#isCurrent || !(await this.#restore())) throw OUTDATED;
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

/** Ends when a job has become long. The time that its worker needs to start does not count. */
async function becomesLong(engine: Engine): Promise<undefined> {
  await engine.started;
  return new Promise((resolve) => setTimeout(resolve, LONG_WORK));
}
