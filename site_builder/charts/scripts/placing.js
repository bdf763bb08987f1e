// Where names go beside their points. One that would cover another, or a point, is left to the tooltip.
// publish/formats/placing.py does the same for print, and a browser test holds the two equal.

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{text: string, kind: Py.datasets.PlacedName["kind"], x: number, y: number, width: number}} Name */

const MOST_ROWS = 60; // that are all named
const EXTREMES = 16;
const END_ROWS = 2;
const HEIGHT = 12;
const POINT = 8;
const [NEAR, FAR] = [7, 20];
// Right and left read best, and then above, below and the corners.
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** @type {(point: {x: number, y: number}) => Box} */
export const around = ({ x, y }) => ({ x: x - POINT / 2, y: y - POINT / 2, width: POINT, height: POINT });

/**
 * @param {{x: number, y: number}[]} points
 * @returns {number[]} the indices of those to name: the ends of both axes first, and then the farthest out
 */
export function rowsToName(points) {
  const rows = [...points.keys()];
  const [xs, ys] = /** @type {const} */ (["x", "y"]).map((axis) => {
    const mean = points.reduce((sum, point) => sum + point[axis], 0) / points.length;
    const spread = Math.sqrt(points.reduce((sum, point) => sum + (point[axis] - mean) ** 2, 0)) || 1;
    return points.map((point) => (point[axis] - mean) / spread);
  });
  const ends = [xs, ys].flatMap((each) => {
    const ranked = rows.toSorted((a, b) => each[a] - each[b]);
    return [...ranked.slice(0, END_ROWS), ...ranked.slice(-END_ROWS)];
  });
  const distances = rows.map((row) => xs[row] ** 2 + ys[row] ** 2);
  const farthest = rows.sort((a, b) => distances[b] - distances[a]);
  return [...new Set([...ends, ...farthest.slice(0, points.length > MOST_ROWS ? EXTREMES : MOST_ROWS)])];
}

/**
 * @param {Name[]} names the first get the best places
 * @param {Box[]} obstacles
 * @param {{width: number, height: number}} plot
 * @returns {Py.datasets.PlacedName[]}
 */
export function placeNames(names, obstacles, plot) {
  /** @type {Box[]} */
  const taken = [];
  /** @param {Box} box */
  const isOpen = (box) =>
    Math.min(box.x, box.y, plot.width - box.x - box.width, plot.height - box.y - HEIGHT) >= 0 &&
    !taken.some((other) => overlap(box, other));
  return names.flatMap(({ text, kind, x, y, width }) => {
    // A center lies among its group's points, and its name may cover them.
    const [gaps, avoided] = kind === "center" ? [[NEAR + 4], []] : [[NEAR, FAR], obstacles];
    for (const gap of gaps) {
      for (const [across, down] of SIDES) {
        const reach = across && down ? gap / Math.SQRT2 : gap;
        const [x2, y2] = [x + across * reach, y + down * reach];
        const box = { x: x2 + ((across - 1) * width) / 2, y: y2 + ((down - 1) * HEIGHT) / 2, width, height: HEIGHT };
        if (!isOpen(box) || avoided.some((other) => overlap(box, other))) continue;
        taken.push({ ...box, x: box.x - 3, width: width + 6 });
        const leader = gap === FAR ? [x + (x2 - x) / 4, y + (y2 - y) / 4, x2, y2] : null;
        return { text, kind, x: box.x, y: box.y + HEIGHT - 2, leader };
      }
    }
    return [];
  });
}
