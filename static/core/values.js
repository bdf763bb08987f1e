// Small helpers for values and lists.

/**
 * For what the build has made sure of, such as the rows of a figure that needs rows.
 * @template T
 * @param {T} value
 * @param {string} what
 * @returns {NonNullable<T>}
 */
export function required(value, what) {
  if (value === null || value === undefined) throw new Error(`This page lacks ${what}.`);
  return value;
}

/**
 * Make a function that builds each key's result once.
 * @template V
 * @template [K=void]
 * @param {(key: K) => V} make
 * @returns {(key: K) => V}
 */
export function memoize(make) {
  const made = new Map();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key);
  };
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @type {(count: number) => number[]} 0, 1, 2… */
export const indices = (count) => [...Array(count).keys()];

/** @type {<T>(list: T[]) => T} of a list that is not empty */
export const last = (list) => list[list.length - 1];

/** @type {(values: Float64Array) => number} sign aside */
export const largestSize = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

/** @type {<T extends object>(object: T) => (keyof T & string)[]} */
export const keysOf = (object) => /** @type {any} */ (Object.keys(object));

/** @type {(text: string) => string} without case, accents or the choice of a separator */
export const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[\s_]+/g, " ")
    .trim();
