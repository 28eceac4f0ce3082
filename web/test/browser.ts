// Opens pages from file:// in the system's Chromium, with the network off, and drives widgets.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, type TestContext } from "node:test";
import { type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import type { TilewalkElement } from "../src/package/elements";
import type { Job, Results } from "../src/package/types";
import { eventually, pageOf, SCRIPT, TEST_TIMEOUT } from "./pages";

export const BLOCK = "@@@\n@@@\n@@@";
export const GLIDER = "bo$2bo$3o!";
/** A glider on a torus so large that no engine sees it come round. */
export const ENDLESS = "x = 3, y = 3, rule = B3/S23:T999999937,999999929\nbo$2bo$3o!";
/** The pixels from one cell to the next in a tiny grid. */
export const CELL = 56;
/** From a cell's center to where no mark is cut out of it. */
export const ASIDE = 20;

export const CALM: BrowserContextOptions = { reducedMotion: "reduce" };

export const PHONE: BrowserContextOptions = {
  viewport: { width: 320, height: 640 },
  hasTouch: true,
  isMobile: true,
};

const executablePath = process.env.CHROMIUM;
assert.ok(executablePath, "set CHROMIUM to the browser's path, or run: cargo xtask test");
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

/** Opens a page that lasts as long as the test, which fails if the page throws. */
export async function visit(
  t: TestContext,
  url: string,
  options: BrowserContextOptions = {},
): Promise<Page> {
  const context = await browser.newContext({
    offline: true,
    viewport: { width: 900, height: 800 },
    ...options,
  });
  const page = await context.newPage();
  const errors: Error[] = [];
  page.on("pageerror", (error) => errors.push(error));
  page.setDefaultTimeout(TEST_TIMEOUT);
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return page;
}

/** A page with one widget, once that shows a picture. */
export async function embed<J extends Job>(
  t: TestContext,
  job: J,
  input: string,
  attributes = "",
  options: BrowserContextOptions = {},
): Promise<Driver<J>> {
  const markup = `${SCRIPT}<tilewalk-${job} ${attributes}>${input}</tilewalk-${job}>`;
  const widget = new Driver(await visit(t, pageOf(markup), options), job);
  await widget.shows(/./);
  return widget;
}

export function reads(locator: Locator, words: RegExp): Promise<void> {
  return eventually(async () => assert.match(await locator.innerText(), words));
}

/** A widget, as a user sees it. */
export class Driver<J extends Job> {
  readonly root: Locator;
  readonly canvas: Locator;
  readonly editor: Locator;

  constructor(
    readonly page: Page,
    job: J,
  ) {
    this.root = page.locator(`tilewalk-${job}`);
    this.canvas = this.root.locator("canvas");
    this.editor = this.root.locator("textarea");
  }

  result(): Promise<Results[J] | null> {
    return this.root.evaluate((element: TilewalkElement<J>) => element.result);
  }

  /** Waits for a result with these values. */
  gives(part: Partial<Results[J]>): Promise<void> {
    return eventually(async () => {
      const result = await this.result();
      assert.deepEqual(result, { ...result, ...part });
    });
  }

  /** Waits for the picture with this caption. */
  shows(caption: RegExp): Promise<void> {
    return reads(this.root.locator(".caption"), caption);
  }

  /** Waits for this text in the editor. */
  holds(text: string | RegExp): Promise<void> {
    return eventually(async () => {
      const value = await this.editor.inputValue();
      if (typeof text === "string") assert.equal(value, text);
      else assert.match(value, text);
    });
  }

  /** Waits for an error or a note with these words. */
  tells(words: RegExp): Promise<void> {
    return reads(this.root.locator(".messages"), words);
  }

  /** Waits for a description of a cell with these words. */
  describes(words: RegExp): Promise<void> {
    return reads(this.root.locator(".tip"), words);
  }

  field(label: string): Locator {
    return this.root.getByLabel(label, { exact: true });
  }

  position(): Promise<number> {
    return this.root.evaluate((element: TilewalkElement) => element.position);
  }

  /** Sets an attribute, as a script does. */
  set(name: string, value: string): Promise<void> {
    return this.root.evaluate((it, { name, value }) => it.setAttribute(name, value), {
      name,
      value,
    });
  }

  async click(right = 0, down = 0): Promise<void> {
    await this.page.mouse.click(...(await this.spot(right, down)));
  }

  /** The pixels from one cell to the next, measured on the outline of the middle one. */
  async pitch(): Promise<number> {
    await this.page.mouse.move(...(await this.spot(1, 1)));
    const width = (outline: SVGPolygonElement): number => outline.getBBox().width;
    return this.root.locator("polygon.aimed").evaluate(width);
  }

  press(name: string): Promise<void> {
    return this.root.getByRole("button", { name, exact: true }).click();
  }

  /** Pastes over the whole input, or below it. */
  paste(text: string, where: "over" | "below" = "over"): Promise<void> {
    return this.editor.evaluate(
      (area: HTMLTextAreaElement, { text, where }) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        area.setSelectionRange(where === "over" ? 0 : area.value.length, area.value.length);
        area.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
      },
      { text, where },
    );
  }

  /** Takes a file from the menu. */
  async download(what: string): Promise<{ name: string; bytes: Buffer }> {
    if (await this.root.locator(".menu").isHidden()) await this.press("Copy or download");
    const [file] = await Promise.all([
      this.page.waitForEvent("download"),
      this.press(`Download ${what}`),
    ]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  /** The place on the page that lies this far from the middle of the picture. */
  async spot(right = 0, down = 0): Promise<[number, number]> {
    await this.canvas.scrollIntoViewIfNeeded();
    const box = await this.canvas.boundingBox();
    assert.ok(box);
    return [box.x + box.width / 2 + right, box.y + box.height / 2 + down];
  }

  async drag(from: [number, number], to: [number, number]): Promise<void> {
    await this.page.mouse.move(...(await this.spot(...from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.spot(...to)), { steps: 3 });
    await this.page.mouse.up();
  }

  /** The color that is drawn this far from the middle, as `#rrggbb`. */
  colorAt(right: number, down: number): Promise<string> {
    const read = (canvas: HTMLCanvasElement, offset: { right: number; down: number }): string => {
      const x = canvas.width / 2 + offset.right * devicePixelRatio;
      const y = canvas.height / 2 + offset.down * devicePixelRatio;
      const rgb = canvas.getContext("2d")?.getImageData(x, y, 1, 1).data.slice(0, 3) ?? [];
      return `#${Array.from(rgb, (part) => part.toString(16).padStart(2, "0")).join("")}`;
    };
    return this.canvas.evaluate(read, { right, down });
  }

  /** Waits until a place has, or has not, the color that the legend gives to `label`. */
  draws(label: string, right: number, down: number, isExpected = true): Promise<void> {
    const entry = this.root.getByRole("listitem").filter({ hasText: label }).first();
    return eventually(async () => {
      const color = await entry.locator("path").getAttribute("fill");
      const drawn = await this.colorAt(right, down);
      assert.equal(drawn === color, isExpected, `${drawn} is drawn, and ${label} is ${color}`);
    });
  }
}

export { eventually, PLAYGROUND } from "./pages";
