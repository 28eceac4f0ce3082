// What the page and the worker say to each other.

import type { Fault } from "../package/error";
import type { Census, Job, Puzzle, Results } from "../package/types";

/** What the engine may spend on a job. The one before it is kept until the new one has run. */
export const MAX_MEMORY = 192 << 20;
/** The longest input, in bytes after unpacking. */
export const MAX_INPUT = 16 << 20;

/** A cell of fewer pixels has no room for a label. */
export const SMALLEST_LABELED = 12;

export const TOO_LONG: Fault = {
  kind: "limit",
  message: `the input is longer than the limit of ${MAX_INPUT >> 20} MiB`,
  option: "max_memory",
};

/** A job to run. */
export interface Task {
  job: Job;
  input: string;
  options: Record<string, string | number>;
}

/** A finished job, whose positions run from 0 to `length`. */
export interface Summary<J extends Job = Job> {
  /** A population beyond 2^53 is a `bigint`. */
  result: Results[J];
  length: number;
  /** A position and a count for each point of the plot. */
  series: [number, number][];
  /** Where a walk is furthest from its start. */
  furthestAt: number | null;
  /** The rule that the file names, if the task has another. */
  overriddenRule: string | null;
  /** The place where the job begins, and the room around it. */
  start: Area;
  /** The states that a pattern can be drawn with, from 1. */
  stateNames: string[];
}

/** A point in CSS pixels from the middle of the picture. */
export interface Point {
  x: number;
  y: number;
}

/** A rectangle of the engine's plane, by its middle and its sides. */
export interface Area extends Point {
  width: number;
  height: number;
}

/** The point of the engine's plane that is in the middle, and the CSS pixels to one unit. */
export interface Camera extends Point {
  scale: number;
}

/** The size of a picture in CSS pixels, and the device pixels to one of them. */
export interface Size {
  width: number;
  height: number;
  pixelRatio: number;
}

export type View = Camera & Size;

/** The colors of a picture that a page may choose. */
export type ColorName = "paper" | "empty" | "occupied" | "path" | "highlight";

/** A theme, and the colors that replace its own, as 0xRRGGBB. */
export type Palette = { isDark: boolean } & Partial<Record<ColorName, number>>;

export interface FrameRequest {
  position: number;
  size: Size;
  palette: Palette;
  camera: Camera | null;
  /** Whether the camera should move to keep everything in sight. */
  follow: boolean;
  hasLabels: boolean;
}

export interface LegendItem {
  /** The start of the label that the eye takes from the item before, as in "round 1, 2, 3-4". */
  implied: string;
  label: string;
  color: string;
  mark: string;
}

/** The occupied neighbors of the cell at a point, which is drawn in this red, green and blue. */
export interface Label extends Point {
  count: number;
  color: number[];
}

export interface Frame {
  picture: ImageBitmap;
  camera: Camera;
  position: number;
  /** A walk's distance, or else the cells that there are at this position. */
  count: number;
  caption: string;
  /** The line of the input whose path is traced, from 1. */
  line: number | null;
  legend: LegendItem[];
  labels: Label[];
  /** The red, green and blue of the background. */
  paper: number[];
}

/** A point of a picture. */
export interface Aim {
  view: View;
  point: Point;
}

export interface Outline {
  corners: [number, number][];
  occupied: boolean;
}

/** The cell that is aimed at. */
export interface Inspection {
  words: string;
  cell: Outline;
  neighbors: Outline[];
}

/** A click, or a drag along some points. */
export interface Stroke {
  view: View;
  points: Point[];
  /** False if it goes on from the stroke before. */
  starts: boolean;
  /** What it draws with. If its first cell has that state already, it erases. */
  state: number;
}

export type TextFormat = "rle" | "grid" | "macrocell";

/** A frame as a file, and what its reader should know. */
export interface Written {
  text: string;
  notes: string[];
}

/** What a pattern turns out to be. */
export interface Identity {
  words: string;
  apgcode: string | null;
  repeats: boolean;
}

/** The services of every worker. */
export interface PlayerCalls {
  /** Runs a job. If that fails, the job before it stays. */
  open(task: Task): Summary;
  draw(request: FrameRequest): Promise<Frame>;
  inspect(position: number, aim: Aim): Inspection | null;
  /** The center of the cell that lies next to the middle one, in this direction. */
  nextCell(view: View, direction: Point): Point;
  /** The input as it is after a stroke. */
  edit(position: number, stroke: Stroke): string;
}

/** Those that the script for the puzzles lacks, but for a plainer `decode`. */
export interface PatternCalls {
  decode(file: ArrayBuffer): Promise<string>;
  /** An input that starts with the generation at this position. */
  restartAt(position: number): string;
  write(position: number, format: TextFormat): Written;
  identify(task: Task, maxGenerations: number): Identity;
}

/** Whether an answer to a puzzle is right, and the engine's words on it. */
export interface Explanation {
  expected: number;
  /** The verdict, a lead, and for each mistake its description and a way to test for it. */
  paragraphs: string[];
  mistakes: unknown[];
  untried: { reason: string }[];
}

/** Which soups a census runs. */
export type Soups = Pick<Census, "rule" | "symmetry" | "seed">;

/** An object of a census. Only some codes spell their cells. */
export interface Portrait {
  name: string | undefined;
  words: string | undefined;
  picture: ImageBitmap | undefined;
}

/** Those of the playground's worker. */
export interface Calls extends PlayerCalls, PatternCalls {
  generate(puzzle: Puzzle, size: number, density: number, seed: number): string;
  explain(puzzle: Puzzle, input: string, answer: number, part: number): Explanation;
  /** The job that is open, as a GIF. */
  animate(palette: Palette): Uint8Array<ArrayBuffer>;
  census(soups: Soups, firstSoup: number, count: number): Census;
  pool(parts: Census[]): Census;
  soup(soups: Soups, number: number): string;
  portray(apgcode: string, rule: string, size: Size, palette: Palette): Promise<Portrait>;
}

export interface Request {
  /** Names the caller's player. */
  slot: number;
  /** The job to run first, if the worker does not hold it yet. */
  task: Task | undefined;
  name: keyof Calls;
  args: unknown[];
}

export type Outcome = { value: unknown } | { fault: Fault; isFatal: boolean };

export type Reply = Outcome & { holdsJob: boolean; memory: number };

/** A worker says `started` once, before any reply. */
export type Message = "started" | Reply;
