// Where a widget stands in its job, and the clock that moves it while it plays.

import type { Position } from "./document";

/** Long jobs play faster, so as to last about this many seconds. */
const LONGEST_PLAY = 15;
/** Milliseconds between pictures for readers who ask for less motion. */
const CALM_INTERVAL = 1000;

export interface TimelineEvents {
  /** The position has been chosen anew, or play has started or stopped. */
  moved(): void;
  /** The fewest positions that a second of play covers. */
  pace(): number;
}

export function prefersCalm(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export class Timeline {
  #wanted: Position = 0;
  /** Unknown until the job has run. */
  #length: number | undefined;
  /** The furthest position that was asked for, where a job can go on past its length. */
  #reach = 0;
  #animation: number | undefined;
  #playsWhenReady = false;

  constructor(
    private readonly isEndless: boolean,
    private readonly events: TimelineEvents,
  ) {}

  /** The last position of the job as it was asked for. */
  get length(): number {
    return this.#length ?? 0;
  }

  /** The last position on the scrubber. */
  get last(): number {
    return Math.max(this.length, this.#reach);
  }

  get position(): number {
    return this.#wanted === "end" ? this.length : Math.min(this.#wanted, this.last);
  }

  /** The position as it should be remembered. */
  get bookmark(): Position {
    return this.#wanted === "end" || this.#length === undefined ? this.#wanted : this.position;
  }

  get isPlaying(): boolean {
    return this.#animation !== undefined;
  }

  /** Takes the length of a job that has just been run. */
  resize(length: number): void {
    this.#length = length;
    if (this.#playsWhenReady) this.play();
  }

  /** Goes to a position of a job that may be yet to run. */
  go(position: Position, mayPassEnd = true): void {
    this.#wanted = position;
    this.#reach = this.isEndless && mayPassEnd && position !== "end" ? position : 0;
    this.events.moved();
  }

  /** Keeps the position for another document, as far as that one's job goes. */
  forgetReach(): void {
    this.#reach = 0;
  }

  /** Moves within the present job. Whoever reaches its end stays at the end. */
  seek(position: number): void {
    if (this.isEndless) this.#reach = Math.max(this.#reach, position);
    const reached = Math.max(Math.min(position, this.last), 0);
    this.#wanted = reached === this.length && position > 0 ? "end" : reached;
    this.events.moved();
  }

  toggle(): void {
    if (this.isPlaying) this.pause();
    else this.play();
  }

  pause(): void {
    this.#playsWhenReady = false;
    if (this.#animation === undefined) return;
    cancelAnimationFrame(this.#animation);
    this.#animation = undefined;
    this.events.moved();
  }

  play(): void {
    this.#playsWhenReady = this.#length === undefined;
    if (this.#playsWhenReady || this.isPlaying) return;
    if (this.position === this.length) this.#wanted = 0;
    // Past the end there is no other end to stop at.
    const stops = !this.isEndless || this.position < this.length;
    const isCalm = prefersCalm();
    let last = performance.now();
    const tick = (): void => {
      this.#animation = requestAnimationFrame(tick);
      const elapsed = performance.now() - last;
      const perSecond = Math.max(this.events.pace(), this.length / LONGEST_PLAY);
      // A hidden tab gets no ticks, and should not leap ahead on its return.
      const steps = Math.floor((Math.min(elapsed, CALM_INTERVAL) * perSecond) / 1000);
      if (steps > 0 && (!isCalm || elapsed >= CALM_INTERVAL)) {
        last += elapsed;
        this.seek(Math.min(this.position + steps, stops ? this.length : Infinity));
      }
      if (stops && this.position >= this.length) this.pause();
    };
    this.#animation = requestAnimationFrame(tick);
    this.events.moved();
  }
}
