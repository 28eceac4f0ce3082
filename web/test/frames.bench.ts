// Measures how smoothly the playground's largest examples pan. It asserts no times.

import { test } from "node:test";
import { Driver, visit } from "./browser";
import { PLAYGROUND } from "./pages";

const SECONDS = 2;
const EXAMPLES = [
  ["peel", "A million cells", /After \d+ rounds: \d+,\d+/],
  ["walk", "A million steps", /Step 1,000,000/],
] as const;

/** Runs in the page: the times between its frames, and how many new pictures it was sent. */
async function watch(seconds: number): Promise<string> {
  const pictures = new Set<unknown>();
  const { prototype } = CanvasRenderingContext2D;
  prototype.drawImage = new Proxy(prototype.drawImage, {
    apply: (draw, context, args) => pictures.add(args[0]) && Reflect.apply(draw, context, args),
  });
  const gaps: number[] = [];
  const start = await new Promise(requestAnimationFrame);
  for (let last = start; last - start < seconds * 1000; ) {
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  gaps.sort((a, b) => a - b);
  const [median, high] = [0.5, 0.95].map((share) =>
    gaps[Math.floor(gaps.length * share)]?.toFixed(1),
  );
  return `frames ${median} ms (95%: ${high} ms), ${Math.round(pictures.size / seconds)} pictures/s`;
}

for (const [job, example, caption] of EXAMPLES) {
  for (const deviceScaleFactor of [1, 2]) {
    test(`${example}, at pixel ratio ${deviceScaleFactor}`, async (t) => {
      const viewport = { width: 1280, height: 900 };
      const page = await visit(t, PLAYGROUND, {
        viewport,
        deviceScaleFactor,
        reducedMotion: "reduce",
      });
      const widget = new Driver(page, job);
      await page.getByText(example).click();
      await widget.shows(caption);
      const [x, y] = await widget.spot();
      await page.mouse.move(x, y);
      await page.mouse.down();
      const report = page.evaluate(watch, SECONDS);
      for (const end = Date.now() + SECONDS * 1000; Date.now() < end; ) {
        await page.mouse.move(x + 100 * Math.sin(Date.now() / 300), y);
      }
      t.diagnostic(await report);
    });
  }
}
