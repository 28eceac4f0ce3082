// What the page and the worker say to each other.

import type { Fault } from "../package/error";
import type { Job, Puzzle, Results } from "../package/types";

/** What the engine may spend on a job. The one before it is kept until the new one has run. */
export const MAX_MEMORY = 192 << 20;
/** The longest input, in bytes after unpacking. */
export const MAX_INPUT = 16 << 20;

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
}

/** A point in CSS pixels from the middle of the picture. */
export interface Point {
  x: number;
  y: number;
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
}

export interface LegendItem {
  /** The start of the label that the eye takes from the item before, as in "round 1, 2, 3-4". */
  implied: string;
  label: string;
  color: string;
  mark: string;
}

export interface Frame {
  picture: ImageBitmap;
  camera: Camera;
  position: number;
  caption: string;
  /** The line of the input whose path is traced, from 1. */
  line: number | null;
  legend: LegendItem[];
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
  inspect(aim: Aim): Inspection | null;
  /** The center of the cell that lies next to the middle one, in this direction. */
  nextCell(view: View, direction: Point): Point;
  /** The input as it is after a stroke. */
  edit(position: number, stroke: Stroke): string;
  /** An input that starts with the generation at this position. */
  restartAt(position: number): string;
  write(position: number, format: TextFormat): Written;
  decode(bytes: ArrayBuffer): Promise<string>;
  identify(task: Task, maxGenerations: number): Identity;
}

/** Whether an answer is right, and the engine's words on it. */
export interface Verdict {
  correct: boolean;
  paragraphs: string[];
}

/** Those of the playground's worker. */
export interface Calls extends PlayerCalls {
  generate(puzzle: Puzzle, size: number, density: number, seed: number): string;
  explain(puzzle: Puzzle, input: string, answer: number, part: number): Verdict;
}

export interface Request {
  id: number;
  name: keyof Calls;
  args: unknown[];
}

export type Reply = { id: number; value: unknown } | { id: number; fault: unknown; fatal: boolean };

/** A worker says `started` once, before any reply. */
export type Message = "started" | Reply;
