// The jobs that a worker holds, one for each widget that shares it.

import { Player } from "#engine";
import { MAX_INPUT, MAX_MEMORY, type Summary, type Task, TOO_LONG } from "./protocol";

const players = new Map<number, Player>();
let selected = 0;

export function limited(options: object): { maxMemory: number } {
  return { ...options, maxMemory: MAX_MEMORY };
}

export function short(text: string): string {
  if (text.length > MAX_INPUT) throw TOO_LONG;
  return text;
}

/** Says whose call is served next. */
export function select(slot: number): void {
  selected = slot;
}

export function has(slot: number): boolean {
  return players.has(slot);
}

export function close(slot: number): void {
  players.get(slot)?.free();
  players.delete(slot);
}

export function open({ job, input, options }: Task): Summary {
  const next = new Player(job, short(input), limited(options));
  try {
    const summary = next.summary();
    close(selected);
    players.set(selected, next);
    return summary;
  } finally {
    if (players.get(selected) !== next) next.free();
  }
}

/** The caller's player, at a position if one is given. */
export function current(position?: number): Player {
  const player = players.get(selected);
  if (!player) throw new Error("no job has been run");
  if (position !== undefined) player.seek(position);
  return player;
}
