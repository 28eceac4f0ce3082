// The jobs that take an input and give a result.

import * as engine from "../../../build/engine/engine";
import { checkOptions, type Source } from "../arguments";
import { withEngine } from "../engine";
import type {
  Cells,
  CellsOption,
  Evolve,
  EvolveOptions,
  Flip,
  FlipOptions,
  GridInput,
  Identification,
  IdentifyOptions,
  IfAsked,
  Job,
  PathInput,
  Peel,
  PeelCells,
  PeelOptions,
  Walk,
  WalkCells,
  WalkOptions,
} from "../types";
import { AS_INPUT, AXIAL, gridSource, pathSource } from "./inputs";
import { hide } from "./results";

const GRID = {
  occupied: "text",
  format: "text",
  header: "yes or no",
  index: "yes or no",
  layout: "text",
  edges: "text",
} as const;

/** @internal The options that say how to read a pattern. */
export const PATTERN = { rule: "text", symbols: "text", ...GRID } as const;

/**
 * Follows a path over hexagons.
 *
 * @example
 * walk("ne,ne,s,s").shortest; // { se: 2 }
 */
export function walk<Asked extends boolean = false>(
  input: PathInput,
  options: WalkOptions & CellsOption<Asked> = {},
): Walk & IfAsked<Asked, WalkCells> {
  const checked = checkOptions(options, { orientation: "text", cells: "flag" });
  return run("walk", pathSource(input), checked);
}

/**
 * Flips the tile at the end of each line's path, then runs the days.
 *
 * @example
 * flip("e\nse\n", { days: 1 }).black; // 4
 */
export function flip<Asked extends boolean = false>(
  input: PathInput,
  options: FlipOptions & CellsOption<Asked> = {},
): Flip & IfAsked<Asked, Cells> {
  const checked = checkOptions(options, { days: "count", orientation: "text", cells: "flag" });
  return run("flip", pathSource(input), checked);
}

/**
 * Removes the cells with too few neighbors from a grid or a pattern file, round by round.
 *
 * @example
 * peel("@@@\n@@@\n@@@\n").removals; // [4, 4, 1]
 */
export function peel<Asked extends boolean = false>(
  input: GridInput,
  options: PeelOptions & CellsOption<Asked> = {},
): Peel & IfAsked<Asked, PeelCells> {
  const checked = checkOptions(options, {
    lattice: "text",
    minNeighbors: "count",
    k: "count",
    rounds: "count",
    clusters: "flag",
    ...GRID,
    cells: "flag",
  });
  return run("peel", gridSource(input), checked);
}

/**
 * Runs a pattern file or a grid under a rule.
 *
 * @example
 * evolve("bo$2bo$3o!", { generations: 400 }).bounds; // { x: 100, y: 100, width: 3, height: 3 }
 */
export function evolve<Asked extends boolean = false>(
  input: GridInput,
  options: EvolveOptions & CellsOption<Asked> = {},
): Evolve & IfAsked<Asked, Cells> {
  const schema = { generations: "count", ...PATTERN, engine: "text", cells: "flag" } as const;
  const checked = checkOptions(options, schema);
  return run("evolve", gridSource(input), checked);
}

/**
 * Runs a pattern until it repeats, or until its parts do, and says what it is.
 *
 * @example
 * identify("bo$2bo$3o!").apgcode; // "xq4_153"
 */
export function identify(input: GridInput, options: IdentifyOptions = {}): Identification {
  const checked = checkOptions(options, { ...PATTERN, maxGenerations: "count" });
  const result = withEngine(() => engine.identify(gridSource(input), checked));
  return hide(result, "speed");
}

function run<Result>(
  job: Job,
  source: Source,
  options: { maxMemory: number; cells?: boolean | undefined },
): Result {
  const result = withEngine(() =>
    (options.cells ? engine.runWithCells : engine.run)(job, source, options),
  );
  if (options.cells && (job === "walk" || job === "flip")) AXIAL.add(result.route ?? result.cells);
  const { asInput } = result;
  if (asInput) AS_INPUT.set(result, () => asInput);
  delete result.asInput;
  return result;
}
