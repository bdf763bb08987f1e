// A few named rows get their names beside their points. One that would cover another, or a point, is left to the tooltip.

import { svgElement } from "#static/core/dom.js";

/** @import { Figure } from "./figure.js" */

const MOST_ROWS = 60;
const HEIGHT = 12;
const GAP = 6;

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** @param {Figure} figure whose first chart has the layer "points" */
export function addRowNames({ chart, dataset }) {
  if (!dataset.rowNames || dataset.drawnCount > MOST_ROWS) return;
  const layer = svgElement("g", { class: "row-names", "aria-hidden": true }, chart.overlay);
  const labels = dataset.rowNames.map((textContent) => Object.assign(svgElement("text", {}, layer), { textContent }));
  /** @type {number[] | undefined} */
  let widths;
  chart.afterDraw.push(() => {
    if (!chart.element.isConnected) return;
    widths ??= labels.map((label) => label.getComputedTextLength());
    const marks = chart.marks("points");
    const taken = marks.map(({ x, y }) => ({ x: x - 4, y: y - 4, width: 8, height: 8 }));
    /** @param {Box} box */
    const inside = ({ x, y, width }) =>
      x >= 0 && y >= 0 && x + width <= chart.params.width && y + HEIGHT <= chart.params.height;
    for (const { datum, x, y } of marks) {
      const width = widths[datum.row];
      const corners = [
        [x + GAP, y - HEIGHT / 2],
        [x - GAP - width, y - HEIGHT / 2],
        [x - width / 2, y - GAP - HEIGHT],
        [x - width / 2, y + GAP],
      ];
      const place = corners
        .map(([x, y]) => ({ x, y, width, height: HEIGHT }))
        .find((box) => inside(box) && !taken.some((other) => overlap(box, other)));
      labels[datum.row].setAttribute("visibility", place ? "visible" : "hidden");
      if (!place) continue;
      labels[datum.row].setAttribute("transform", `translate(${place.x} ${place.y + HEIGHT - 2})`);
      taken.push({ ...place, x: place.x - 3, width: width + 6 });
    }
  });
}
