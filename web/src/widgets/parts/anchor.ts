// What a zoom holds still. From afar, where cells are smaller than pixels, empty space is never
// what is meant, so the zoom holds on to the nearest live cells.

import { inPicture } from "../../worker/camera";
import type { Area, Point, View } from "../../worker/protocol";

/** Pixels within which a point counts as aimed at. */
const REACH = 32;

const isNear = (one: Point, other: Point | undefined, reach = REACH): boolean =>
  other !== undefined && Math.hypot(one.x - other.x, one.y - other.y) < reach;

/** Whether an area is out of sight, or too small to be made out. */
export function isLost(area: Area, view: View): boolean {
  const { x, y } = inPicture(view, area);
  const [width, height] = [area.width * view.scale, area.height * view.scale];
  const isOutside = 2 * Math.abs(x) > view.width + width || 2 * Math.abs(y) > view.height + height;
  return isOutside || Math.max(width, height) < REACH;
}

export class Anchor {
  /** A hold that was taken from afar lasts all the way in, unless the aim changes. */
  #hold: { aim: Point; point: Point } | undefined;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  near(aim: Point, view: View, paper: number[], start: Area): Point {
    const last = this.#hold && isNear(aim, this.#hold.aim, 4) ? this.#hold.point : aim;
    if (view.scale >= 1) return last;
    const ink = (near: Point): Point | undefined => nearestInk(this.canvas, paper, near);
    // A gun is the very end of its stream, and would be missed by a fraction of a pixel.
    const origin = inPicture(view, start);
    const isAtOrigin =
      isLost(start, view) && isNear(origin, last) && isNear(origin, ink(origin), 3);
    this.#hold = { aim, point: isAtOrigin ? origin : (ink(last) ?? last) };
    return this.#hold.point;
  }

  release(): void {
    this.#hold = undefined;
  }
}

/** The nearest point of the canvas that is not of the color of the paper, if there is any. */
function nearestInk(canvas: HTMLCanvasElement, paper: number[], to: Point): Point | undefined {
  const ratio = canvas.width / canvas.clientWidth;
  const [aimX, aimY] = [canvas.width / 2 + to.x * ratio, canvas.height / 2 + to.y * ratio];
  const search = (left: number, top: number, width: number, height: number): Point | undefined => {
    const pixels = canvas.getContext("2d")?.getImageData(left, top, width, height).data ?? [];
    const differs = (at: number, part: number): boolean =>
      Math.abs((pixels[at + part] ?? 0) - (paper[part] ?? 0)) > 8;
    let [nearest, least] = [undefined as Point | undefined, Infinity];
    for (let at = 0; at < pixels.length; at += 4) {
      if (pixels[at + 3] !== 255 || !(differs(at, 0) || differs(at, 1) || differs(at, 2))) continue;
      const x = left + ((at / 4) % width) + 0.5 - aimX;
      const y = top + Math.floor(at / 4 / width) + 0.5 - aimY;
      if (x * x + y * y >= least) continue;
      least = x * x + y * y;
      nearest = { x: to.x + x / ratio, y: to.y + y / ratio };
    }
    return nearest;
  };
  const reach = Math.round(REACH * ratio);
  return (
    search(Math.round(aimX) - reach, Math.round(aimY) - reach, 2 * reach, 2 * reach) ??
    search(0, 0, canvas.width, canvas.height)
  );
}
