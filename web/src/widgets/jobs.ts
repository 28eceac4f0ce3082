// All that differs between the four widgets: their options and their words.

import type { Job, Results } from "../package/types";
import type { TextFormat } from "../worker/protocol";
import { figure } from "./dom";

/** An option of a job. It is an attribute, and has a field. */
export interface Setting {
  attribute: string;
  /** A shorter attribute, as the command has a shorter flag. */
  alias?: string;
  option: string;
  label: string;
  /** A whole number, free text, or a choice of values with their names. */
  type: "count" | "text" | Record<string, string>;
  /** The value when the attribute is missing. If there is none, the engine chooses. */
  preset?: string;
  placeholder?: string;
  /** Whether its field is folded away while it is not set. */
  isRare?: boolean;
}

export type Fact = [name: string, value: string | number];

export interface Profile<J extends Job = Job> {
  inputLabel: string;
  /** Whether long lines of the input are folded. */
  wraps?: boolean;
  settings: Setting[];
  /** The setting that says how long the job runs. At 0, the job only reads its input. */
  duration?: string;
  /** Where the playback stands at first. */
  opensAt: "start" | "end";
  /** What a click changes: the start, or else what is shown, which then becomes the start. */
  edits?: "start" | "shown";
  /** Where to stand after a click, if not at the same position. */
  positionAfterClick?(position: number, before: Results[J]): number;
  /** What pointing at a cell tells, and what a click then does. They end two sentences. */
  hints: { point: string; click?: string };
  plot: { label: string; shape: "line" | "bars" };
  /** The fewest positions that a second of play covers. */
  pace(position: number, result: Results[J]): number;
  facts(result: Results[J]): Fact[];
  /** The forms in which the cells that are shown can be taken away. */
  formats: TextFormat[];
  /** Which cells those hold at a position that has so many. */
  saved?(count: number, position: number, result: Results[J]): string;
  /** Whether the picture of a position with this count has nothing in it. */
  isEmpty(count: number, result: Results[J]): boolean;
  /** What "Clear" leaves, if not nothing, given the last result. */
  cleared?(result: Results[J] | undefined): string;
  /** What stands in for a blank input, so that there are cells to click on. */
  emptyGrid?: string;
}

const counted = (count: number, noun: string): string =>
  `${count === 0 ? "No" : "The"} ${count > 1 ? `${figure(count)} ` : ""}${noun}${count === 1 ? "" : "s"}`;

const orientation = (preset: string): Setting => ({
  attribute: "orientation",
  option: "orientation",
  label: "Hexagons",
  type: { flat: "Flat top", pointy: "Pointy top" },
  preset,
});

const labels = (name: string, label: string): Setting => ({
  attribute: name,
  option: name,
  label,
  type: { "": "Automatic", yes: "Yes", no: "No" },
  isRare: true,
});

const GRID_SETTINGS: Setting[] = [
  {
    attribute: "edges",
    option: "edges",
    label: "Edges",
    type: { "": "Open", walls: "Walls", wrap: "Wrap around" },
    isRare: true,
  },
  {
    attribute: "layout",
    option: "layout",
    label: "Hex rows",
    type: {
      "": "As drawn",
      "odd-r": "odd-r",
      "even-r": "even-r",
      axial: "Axial",
      skewed: "Skewed",
      "odd-q": "odd-q",
      "even-q": "even-q",
      doubled: "Doubled",
    },
    isRare: true,
  },
  {
    attribute: "occupied",
    option: "occupied",
    label: "Occupied symbols",
    type: "text",
    placeholder: "Automatic",
    isRare: true,
  },
  {
    attribute: "format",
    option: "format",
    label: "Read as",
    type: {
      "": "Automatic",
      grid: "grid",
      table: "table",
      list: "list",
      points: "points",
      cells: "cells",
    },
    isRare: true,
  },
  labels("header", "Header row"),
  labels("index", "Index column"),
];

const symbols: Setting = {
  attribute: "symbols",
  option: "symbols",
  label: "Symbols of states",
  type: "text",
  placeholder: "Automatic",
  isRare: true,
};

/** How the text of a grid is read. A pattern file that a widget writes needs none of them. */
export const READING = [...GRID_SETTINGS, symbols].map(({ attribute }) => attribute);
/** Those that leave the rule and the places of the cells as they are. */
export const SPELLING = READING.filter((name) => name !== "edges" && name !== "layout");

const walk: Profile<"walk"> = {
  inputLabel: "Path",
  wraps: true,
  settings: [orientation("flat")],
  opensAt: "end",
  hints: { point: "its distance" },
  plot: { label: "Distance by step", shape: "line" },
  pace: () => 6,
  facts: ({ distance, furthest, steps, shortest }) => {
    const legs = Object.entries(shortest).map(([way, count]) => `${figure(count)} ${way}`);
    return [
      ["Distance", distance],
      ["Furthest", furthest],
      ["Steps", steps],
      ["Shortest path", legs.join(" + ") || "no steps"],
    ];
  },
  formats: [],
  isEmpty: (_, { steps }) => steps === 0,
};

const flip: Profile<"flip"> = {
  inputLabel: "Paths, one a line",
  settings: [
    orientation("pointy"),
    { attribute: "days", option: "days", label: "Days", type: "count", preset: "0" },
  ],
  duration: "days",
  opensAt: "end",
  edits: "start",
  // The new path comes last, and the days follow it.
  positionAfterClick: (position, { paths }) => Math.max(position, paths) + 1,
  hints: { point: "its neighbors", click: "edits the start: it flips a tile of day 0" },
  plot: { label: "Black tiles", shape: "line" },
  pace: (position, { paths }) => (position < paths ? 2.5 : 8),
  facts: ({ black, days, paths, tiles }) => [
    ["Black tiles", black],
    ["Days", days],
    ["Paths", paths],
    ["Tiles named", tiles],
  ],
  formats: ["rle", "grid"],
  saved: (count) => `${counted(count, "black tile")}, as shown`,
  isEmpty: (count) => count === 0,
};

const peel: Profile<"peel"> = {
  inputLabel: "Grid or pattern",
  settings: [
    {
      attribute: "lattice",
      option: "lattice",
      label: "Lattice",
      type: {
        "": "Automatic",
        moore: "Moore (8)",
        "von-neumann": "Von Neumann (4)",
        hex: "Hex (6)",
      },
    },
    {
      attribute: "min-neighbors",
      alias: "k",
      option: "minNeighbors",
      label: "Neighbors (k)",
      type: "count",
      preset: "4",
    },
    ...GRID_SETTINGS,
    {
      attribute: "rounds",
      option: "rounds",
      label: "Most rounds",
      type: "count",
      placeholder: "All",
      isRare: true,
    },
  ],
  duration: "rounds",
  opensAt: "start",
  edits: "start",
  hints: { point: "why it stays or goes", click: "edits the start, before round 1" },
  plot: { label: "Removed in each round", shape: "bars" },
  pace: () => 2.5,
  facts: ({ accessible, removed, remaining, rounds }) => [
    ["Accessible", accessible],
    ["Removed", removed],
    ["Remaining", remaining],
    ["Rounds", rounds],
  ],
  formats: ["rle", "grid"],
  saved: (count, round, { rounds }) => {
    const left = `${counted(count, "cell")} left after round ${figure(round)}`;
    if (round === 0) return `${counted(count, "cell")} of the start`;
    return round < rounds ? left : `${left}. Step back for those that the map shows as removed`;
  },
  isEmpty: (_, { occupied }) => occupied === 0,
  emptyGrid: `${".".repeat(11)}\n`.repeat(11),
};

const emptyPattern = (rule = "B3/S23"): string => `x = 0, y = 0, rule = ${rule}\n!\n`;

const evolve: Profile<"evolve"> = {
  inputLabel: "Pattern or grid",
  settings: [
    { attribute: "rule", option: "rule", label: "Rule", type: "text", placeholder: "Automatic" },
    {
      attribute: "generations",
      option: "generations",
      label: "Generations",
      type: "count",
      preset: "100",
    },
    ...GRID_SETTINGS,
    symbols,
  ],
  duration: "generations",
  opensAt: "start",
  edits: "shown",
  hints: { point: "what becomes of it", click: "toggles it, and the pencil draws" },
  plot: { label: "Population", shape: "line" },
  pace: () => 12,
  facts: ({ population, generation, bounds, rule }) => [
    ["Final population", population],
    ["At generation", generation],
    ["Final size", bounds ? `${figure(bounds.width)} × ${figure(bounds.height)}` : "empty"],
    ["Rule", rule],
  ],
  formats: ["rle", "grid", "macrocell"],
  saved: (count) => `${counted(count, "cell")}, at the generation shown`,
  isEmpty: (count) => count === 0,
  cleared: (result) => emptyPattern(result?.rule),
  emptyGrid: emptyPattern(),
};

export const PROFILES: Record<Job, Profile> = { walk, flip, peel, evolve };

export function isJob(name: unknown): name is Job {
  return typeof name === "string" && Object.hasOwn(PROFILES, name);
}
