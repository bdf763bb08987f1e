// A view of three dimensions is three unit rows: the directions that run right, up and toward the reader.

import { dotProduct, RADIANS, times } from "../vectors.js";

/** @type {(a: number[], b: number[]) => number[]} */
export const crossProduct = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

/**
 * @param {number[]} entries the directions right and up, end to end, which an address has rounded
 * @returns {number[][] | undefined} their view, if they span a plane
 */
export function viewAlong(entries) {
  const [right, up] = [entries.slice(0, 3), entries.slice(3)];
  const toward = crossProduct(right, up);
  if (entries.length !== 6 || Math.hypot(...toward) < 0.5) return undefined;
  return [right, crossProduct(toward, right), toward].map((row) => times(row, 1 / Math.hypot(...row)));
}

/**
 * @param {number[][]} view
 * @param {number[]} axis a unit vector of the data's space
 * @param {number} degrees
 * @returns {number[][]} the view turned about the axis, by Rodrigues' formula
 */
function turnView(view, axis, degrees) {
  const [cosine, sine] = [Math.cos(degrees * RADIANS), Math.sin(degrees * RADIANS)];
  return view.map((row) => {
    const [along, aside] = [dotProduct(axis, row) * (1 - cosine), crossProduct(axis, row)];
    return row.map((entry, at) => entry * cosine + aside[at] * sine + axis[at] * along);
  });
}

/**
 * @param {number[][]} view
 * @param {number[]} push degrees by which the cloud's near side moves right and up
 * @returns {number[][]}
 */
export function pushView(view, [right, up]) {
  const sideways = turnView(view, view[1], -right);
  return turnView(sideways, sideways[0], up);
}

/**
 * @param {number[][]} from
 * @param {number[][]} to
 * @returns {(part: number) => number[][]} the views along the one turn that leads from one to the other
 */
export function viewsBetween(from, to) {
  // Every row moves at right angles to the axis, so two of the moves give it, even in a half turn.
  const moves = from.map((row, index) => row.map((entry, at) => to[index][at] - entry));
  /** @param {number[][]} vectors */
  const longest = (vectors) => vectors.reduce((a, b) => (Math.hypot(...a) > Math.hypot(...b) ? a : b));
  const normal = longest(moves.map((move, index) => crossProduct(move, moves[(index + 1) % 3])));
  if (Math.hypot(...normal) < 1e-12) return () => to;
  const axis = times(normal, 1 / Math.hypot(...normal));
  /** @param {(a: number[], b: number[]) => number} term */
  const sum = (term) => from.reduce((total, row, index) => total + term(row, to[index]), 0);
  const angle = Math.atan2(
    sum((a, b) => dotProduct(axis, crossProduct(a, b))),
    sum(dotProduct) - 1,
  );
  return (part) => (part < 1 ? turnView(from, axis, (part * angle) / RADIANS) : to);
}
