// The page's elements, with their types.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const input = (id) => /** @type {HTMLInputElement} */ (element(id));
/** @param {string} id */
export const select = (id) => /** @type {HTMLSelectElement} */ (element(id));
/** @param {string} id */
export const canvas = (id) => /** @type {HTMLCanvasElement} */ (element(id));
/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
/** @param {number} width @param {number} height */
export const newCanvas = (width, height) => Object.assign(document.createElement("canvas"), { width, height });

/** All text reaches the page here or in `Option`, never as markup. @param {string} id @param {string} text */
export function say(id, text) {
  // A screen reader would repeat a status that is written again.
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** @param {string} id @param {() => unknown} action */
export const onClick = (id, action) => element(id).addEventListener("click", () => action());

/** Whether this is a text field with typing that is not yet committed. A field's default value is its committed one. @param {unknown} target */
export const hasTyping = (target) => target instanceof HTMLInputElement && target.type === "text" && target.value !== target.defaultValue;
