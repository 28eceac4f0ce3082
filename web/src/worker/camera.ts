// Pans and zooms. A camera knows nothing of cells: the engine places those on its plane.

import type { Area, Camera, Point, Size } from "./protocol";

const MAX_SCALE = 160;
const MIN_SCALE = 1e-13;

export function panned({ x, y, scale }: Camera, by: Point): Camera {
  return { x: x - by.x / scale, y: y - by.y / scale, scale };
}

/** Zooms so that what is at `around` stays there. */
export function zoomed(camera: Camera, factor: number, around: Point): Camera {
  const scale = Math.min(MAX_SCALE, Math.max(MIN_SCALE, camera.scale * factor));
  return panned({ ...onPlane(camera, around), scale }, around);
}

/** Where a point of the picture lies on the engine's plane. */
function onPlane({ x, y, scale }: Camera, point: Point): Point {
  return { x: x + point.x / scale, y: y + point.y / scale };
}

/**
 * Where a camera that follows the action should be, given the one that fits it tightly.
 * It moves only when it must, and then leaves room, so that a growing pattern does not shake.
 */
export function following(last: Camera | null, tight: Camera, { width, height }: Size): Camera {
  if (!last) return tight;
  const share = last.scale / tight.scale;
  const isInSight = (offset: number, side: number): boolean =>
    Math.abs(offset) * last.scale + (share * side) / 2 <= side * 0.52;
  if (share > 0.6 && isInSight(tight.x - last.x, width) && isInSight(tight.y - last.y, height)) {
    return last;
  }
  return share > 0.6 && share < 1.25 ? { ...tight, scale: tight.scale * 0.8 } : tight;
}

/** Where a point of the engine's plane lies in the picture. */
export function inPicture({ x, y, scale }: Camera, place: Point): Point {
  return { x: (place.x - x) * scale, y: (place.y - y) * scale };
}

/** The camera that shows an area with a cell's room around it. */
export function showing({ x, y, width, height }: Area, size: Size): Camera {
  return { x, y, scale: Math.min(size.width / (width + 2), size.height / (height + 2)) };
}
