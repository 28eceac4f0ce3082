// A pattern that lives in the engine's memory, and is stepped and edited from outside.

import * as engine from "../../../build/engine/engine";
import { checkCount, checkOptions, refuse, show } from "../arguments";
import { withEngine } from "../engine";
import type { Bounds, GridInput, Raster, UniverseOptions } from "../types";
import { AS_INPUT, gridSource } from "./inputs";
import { PATTERN } from "./jobs";

declare global {
  // So that the types also compile in a project whose library has no `using`.
  interface SymbolConstructor {
    readonly dispose: unique symbol;
  }
}

/**
 * A pattern that can be stepped, read and edited. The garbage collector frees it in time, and
 * `using` or `dispose()` at once. Under a rule with more than two states it is a `Universe<number>`.
 *
 * @example
 * const life = new Universe("bo$2bo$3o!");
 * life.advance(4);
 * life.get(2, 1); // true
 */
export class Universe<Cell extends boolean | number = boolean> {
  /** @internal */
  private handle: engine.Universe | undefined;

  /** Reads a pattern as `evolve` does. With no input, the universe is empty. */
  constructor(input: GridInput = "x = 0, y = 0\n!", options: UniverseOptions = {}) {
    const checked = checkOptions(options, { ...PATTERN, engine: "text" });
    const source = gridSource(input);
    this.handle = withEngine(() => new engine.Universe(source, checked));
    AS_INPUT.set(this, () => this.use((universe) => universe.toInput()));
  }

  /** The number of the present generation. */
  get generation(): number {
    return this.use((universe) => universe.generation());
  }

  /** The number of occupied cells. Under a B0 rule, of those that differ from the background. */
  get population(): number {
    return this.use((universe) => universe.population());
  }

  /** The number of cells in each state from 1, if the rule has more than two. */
  get states(): number[] | null {
    const counts = this.use((universe) => universe.states());
    return counts ? Array.from(counts) : null;
  }

  /** The smallest rectangle around the occupied cells, if there are any. */
  get bounds(): Bounds | null {
    return this.use((universe) => universe.bounds());
  }

  /** What the reader skipped or assumed, a line each. */
  get notes(): string[] {
    return this.use((universe) => universe.notes());
  }

  /** The rule that it runs. It can be changed at any generation. */
  get rule(): string {
    return this.use((universe) => universe.rule());
  }

  set rule(rule: string) {
    if (typeof rule !== "string") refuse(`\`rule\` must be a string, not ${show(rule)}`);
    this.use((universe) => universe.setRule(rule));
  }

  /** Runs some generations. If that fails, the universe stays at the generation reached. */
  advance(generations = 1): void {
    checkCount("generations", generations);
    this.use((universe) => universe.advance(generations));
  }

  /** Whether a cell is occupied or, if the rule has more than two states, its state. */
  get(x: number, y: number): Cell {
    checkCell(x, y);
    return this.use((universe) => {
      const state = universe.get(x, y);
      return (universe.stateCount() > 2 ? state : state !== 0) as Cell;
    });
  }

  /** Makes a cell occupied or empty, or gives it a state. */
  set(x: number, y: number, state: boolean | number): void {
    checkCell(x, y);
    const states = this.use((universe) => universe.stateCount());
    const isState = Number.isInteger(state) && Number(state) >= 0 && Number(state) < states;
    if (typeof state !== "boolean" && !isState) {
      const expected = states > 2 ? `a state from 0 to ${states - 1}` : "true or false";
      refuse(`a cell must be set to ${expected}, not ${show(state)}`);
    }
    this.use((universe) => universe.set(x, y, Number(state)));
  }

  /** A copy of the occupied cells, or of those in a rectangle: x, y, x, y... in reading order. */
  cells(within: Bounds | null = this.bounds): Float64Array {
    const rectangle = checkRectangle(within ?? { x: 0, y: 0, width: 0, height: 0 });
    return this.use((universe) => universe.cells(...rectangle));
  }

  /** The cells of a rectangle, or else in the shape of the input: the state of each. */
  toArray(within?: Bounds): Raster & { data: Uint8Array } {
    const rectangle = new Float64Array(within === undefined ? [] : checkRectangle(within));
    return this.use((universe) => universe.toArray(rectangle));
  }

  /**
   * Adds the cells of any input that are not empty. Its (0, 0) comes to lie `at` this cell. Gives what the
   * reader skipped or assumed.
   */
  paste(
    input: GridInput,
    at: { x: number; y: number } | readonly [number, number] = [0, 0],
  ): string[] {
    const [x, y] = Array.isArray(at) ? at : [Object(at).x, Object(at).y];
    checkCell(x, y);
    const source = gridSource(input);
    return this.use((universe) => universe.paste(source, x, y));
  }

  /**
   * Turns the cells clockwise: squares by a multiple of 90, and hexagons by one of 60. They turn
   * about (0, 0), or about the middle of a bounded grid.
   */
  rotate(degrees: number): void {
    if (!Number.isSafeInteger(degrees))
      refuse(`\`degrees\` must be a whole number, not ${show(degrees)}`);
    this.use((universe) => universe.rotate(degrees));
  }

  /** Mirrors left and right (`x`) or top and bottom (`y`), about the same point. */
  reflect(axis: "x" | "y"): void {
    this.use((universe) => universe.reflect(String(axis)));
  }

  /** Moves the cells right and down. On a torus they wrap around. */
  move(dx: number, dy: number): void {
    checkCell(dx, dy);
    this.use((universe) => universe.translate(dx, dy));
  }

  /** Empties all cells outside a rectangle. */
  crop(rectangle: Bounds): void {
    const checked = checkRectangle(rectangle);
    this.use((universe) => universe.crop(...checked));
  }

  /** The pattern as RLE, with its rule, its place and its generation. */
  toRle(): string {
    return this.use((universe) => universe.toRle());
  }

  /** Frees the engine's memory. Any later use throws. */
  dispose(): void {
    this.handle?.free();
    this.handle = undefined;
  }

  /** The same, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  private use<T>(call: (universe: engine.Universe) => T): T {
    const { handle } = this;
    if (handle === undefined) refuse("the universe has been disposed of");
    return withEngine(() => call(handle));
  }
}

// Where the symbol is missing, compilers turn `using` into a call of this one.
if (Symbol.dispose === undefined) {
  const value = Universe.prototype.dispose;
  Object.defineProperty(Universe.prototype, Symbol.for("Symbol.dispose"), { value });
}

function checkCell(x: unknown, y: unknown): void {
  if (!Number.isSafeInteger(x) || !Number.isSafeInteger(y)) {
    refuse(`x and y must be whole numbers, not ${show(x)} and ${show(y)}`);
  }
}

function checkRectangle(rectangle: Bounds): [number, number, number, number] {
  const { x, y, width, height }: Bounds = Object(rectangle);
  checkCell(x, y);
  checkCount("width", width);
  checkCount("height", height);
  return [x, y, width, height];
}
