// Where names go beside their points and arrows.
// ../labels/placing.py does the same for print, and a browser test holds the two equal.

import { clamp } from "#static/core/values.js";

/** @typedef {number[]} Box left, top, right and bottom */
/** @typedef {number[]} Line x, y, x2 and y2 */

/**
 * @typedef {object} Name
 * @property {Py.datasets.PlacedName["kind"]} kind
 * @property {{lines: string[], width: number}[]} forms the fullest first
 * @property {number} size of its type
 * @property {number} x of its point
 * @property {number} y
 * @property {number} toward the direction that it prefers, in radians
 * @property {number} index of its feature or group
 * @property {string} color
 */

/** @typedef {{width: number, height: number, points: number[][], arrows: Line[]}} Scene a point is x, y and group */
/** @typedef {{cost: number, box: Box, lines: string[], leader: ?Line}} Place */

const MOST_ROWS = 60; // that are all named
const EXTREMES = 16;
const END_ROWS = 2;
const [MOST_GROUPS, SMALLEST_GROUP] = [12, 3];
const POINT = 4; // half of a point's width
const CLEARANCE = 2; // around a name
const NEAR = 12; // a name that stands farther from its point gets a leader line
const ROUNDS = 4;
const MOST_WEIGHED = 300; // of the points that a name would rather not cover
// A group's name has so many of its own points nearest, and one within this reach.
const [NEIGHBORS, GROUP_REACH] = [5, 24];
const ALIGNED = 0.4; // a cosine
const TIE = 1e-6;
// A place costs its distance in pixels, and these: for each radian of turn, shorter form, and thing in the way.
const [TURN, FORM, COVERED, CROSSED, MISTAKEN, LEFT_OUT] = [7, 16, 4, 24, 16, 1000];
const FIRST_KINDS = ["axis", "feature", "note"];
const HABITS = {
  axis: { gaps: [5, 14, 24], directions: 12, coversPoints: true },
  feature: { gaps: [5, 14, 24, 36, 50, 66, 86, 110, 140], directions: 24, coversPoints: true },
  center: { gaps: [11, 24, 40], directions: 8, coversPoints: true },
  group: { gaps: [0, 14, 26, 40, 56, 74, 96, 122, 152], directions: 12, coversPoints: false },
  supplementary: { gaps: [7, 20], directions: 8, coversPoints: false },
  row: { gaps: [7, 20], directions: 8, coversPoints: false },
  note: { gaps: [0], directions: 1, coversPoints: false },
};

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
 * @param {number[][]} points
 * @returns {number[][]} each group that has a part of the map to itself, and its median
 */
export function groupHomes(points) {
  const groups = [...new Set(points.map((point) => point[2]))].filter((group) => group >= 0).sort((a, b) => a - b);
  if (groups.length < 2 || groups.length > MOST_GROUPS) return [];
  const members = groups.map((group) => points.filter((point) => point[2] === group));
  const medians = members.map((own) =>
    [0, 1].map((axis) => new Float64Array(own.map((point) => point[axis])).sort()[own.length >> 1]),
  );
  return members.flatMap((own, at) => {
    const atHome = own.filter((point) => {
      const distances = medians.map((median) => (point[0] - median[0]) ** 2 + (point[1] - median[1]) ** 2);
      return distances.indexOf(Math.min(...distances)) === at;
    });
    // Of two groups that are mixed, half would be nearest their own median by chance, and of many, fewer.
    const isApart = own.length >= SMALLEST_GROUP && atHome.length / own.length >= 0.5 + 0.4 / groups.length;
    return isApart ? [[groups[at], ...medians[at]]] : [];
  });
}

/** @type {(box: Box, across: number, up: number) => Box} */
const grown = (box, across, up) => [box[0] - across, box[1] - up, box[2] + across, box[3] + up];
/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) => a[0] + TIE < b[2] && b[0] + TIE < a[2] && a[1] + TIE < b[3] && b[1] + TIE < a[3];
/** @type {(line: Line, x: number, y: number) => number} */
const side = (line, x, y) => (line[2] - line[0]) * (y - line[1]) - (line[3] - line[1]) * (x - line[0]);
/** @type {(a: Line, b: Line) => boolean} */
const cross = (a, b) =>
  side(a, b[0], b[1]) * side(a, b[2], b[3]) < -TIE && side(b, a[0], a[1]) * side(b, a[2], a[3]) < -TIE;
/** @type {(point: number[], box: Box) => number} */
const distance = (point, box) =>
  Math.sqrt((point[0] - clamp(point[0], box[0], box[2])) ** 2 + (point[1] - clamp(point[1], box[1], box[3])) ** 2);

/** @type {(line: Line, box: Box) => boolean} */
function cuts(line, box) {
  const [x, y, x2, y2] = line;
  if (!overlap([Math.min(x, x2), Math.min(y, y2), Math.max(x, x2), Math.max(y, y2)], box)) return false;
  const sides = [0, 2].flatMap((across) => [1, 3].map((up) => side(line, box[across], box[up])));
  return Math.min(...sides) <= 0 && Math.max(...sides) >= 0;
}

/** @type {(box: Box) => (point: number[]) => boolean} */
function coveredBy(box) {
  const [left, top, right, bottom] = grown(box, POINT - TIE, POINT - TIE);
  return (point) => point[0] > left && point[0] < right && point[1] > top && point[1] < bottom;
}

/** @type {(group: number, points: number[][], box: Box) => boolean} */
function isAmong(group, points, box) {
  let stranger = Infinity;
  const own = [];
  for (const point of points) {
    if (point[2] === group) own.push(distance(point, box));
    else stranger = Math.min(stranger, distance(point, box));
  }
  const nearer = own.filter((each) => each < stranger);
  return nearer.length >= Math.min(NEIGHBORS, own.length) && nearer.some((each) => each <= GROUP_REACH);
}

/**
 * Seen from the origin, a name must lie the way that its arrow points, or it would mislead at a glance.
 * @type {(name: Name, x: number, y: number, arrow: Line) => boolean}
 */
const isAstray = (name, x, y, arrow) => Math.cos(Math.atan2(y - arrow[1], x - arrow[0]) - name.toward) < ALIGNED;

/** @type {(name: Name, scene: Scene) => Place[]} each form at each distance and direction, slid into the plot */
function candidatesOf(name, scene) {
  const { gaps, directions } = HABITS[name.kind];
  /** @type {Place[]} with the cost that each has in an empty plot */
  const places = [];
  name.forms.forEach(({ lines, width }, rank) => {
    const [across, up] = [width / 2, (lines.length * (name.size + 1)) / 2];
    if (across > scene.width / 2 || up > scene.height / 2) return;
    for (const gap of gaps) {
      for (let step = 0; step < (gap ? directions : 1); step++) {
        const turn = (Math.ceil(step / 2) * (step % 2 ? 1 : -1) * 2 * Math.PI) / directions;
        const [right, down] = [Math.cos(name.toward + turn), Math.sin(name.toward + turn)];
        const beside = gap ? 1 : 0;
        const x = clamp(name.x + gap * right + beside * clamp(3 * right, -1, 1) * across, across, scene.width - across);
        const y = clamp(name.y + gap * down + beside * clamp(1.2 * down, -1, 1) * up, up, scene.height - up);
        if (name.kind === "feature" && scene.arrows.length && isAstray(name, x, y, scene.arrows[0])) continue;
        const box = [x - across, y - up, x + across, y + up];
        const [x2, y2] = [clamp(name.x, box[0], box[2]), clamp(name.y, box[1], box[3])];
        const reach = distance([name.x, name.y], box);
        const start = POINT / reach;
        const isApart = reach > NEAR && name.kind !== "group";
        const leader = isApart ? [name.x + (x2 - name.x) * start, name.y + (y2 - name.y) * start, x2, y2] : null;
        places.push({ cost: Math.max(gap, reach) + TURN * Math.abs(turn) + FORM * rank, box, lines, leader });
      }
    }
  });
  return places;
}

/** @type {(name: Name, candidates: Place[], scene: Scene, taken: Place[]) => ?Place} */
function bestOf(name, candidates, { points, arrows }, taken) {
  const lines = [...arrows, ...taken.flatMap(({ leader }) => (leader ? [leader] : []))];
  const { coversPoints } = HABITS[name.kind];
  const isGroup = name.kind === "group";
  const stride = Math.floor(points.length / MOST_WEIGHED) + 1;
  const weighed = coversPoints ? points.filter((_, at) => at % stride === 0) : [];
  const tips = arrows.map((arrow) => arrow.slice(2)).filter(([x, y]) => Math.hypot(x - name.x, y - name.y) > TIE);
  /** @type {?Place} */
  let best = null;
  for (const place of candidates) {
    const { box, leader } = place;
    let { cost } = place;
    if (best && cost >= best.cost - TIE) continue;
    const [spaced, clear] = [grown(box, 2 * CLEARANCE, 0), grown(box, CLEARANCE, CLEARANCE)];
    const isBlocked = taken.some((other) => {
      // Stacked, a name of two lines would run into its neighbor.
      const apart = other.lines.length + place.lines.length > 2 ? grown(other.box, 0, CLEARANCE) : other.box;
      return overlap(spaced, apart) || (leader && cuts(leader, apart));
    });
    if (isBlocked) continue;
    if (lines.some((line) => cuts(line, clear))) continue;
    if (coversPoints) cost += COVERED * weighed.filter(coveredBy(box)).length;
    else if (points.some(coveredBy(isGroup ? spaced : box)) || (isGroup && !isAmong(name.index, points, box))) continue;
    if (leader) cost += CROSSED * lines.filter((line) => cross(leader, line)).length;
    else if (tips.some((tip) => distance(tip, box) < NEAR / 2)) cost += MISTAKEN;
    if (!best || cost < best.cost - TIE) best = { ...place, cost };
  }
  return best;
}

/**
 * No name covers another, an arrow or a leader line. One that finds no such place is left out.
 * Axes choose first, and then features, over a few rounds in which those that fared worst move ahead. If one is left
 * out, the first "note" that fits says so. The rest follow in order.
 * @param {Name[]} names
 * @param {Scene} scene
 * @returns {Py.datasets.PlacedName[]}
 */
export function placeNames(names, scene) {
  const candidates = names.map((name) => candidatesOf(name, scene));
  /** @type {(order: number[], places: Map<number, Place>) => Map<number, Place>} */
  function inTurn(order, places) {
    for (const at of order) {
      const place = bestOf(names[at], candidates[at], scene, [...places.values()]);
      if (place) places.set(at, place);
    }
    return places;
  }
  const [axes, order, notes] = FIRST_KINDS.map((kind) => [...names.keys()].filter((at) => names[at].kind === kind));
  const grievances = names.map(() => 0);
  /** @type {Map<number, Place>} */
  let best = new Map();
  for (let [round, least] = [0, Infinity]; round < ROUNDS; round++) {
    const places = inTurn([...axes, ...order], new Map());
    let total = 0;
    for (const at of order) {
      const cost = Math.round((places.get(at)?.cost ?? LEFT_OUT) + TIE);
      grievances[at] += cost;
      total += cost;
    }
    if (total < least) [best, least] = [places, total];
    order.sort((a, b) => grievances[b] - grievances[a]);
  }
  if (order.some((at) => !best.has(at))) notes.find((at) => inTurn([at], best).has(at));
  inTurn(
    [...names.keys()].filter((at) => !FIRST_KINDS.includes(names[at].kind)),
    best,
  );
  return names.flatMap(({ kind, index, size, color }, at) => {
    const place = best.get(at);
    return place ? { lines: place.lines, kind, index, size, color, box: place.box, leader: place.leader } : [];
  });
}
