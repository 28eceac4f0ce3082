// The buttons for undo and redo.

import { iconButton } from "../dom";
import type { Store } from "../state/store";

export function historyButtons(store: Store): HTMLButtonElement[] {
  return (["undo", "redo"] as const).map((direction) => {
    const label = direction === "undo" ? "Undo" : "Redo";
    const made = iconButton(direction, label, () => store.travel(direction));
    // A button that is truly disabled would drop the focus, and with it the keys.
    const show = (): void => made.setAttribute("aria-disabled", `${!store.can(direction)}`);
    store.subscribe(show);
    show();
    return made;
  });
}
