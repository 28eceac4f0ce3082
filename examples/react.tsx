// A widget in React 19: its input and its position are state, and its result is shown beside it.

import { useState } from "react";
import type { Peel } from "tilewalk";
import "tilewalk/react";

export function Warehouse() {
  const [grid, setGrid] = useState("@@@\n@@@\n@@@\n");
  const [round, setRound] = useState(1);
  const [result, setResult] = useState<Peel | null>(null);
  return (
    <figure>
      <tilewalk-peel
        input={grid}
        position={round}
        k={4}
        onedit={(event) => setGrid(event.currentTarget.input)}
        onposition={(event) => setRound(event.detail)}
        onresult={(event) => setResult(event.detail)}
      />
      <figcaption>
        {result ? `${round} of ${result.rounds} rounds done. ` : "No result. "}
        <button type="button" onClick={() => setRound(0)}>
          Rewind
        </button>
      </figcaption>
    </figure>
  );
}
