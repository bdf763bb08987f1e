// Draws a scene with Vega's own renderer, so that a frame looks just like the chart. The runtime exports no renderer,
// so the scene is lent to an empty view.

import { htmlElement } from "#static/core/dom.js";
import { loadRuntime } from "#static/core/packs.js";
import { memoize } from "#static/core/values.js";

/** @import { Scene } from "./scene.js" */

/** The bounds of whatever is lent, so that the renderer skips nothing. */
export const EVERYWHERE = { x1: -Infinity, y1: -Infinity, x2: Infinity, y2: Infinity };

const emptyView = memoize(async () => {
  const options = { mode: "vega", renderer: "none", actions: false, defaultStyle: false, tooltip: false, ast: true };
  return (await (await loadRuntime())(htmlElement("div"), { width: 1, height: 1, autosize: "none" }, options)).view;
});

/** @type {Promise<unknown>} */
let painted = Promise.resolve();

/**
 * @param {CanvasRenderingContext2D} context with its origin at the plot's top left corner
 * @param {Scene} scene
 * @param {{width: number, height: number}} size of the plot
 * @returns {Promise<unknown>} settled within the same frame
 */
export function paintScene(context, scene, { width, height }) {
  return (painted = painted.then(async () => {
    const view = await emptyView();
    const { root } = view.scenegraph();
    const groups = [...scene.values()].map(({ type, origin: [x, y], clip, items }) => {
      const mark = { marktype: type, bounds: EVERYWHERE, items: [...items.values()] };
      return { x, y, width, height, clip, items: [mark] };
    });
    context.save();
    context.resetTransform();
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    context.restore();
    Object.assign(root, { items: groups });
    await view.toCanvas(1, { externalContext: context });
    root.items = [];
  }));
}
