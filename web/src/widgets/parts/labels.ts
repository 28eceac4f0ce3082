// Writes each cell's count of neighbors on the picture.

import type { Label } from "../../worker/protocol";

/** The context counts CSS pixels from the middle of the picture. `scale` is the size of a cell. */
export function writeLabels(
  context: CanvasRenderingContext2D,
  labels: Label[],
  scale: number,
): void {
  context.font = `600 ${Math.max(scale * 0.5, 9)}px system-ui, sans-serif`;
  context.textAlign = "center";
  const rise = context.measureText("0").actualBoundingBoxAscent / 2;
  for (const { x, y, count, color } of labels) {
    const [red = 0, green = 0, blue = 0] = color;
    // The number takes the place of any mark.
    context.fillStyle = `rgb(${color})`;
    context.beginPath();
    context.arc(x, y, scale * 0.37, 0, 2 * Math.PI);
    context.fill();
    context.fillStyle = 0.3 * red + 0.59 * green + 0.11 * blue > 125 ? "#1b2a47" : "#fff";
    context.fillText(`${count}`, x, y + rise);
  }
}
