// What build.mjs turns into modules.

declare module "*.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*.rle" {
  const text: string;
  export default text;
}

/** The packed WebAssembly of the script that is being built. */
declare module "#packed-engine" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

/** The widgets' style sheet. */
declare const WIDGET_STYLE: string;

/** The bundled text of the widgets' worker. */
declare const WORKER_SCRIPT: string;

/** The script that is being built. Each has all that those before it have. */
declare const EDITION: "puzzles" | "widgets" | "playground";
