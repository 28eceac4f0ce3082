// What a worker does for every widget: it draws, describes and edits a job.

import type { Player } from "#engine";
import { following } from "./camera";
import { current, open, short } from "./players";
import {
  type Camera,
  type Label,
  type PlayerCalls,
  type Size,
  SMALLEST_LABELED,
  type View,
} from "./protocol";

/** Whether the stroke that is under way fills cells or empties them. */
let isFilling = true;

function fitting(player: Player, { width, height }: Size): Camera {
  const [x = 0, y = 0, scale = 1] = player.fit(width, height);
  return { x, y, scale };
}

function labelsOf(player: Player, view: View, { data, width, height }: ImageData): Label[] {
  const [numbers, labels] = [player.neighborCounts(view), [] as Label[]];
  for (let at = 0; at < numbers.length; at += 3) {
    const [x = 0, y = 0, count = 0] = numbers.subarray(at, at + 3);
    // No mark or path covers a cell at this place.
    const column = Math.floor(width / 2 + (x + 0.36 * view.scale) * view.pixelRatio);
    const row = Math.floor(height / 2 + (y + 0.12 * view.scale) * view.pixelRatio);
    if (column < 0 || column >= width || row < 0 || row >= height) continue;
    const pixel = 4 * (row * width + column);
    labels.push({ x, y, count, color: [...data.subarray(pixel, pixel + 3)] });
  }
  return labels;
}

export const playerCalls: PlayerCalls = {
  open,

  async draw(request) {
    const { size, palette, hasLabels } = request;
    const player = current(request.position);
    const camera =
      request.camera && !request.follow
        ? request.camera
        : following(request.camera, fitting(player, size), size);
    const view = { ...camera, ...size };
    const pixels = player.draw(view, palette) as Uint8ClampedArray<ArrayBuffer>;
    const image = new ImageData(pixels, player.deviceWidth(view));
    const labels = hasLabels && view.scale >= SMALLEST_LABELED ? labelsOf(player, view, image) : [];
    return { ...player.words(palette), camera, labels, picture: await createImageBitmap(image) };
  },

  inspect: (position, { view, point }) => current(position).inspect(view, point.x, point.y),

  nextCell(view, direction) {
    const [x = 0, y = 0] = current().nextCell(view, direction.x, direction.y);
    return { x, y };
  },

  edit(position, { view, points, starts, state }) {
    const [player, [first]] = [current(position), points];
    if (starts && first) isFilling = player.stateAt(view, first.x, first.y) !== state;
    const line = new Float64Array(points.flatMap(({ x, y }) => [x, y]));
    return short(player.edit(view, line, isFilling ? state : 0));
  },
};
