// Arithmetic on points and directions, which are plain lists of numbers.

export const RADIANS = Math.PI / 180;

/** @type {(a: number[], b: number[]) => number} */
export const dotProduct = (a, b) => a.reduce((sum, entry, at) => sum + entry * b[at], 0);

/** @type {(vector: number[], factor: number) => number[]} */
export const times = (vector, factor) => vector.map((entry) => entry * factor);

/** @type {(degrees: number) => number[]} */
export const unitVector = (degrees) => [Math.cos(degrees * RADIANS), Math.sin(degrees * RADIANS)];

/** @type {(vector: number[]) => number} in degrees */
export const angleOf = ([x, y]) => Math.atan2(y, x) / RADIANS;

/** @type {(from: number, to: number) => number} the shortest turn between two lines, in degrees */
export const lineTurn = (from, to) => to - from - 180 * Math.round((to - from) / 180);

/** @type {(points: number[][]) => number[]} left, right, bottom and top */
export const boundsOf = (points) =>
  [0, 1].flatMap((axis) => [Math.min, Math.max].map((end) => end(...points.map((point) => point[axis]))));
