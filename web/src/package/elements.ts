// The types of the custom elements that `tilewalk/widgets` defines.

import type { Job, Results } from "./types";

/** One of the four widgets. Its attributes are the options of its job. */
export interface TilewalkElement<J extends Job = Job> extends HTMLElement {
  /**
   * The text in the editor. At first it is the element's text content.
   * A bubbling `edit` event is fired whenever the user changes it.
   */
  input: string;
  /**
   * The step, path, day, round or generation that is shown, counted from 0.
   * A bubbling `position` event is fired whenever it changes.
   */
  get position(): number;
  set position(position: number | "start" | "end");
  /**
   * The job's result, or null before the first one and while the input has an error.
   * A bubbling `result` event is fired whenever it changes.
   */
  readonly result: Results[J] | null;
  /** Plays from the position that is shown, or from the start if that is the end. */
  play(): void;
  /** Stops playing. */
  pause(): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "tilewalk-walk": TilewalkElement<"walk">;
    "tilewalk-flip": TilewalkElement<"flip">;
    "tilewalk-peel": TilewalkElement<"peel">;
    "tilewalk-evolve": TilewalkElement<"evolve">;
  }
}
