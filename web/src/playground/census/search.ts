// Runs a census on several workers. What it reports is always that of the first so many soups, and
// so is the same on every machine.

import type { Census } from "../../package/types";
import { Engine, STOPPED } from "../../worker/client";
import type { Soups } from "../../worker/protocol";

/** A batch of soups is made to take about this many milliseconds. */
const BATCH_TIME = 250;
const MAX_WORKERS = 8;

export class Search {
  /** A core is left for the page, where there are several. */
  readonly #engines = Array.from(
    { length: Math.min(Math.max(navigator.hardwareConcurrency - 1 || 0, 2), MAX_WORKERS) },
    () => new Engine("alone"),
  );
  readonly #pooler = new Engine();
  #nextSoup = 0;
  /** The batches that wait for an earlier one, by their first soups. */
  readonly #batches = new Map<number, Census>();
  #whole: Census | undefined;
  #pooling = Promise.resolve();
  #isStopped = false;

  constructor(
    private readonly soups: Soups,
    private readonly count: number,
    private readonly report: (census: Census) => void,
  ) {}

  get workers(): number {
    return this.#engines.length;
  }

  /** Rejects with a `Fault`. */
  async run(): Promise<void> {
    try {
      await Promise.all(this.#engines.map((engine) => this.#work(engine)));
    } finally {
      this.stop();
    }
  }

  stop(): void {
    this.#isStopped = true;
    for (const engine of [...this.#engines, this.#pooler]) engine.stop();
  }

  async #work(engine: Engine): Promise<void> {
    for (let size = 1; this.#nextSoup < this.count && !this.#isStopped; ) {
      const [first, started] = [this.#nextSoup, performance.now()];
      this.#nextSoup = Math.min(first + size, this.count);
      this.#batches.set(
        first,
        await engine.call("census", this.soups, first, this.#nextSoup - first),
      );
      size = Math.ceil(size * Math.min(BATCH_TIME / (performance.now() - started), 4));
      this.#pooling = this.#pooling.then(() => this.#pool());
      await this.#pooling;
    }
    if (this.#isStopped) throw STOPPED;
  }

  async #pool(): Promise<void> {
    const parts: Census[] = [];
    for (let batch = this.#batches.get(this.#whole?.soups ?? 0); batch; ) {
      this.#batches.delete(batch.first_soup);
      parts.push(batch);
      batch = this.#batches.get(batch.first_soup + batch.soups);
    }
    if (parts.length === 0 || this.#isStopped) return;
    this.#whole = await this.#pooler.call("pool", this.#whole ? [this.#whole, ...parts] : parts);
    this.report(this.#whole);
  }
}
