// The buttons that edit the board or move the view.
import { dismiss } from "./banner.js";
import { redraw, view } from "./board.js";
import { element, onClick } from "./dom.js";
import { canRedo, canUndo, edit, onEdit, open, redo, undo } from "./editor.js";
import { withWalls } from "./edits.js";
import { EXAMPLES, maze, scatter } from "./examples.js";
import { ZOOM_STEP } from "./keys.js";

const ACTIONS = {
  undo,
  redo,
  dismiss,
  scatter: () => edit(scatter),
  maze: () => edit(maze),
  clear: () => edit((state) => withWalls(state, () => false)),
  "clear-costs": () => edit((state) => ({ ...state, costs: null, diagonal: "" })),
  fit: () => view.fit(),
  "zoom-in": () => view.zoom(ZOOM_STEP),
  "zoom-out": () => view.zoom(1 / ZOOM_STEP),
};

export function watchButtons() {
  for (const [id, action] of Object.entries(ACTIONS)) {
    onClick(id, () => {
      action();
      redraw();
    });
  }
  for (const [textContent, make] of Object.entries(EXAMPLES)) {
    element("examples").append(Object.assign(document.createElement("button"), { textContent, onclick: () => open(make) }));
  }
  // A button that is truly disabled would drop the keyboard's focus.
  onEdit(() => {
    element("undo").ariaDisabled = String(!canUndo());
    element("redo").ariaDisabled = String(!canRedo());
  });
}
