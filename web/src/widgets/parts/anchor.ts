// Finds the live cells near a point, for a zoom to hold on to where cells are smaller than pixels.

import type { Point } from "../../worker/protocol";

/** Pixels within which a point counts as aimed at. */
export const REACH = 32;

/** The nearest point of the canvas that is not of the color of the paper, if there is any. */
export function nearestInk(
  canvas: HTMLCanvasElement,
  paper: number[],
  to: Point,
): Point | undefined {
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
