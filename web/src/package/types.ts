// The options and results of the jobs. Results have the keys of the command's JSON.

/** Text, or the bytes of a file: UTF-8 or UTF-16, gzipped or not. */
export type Input = string | Uint8Array;

/** A path: also a list of its steps or lines, or a list of steps for each line. */
export type PathInput = Input | readonly (string | readonly string[])[];

/**
 * A grid: also its lines, its rows of cells, a universe, or a result that has cells. Zero is empty,
 * and one other number is occupied. Under a `rule` with more states, numbers are states.
 */
export type GridInput =
  | Input
  | readonly ArrayLike<boolean | number | bigint | string>[]
  | Raster
  | Float64Array
  | Cells
  | PeelCells
  | { toRle(): string };

/** The cells of a grid, row by row. */
export interface Raster {
  width: number;
  height: number;
  data: ArrayLike<boolean | number | bigint>;
}

/** A rectangle of cells. */
export interface Bounds {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Which way up the hexagons lie: `flat` has the steps n and s, `pointy` has e and w. */
export type Orientation = "flat" | "pointy";

/** Which cells are neighbors: eight, four or six. */
export type Lattice = "moore" | "von-neumann" | "hex";

/**
 * How rows of hexagons lie. In `odd-r` and `even-r`, those rows are half a cell to the right. In
 * `axial` each row is half a cell to the right of the one above, and in `skewed` to the left.
 * In `odd-q` and `even-q` those columns are half a cell lower. `doubled` uses every second column.
 */
export type Layout = "odd-r" | "even-r" | "axial" | "skewed" | "odd-q" | "even-q" | "doubled";

/** What an input is. */
export type Format =
  | "grid"
  | "table"
  | "list"
  | "points"
  | "rle"
  | "cells"
  | "life"
  | "macrocell"
  | "apgcode"
  | "npy"
  | "pbm"
  | "png";

/** What lies beyond a grid: the endless plane, cells that stay empty, or the opposite edge. */
export type Edges = "open" | "walls" | "wrap";

/** What computes the generations. Results never depend on it. */
export type Engine = "auto" | "chunks" | "hashlife";

/** A step on hexagons. Each orientation has six of these. */
export type Direction = "n" | "ne" | "e" | "se" | "s" | "sw" | "w" | "nw";

/** The options that every job has. */
export interface Limits {
  /** Refuse grids that need more bytes than this. Default: 1 GiB. At most 2 GiB. */
  maxMemory?: number | undefined;
}

/** The option that asks a job for its cells. */
export interface CellsOption<Asked extends boolean = boolean> {
  /** Add the cells to the result, as typed arrays. */
  cells?: Asked | undefined;
}

/** What a result gains if its cells were asked for. */
export type IfAsked<Asked extends boolean, Added> = Asked extends true ? Added : unknown;

/** How a grid is read. */
export interface GridOptions extends Limits {
  /** The characters, values or colors of the occupied cells. All others are then empty. */
  occupied?: string | undefined;
  /** Settles what the content leaves open. */
  format?: Format | undefined;
  /** Whether the first row of a table is labels. */
  header?: boolean | undefined;
  /** Whether its first column is. */
  index?: boolean | undefined;
  /** Default: as the hexagons are drawn, or else `odd-r`. */
  layout?: Layout | undefined;
  /** Default: `open`. */
  edges?: Edges | undefined;
}

/** How `walk` reads a path. */
export interface WalkOptions extends Limits {
  /** Default: `flat`. */
  orientation?: Orientation | undefined;
}

/** How `flip` reads and runs a floor. */
export interface FlipOptions extends Limits {
  /** How many days the floor lives after the flips, under the rule B2/S12H. Default: 0. */
  days?: number | undefined;
  /** Default: `pointy`. */
  orientation?: Orientation | undefined;
}

/** How `peel` reads and peels a grid. */
export interface PeelOptions extends GridOptions {
  /** Default: as a pattern file's rule has it, or else `moore`. */
  lattice?: Lattice | undefined;
  /** The occupied neighbors that a cell needs to stay. Default: 4. */
  minNeighbors?: number | undefined;
  /** Short for `minNeighbors`. */
  k?: number | undefined;
  /** Stop after this many rounds. */
  rounds?: number | undefined;
  /** Also count the clusters of the cells that remain. */
  clusters?: boolean | undefined;
}

/** How a pattern is read. */
export interface PatternOptions extends GridOptions {
  /**
   * Such as `B36/S23`, `B2/S12H`, `345/2/4` or `WireWorld`, or the text of a `.rule` file.
   * Default: the file's rule, or else `B3/S23`.
   */
  rule?: string | undefined;
  /** The characters of the states 0, 1, 2 and so on in a grid. */
  symbols?: string | undefined;
}

/** How a `Universe` reads and runs a pattern. */
export interface UniverseOptions extends PatternOptions {
  /** Default: `auto`. */
  engine?: Engine | undefined;
}

/** How `evolve` reads and runs a pattern. */
export interface EvolveOptions extends UniverseOptions {
  /** How many generations to run. Default: 0. */
  generations?: number | undefined;
}

/** How `identify` reads and runs a pattern. */
export interface IdentifyOptions extends PatternOptions {
  /** Give up after this many generations. Default: 100,000. */
  maxGenerations?: number | undefined;
}

/** The options of `soup`. */
export interface SoupOptions extends Limits {
  /** Any rule on the open plane. Default: Life. */
  rule?: string | undefined;
  /** Catagolue's name for it, such as `C2_4` or `D8_1`. Default: `C1`. */
  symmetry?: string | undefined;
}

/** The options of `census`. */
export interface CensusOptions extends SoupOptions {
  /** How many soups to run. Default: 10,000. */
  soups?: number | undefined;
  /** The number of the first soup, so that workers can share a census. Default: 0. */
  firstSoup?: number | undefined;
  /** The start of each soup's seed. Default: `tilewalk_`. */
  seed?: string | undefined;
}

/** What every result of reading an input may have. */
export interface Notes {
  /** What the reader skipped or assumed, a line each. It is left out if there is nothing. */
  notes?: string[];
}

/** The result of `walk`. */
export interface Walk extends Notes {
  /** The number of steps in the path. */
  steps: number;
  /** The fewest steps from the start to the end. */
  distance: number;
  /** The greatest distance from the start at any point of the path. */
  furthest: number;
  /** Where the path ends, in axial coordinates with `r` growing downward. */
  end: { q: number; r: number };
  /** The shortest path to the same end: a count for each of at most two adjacent directions. */
  shortest: Partial<Record<Direction, number>>;
}

/** The result of `flip`. */
export interface Flip extends Notes {
  /** The number of lines that hold a path. */
  paths: number;
  /** The number of distinct tiles that they name. */
  tiles: number;
  /** The number of days that have passed. */
  days: number;
  /** The number of black tiles after those days. */
  black: number;
}

/** The result of `peel`. */
export interface Peel extends Notes {
  /** The number of occupied cells at the start. */
  occupied: number;
  /** How many of them round 1 removes. */
  accessible: number;
  /** The number of cells removed in all rounds. */
  removed: number;
  /** The number of cells left. */
  remaining: number;
  /** The number of rounds that removed something. */
  rounds: number;
  /** The number of cells removed in each of those rounds. */
  removals: number[];
  /** Under `clusters: true`, the number of clusters among the cells left. */
  clusters?: number;
  /** The number of cells in the largest of them. */
  largest_cluster?: number;
}

/** The result of `evolve`. */
export interface Evolve extends Notes {
  /** The rule that was run. */
  rule: string;
  /** The generation reached. */
  generation: number;
  /** The number of occupied cells. Under a B0 rule, of those that differ from the background. */
  population: number;
  /** The number of cells in each state from 1, if the rule has more than two. */
  states?: number[];
  /** The smallest rectangle around the occupied cells, if there are any. */
  bounds: Bounds | null;
}

/** What `{ cells: true }` adds to the result of `walk`. */
export interface WalkCells {
  /** The origin, then the hexagon after each step: q, r, q, r... */
  route: Float64Array;
}

/** What `{ cells: true }` adds to the results of `flip` and `evolve`. */
export interface Cells {
  /** Flat pairs in reading order: q and r of each black tile, or x and y of each occupied cell. */
  cells: Float64Array;
}

/** What `{ cells: true }` adds to the result of `peel`. The arrays have the input's shape. */
export interface PeelCells {
  width: number;
  height: number;
  /** Row by row, 1 for a cell that remains and otherwise 0. */
  core: Uint8Array;
  /** Row by row, the round that removed a cell, or 0 if none did. */
  roundMap: Uint32Array;
}

/** The result of `identify`. If the kind is `unknown`, what was not found is null. */
export interface Identification extends Notes {
  /** The rule that was run. */
  rule: string;
  kind:
    | "empty"
    | "still-life"
    | "oscillator"
    | "spaceship"
    | "settled"
    | "linear-growth"
    | "unknown";
  /** The generations until the cycle begins or, if it has settled, until its population repeats. */
  start: number | null;
  period: number | null;
  /** How far the pattern moves in one period. */
  displacement: { x: number; y: number } | null;
  /** The pattern's name in Catagolue's notation. */
  apgcode: string | null;
  /** The number of occupied cells at `start`. */
  population: number | null;
  /** The objects that it falls into, the commonest first. */
  objects: { apgcode: string; count: number }[] | null;
  /** A spaceship's speed, such as `c/4 diagonal`. It is not enumerable. */
  readonly speed?: string | null;
}

/** The result of `census`, which is the command's JSON. */
export interface Census {
  rule: string;
  symmetry: string;
  /** The seed of a soup is this, followed by its number. */
  seed: string;
  first_soup: number;
  soups: number;
  /** The sum of all counts. */
  objects: number;
  /** Each kind of object, the commonest first, with the first ten soups that left one. */
  census: { apgcode: string; count: number; samples: number[] }[];
}

/** The result of each job, by its name. */
export interface Results {
  walk: Walk;
  flip: Flip;
  peel: Peel;
  evolve: Evolve;
}

/** The name of a job. */
export type Job = keyof Results;

/** The name of a job that is also a puzzle. */
export type Puzzle = Exclude<Job, "evolve">;

/** Which of a puzzle's two answers is meant. */
export interface ExplainOptions extends Limits {
  /** 1 is `distance`, `black` or `accessible`; 2 is `furthest`, day 100 or `removed`. Default: 1. */
  part?: 1 | 2 | undefined;
}

/** The result of `explain`. */
export interface Explanation {
  /** Whether the answer is right. */
  correct: boolean;
  /** The right answer. */
  expected: number;
  /** The known mistakes that give exactly the wrong answer on this input. */
  mistakes: Mistake[];
  /** The known mistakes that could not be run on this input, and so are not ruled out. */
  untried: { id: string; reason: string }[];
  /** The verdict in words, with code between backticks. It is not enumerable. */
  readonly paragraphs?: string[];
}

/** A known mistake. */
export interface Mistake {
  id: string;
  description: string;
  /** A tiny input that tells it apart, with the right answer and the one that it gives. */
  probe: { input: string; expected: number; mistaken: number };
}

/** Takes a puzzle's input and returns the answer to one part, or to both. */
export type Solver = (input: string) => unknown;

/** How `check` tries a solver. */
export interface CheckOptions extends Limits {
  /** The one part that the solver answers. Default: both. */
  part?: 1 | 2 | undefined;
  /** A number or a word that chooses the random inputs. Default: 0. */
  seed?: number | string | undefined;
  /** Also try inputs with other line ends and stray white space. */
  messy?: boolean | undefined;
  /** Judge the logic alone, on inputs that are shaped like the puzzle's. */
  lenient?: boolean | undefined;
  /** Make a failing input as small as possible. Default: true. */
  shrink?: boolean | undefined;
}

/** The result of `check`. The optional keys are there if the solver failed. */
export interface Check {
  passed: boolean;
  /** The number of inputs that were tried. */
  cases: number;
  /** The seed that repeats this check. */
  seed: number | string;
  /** Whether each part that was tried is right. */
  parts: { 1?: boolean; 2?: boolean };
  /** The kind of failure, such as `wrong-answer` or `crash`. */
  failure?: string;
  /** The input on which the solver fails. */
  input?: string;
  /** Whether that input cannot be shrunk further. */
  minimal?: boolean;
  part?: 1 | 2;
  expected?: number;
  got?: number | string | null;
  /** What the solver threw. */
  stderr?: string;
  /** The conditions without which the solver passes, such as `final-newline`. */
  onlyWhen?: string[];
  /** The mistakes that predict every answer that the solver gave. */
  mistakes?: Mistake[];
  /** The whole report in words. It is not enumerable. */
  readonly text: string;
}
