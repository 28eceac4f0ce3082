// What a worker does for a widget: it holds one job, and draws, describes and edits it.

import * as engine from "#engine";
import { sourceOf } from "../package/arguments";
import { following } from "./camera";
import { gunzip } from "./gzip";
import {
  type Camera,
  MAX_INPUT,
  MAX_MEMORY,
  type PlayerCalls,
  type Size,
  TOO_LONG,
} from "./protocol";

/** The first byte of a byte order mark, which no text in UTF-8 has. */
const ENCODINGS: Record<number, string> = { 255: "utf-16le", 254: "utf-16be" };

let player: engine.Player | undefined;
/** Whether the stroke that is under way fills cells or empties them. */
let isFilling = true;

/** The player, at a position if one is given. */
function current(position?: number): engine.Player {
  if (!player) throw new Error("no job has been run");
  if (position !== undefined) player.seek(position);
  return player;
}

function limited(options: object): { maxMemory: number } {
  return { ...options, maxMemory: MAX_MEMORY };
}

function fitting(player: engine.Player, { width, height }: Size): Camera {
  const [x = 0, y = 0, scale = 1] = player.fit(width, height);
  return { x, y, scale };
}

function short(text: string): string {
  if (text.length > MAX_INPUT) throw TOO_LONG;
  return text;
}

export const playerCalls: PlayerCalls = {
  open({ job, input, options }) {
    const next = new engine.Player(job, short(input), limited(options));
    try {
      const summary = next.summary();
      player?.free();
      player = next;
      return summary;
    } finally {
      if (player !== next) next.free();
    }
  },

  async draw(request) {
    const { size, palette } = request;
    const player = current(request.position);
    const camera =
      request.camera && !request.follow
        ? request.camera
        : following(request.camera, fitting(player, size), size);
    const view = { ...camera, ...size };
    const pixels = player.draw(view, palette) as Uint8ClampedArray<ArrayBuffer>;
    const words = player.words(palette);
    const picture = await createImageBitmap(new ImageData(pixels, player.deviceWidth(view)));
    return { ...words, picture, camera };
  },

  inspect: ({ view, point }) => current().inspect(view, point.x, point.y),

  nextCell(view, direction) {
    const [x = 0, y = 0] = current().nextCell(view, direction.x, direction.y);
    return { x, y };
  },

  edit(position, { view, points, starts }) {
    const [player, [first]] = [current(position), points];
    if (starts && first) isFilling = !player.isOccupied(view, first.x, first.y);
    const line = new Float64Array(points.flatMap(({ x, y }) => [x, y]));
    return short(player.edit(view, line, isFilling));
  },

  restartAt: (position) => short(current(position).restart()),

  write: (position, format) => current(position).write(format),

  async decode(bytes) {
    const text = engine.unpack(sourceOf(new Uint8Array(await gunzip(bytes))), limited({}));
    return short(new TextDecoder(ENCODINGS[text[0] ?? 0]).decode(text));
  },

  identify: ({ input, options }, maxGenerations) =>
    engine.identity(input, limited({ ...options, maxGenerations })),
};
