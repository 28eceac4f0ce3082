// The options and results of the jobs. Results have the keys of the command's JSON.

/** Text, or the bytes of a file: UTF-8 or UTF-16, gzipped or not. */
export type Input = string | Uint8Array;

/** Which way up the hexagons lie: `flat` has the steps n and s, `pointy` has e and w. */
export type Orientation = "flat" | "pointy";

/** Which cells are neighbors: eight, four or six. */
export type Lattice = "moore" | "von-neumann" | "hex";

/**
 * How rows of hexagons lie. In `odd-r` and `even-r`, those rows are half a cell to the right. In
 * `axial` each row is half a cell to the right of the one above, and in `skewed` to the left.
 */
export type Layout = "odd-r" | "even-r" | "axial" | "skewed";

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
export interface PeelOptions extends Limits {
  /** Default: as a pattern file's rule has it, or else `moore`. */
  lattice?: Lattice | undefined;
  /** The occupied neighbors that a cell needs to stay. Default: 4. */
  minNeighbors?: number | undefined;
  /** Stop after this many rounds. */
  rounds?: number | undefined;
  /** The characters that stand for occupied cells. All others are then empty. */
  occupied?: string | undefined;
}

/** How `evolve` reads and runs a pattern. */
export interface EvolveOptions extends Limits {
  /** How many generations to run. Default: 0. */
  generations?: number | undefined;
  /** Such as `B36/S23` or `B2/S12H`. Default: the file's rule, or else `B3/S23`. */
  rule?: string | undefined;
  /** The characters that stand for occupied cells in a grid. All others are then empty. */
  occupied?: string | undefined;
}

/** The result of `walk`. */
export interface Walk {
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
export interface Flip {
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
export interface Peel {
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
}

/** The result of `evolve`. */
export interface Evolve {
  /** The rule that was run. */
  rule: string;
  /** The generation reached. */
  generation: number;
  /** The number of occupied cells. Under a B0 rule, of those that differ from the background. */
  population: number;
  /** The smallest rectangle around those cells, if there are any. */
  bounds: { x: number; y: number; width: number; height: number } | null;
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
  mistakes: { id: string; description: string }[];
  /** The known mistakes that could not be run on this input, and so are not ruled out. */
  untried: { id: string; reason: string }[];
}
