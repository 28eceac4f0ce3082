// Firefox and WebKit, driven just far enough to open a page, run a script in it and use its mouse.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import puppeteer from "puppeteer-core";
import { eventually } from "./pages";

export interface Remote {
  open(url: string): Promise<void>;
  /** The value of an expression, awaited. */
  evaluate(expression: string): Promise<unknown>;
  click(x: number, y: number): Promise<void>;
  close(): Promise<void>;
}

export async function firefox(executablePath: string): Promise<Remote> {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  const page = await browser.newPage();
  await page.setViewport({ width: 1000, height: 800 });
  return {
    open: async (url) => void (await page.goto(url, { timeout: 0 })),
    evaluate: (expression) => page.evaluate(expression),
    click: (x, y) => page.mouse.click(x, y),
    close: () => browser.close(),
  };
}

/** WebKitGTK has no headless mode, so it gets a display of its own, and speaks plain WebDriver. */
export async function webkit(driverPath: string): Promise<Remote> {
  const port = await freePort();
  const args = ["--auto-servernum", driverPath, "--host=127.0.0.1", `--port=${port}`];
  const driver = spawn("xvfb-run", args, { detached: true, stdio: "ignore" });
  const send = async (method: string, path: string, body?: object): Promise<unknown> => {
    const request = { method, body: body ? JSON.stringify(body) : null };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${JSON.stringify(value)}`);
    return value;
  };
  try {
    await eventually(async () => void (await send("GET", "/status")));
    const { sessionId } = Object(await send("POST", "/session", { capabilities: {} }));
    const session = `/session/${sessionId}`;
    await send("POST", `${session}/window/rect`, { width: 1000, height: 900 });
    return {
      open: async (url) => void (await send("POST", `${session}/url`, { url })),
      evaluate: (expression) =>
        send("POST", `${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
      async click(x, y) {
        const steps = [
          { type: "pointerMove", x: Math.round(x), y: Math.round(y) },
          { type: "pointerDown", button: 0 },
          { type: "pointerUp", button: 0 },
        ];
        const actions = [{ type: "pointer", id: "mouse", actions: steps }];
        await send("POST", `${session}/actions`, { actions });
      },
      close: async () => void (await send("DELETE", session).finally(() => end(driver))),
    };
  } catch (error) {
    end(driver);
    throw error;
  }
}

/** Ends the driver together with its display, which is in its process group. */
function end({ pid }: ChildProcess): void {
  if (pid) process.kill(-pid);
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
