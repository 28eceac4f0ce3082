// The worker of tilewalk-puzzles.js.

import type { Fault } from "../package/error";
import { playerCalls } from "./player";
import { serve } from "./serve";
import { decoded, gunzip } from "./text";

const BINARY: Fault = { kind: "input", message: "this widget reads only files of plain text" };

serve({
  ...playerCalls,
  async decode(file) {
    const text = decoded(new Uint8Array(await gunzip(file)));
    if (text.includes("\0")) throw BINARY;
    return text;
  },
});
