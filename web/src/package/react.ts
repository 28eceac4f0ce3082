// The widgets as React's JSX knows them. `import "tilewalk/react"` defines the elements too.

import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { TilewalkElement } from "./elements";
import type { Job, Lattice, Orientation, Results } from "./types";

/** An event of a widget. React hands it over as it is. */
export type TilewalkEvent<J extends Job, Detail> = CustomEvent<Detail> & {
  readonly currentTarget: TilewalkElement<J>;
};

type Count = number | `${number}`;

/** What every widget takes. React 19 listens for the event that follows `on`, in its own case. */
interface Common<J extends Job> {
  input?: string;
  position?: Count | "start" | "end";
  theme?: "light" | "dark";
  view?: "full" | "cells" | "picture";
  labels?: "neighbors";
  src?: string;
  autoplay?: boolean;
  onresult?: (event: TilewalkEvent<J, Results[J] | null>) => void;
  onedit?: (event: TilewalkEvent<J, "edited" | "replaced">) => void;
  onposition?: (event: TilewalkEvent<J, number>) => void;
}

interface GridOptions {
  edges?: "open" | "walls" | "wrap";
  layout?: "odd-r" | "even-r" | "axial" | "skewed";
  occupied?: string;
}

interface Options {
  walk: { orientation?: Orientation };
  flip: { orientation?: Orientation; days?: Count };
  peel: GridOptions & { lattice?: Lattice; "min-neighbors"?: Count; k?: Count; rounds?: Count };
  evolve: GridOptions & { rule?: string; symbols?: string; generations?: Count };
}

/** The props of one widget. */
export type TilewalkProps<J extends Job> = Common<J> &
  Options[J] &
  DetailedHTMLProps<HTMLAttributes<TilewalkElement<J>>, TilewalkElement<J>>;

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "tilewalk-walk": TilewalkProps<"walk">;
      "tilewalk-flip": TilewalkProps<"flip">;
      "tilewalk-peel": TilewalkProps<"peel">;
      "tilewalk-evolve": TilewalkProps<"evolve">;
    }
  }
}
