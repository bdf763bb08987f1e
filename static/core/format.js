// Numbers as the figures show them. Text from here is for the reader only: nothing reads it back.

import { gettext, listing, localNumber } from "./language.js";

const MOST_DECIMALS = 8;
const ROUNDING = 1e-9;

/** @type {(spread: number) => number} as many as suit a quantity that varies by about `spread` */
const decimalsFor = (spread) => (spread > 0 ? Math.max(0, Math.ceil(-Math.log10(spread / 30))) : 0);

/** @type {(value: number, decimals: number, digits: number) => string} with an exponent where it would be too long */
const literal = (value, decimals, digits) =>
  decimals > MOST_DECIMALS || Math.abs(value) >= 1e15 ? value.toExponential(digits - 1) : value.toFixed(decimals);

/**
 * With a real minus sign, and none for what rounds to zero.
 * @param {number} value
 * @param {number} decimals
 * @param {number} [digits] for a number with an exponent
 * @returns {string}
 */
export function formatFixed(value, decimals, digits = 3) {
  const shown = Number(literal(value, decimals, digits)) === 0 ? 0 : value;
  return localNumber(literal(shown, decimals, digits));
}

/** @type {(value: number, spread: number) => string} for a quantity that varies by about `spread` */
export const formatNumber = (value, spread) => formatFixed(value, decimalsFor(spread));

/** @type {(value: number, spread: number) => number} the number that `formatNumber` shows */
export const roundedAsShown = (value, spread) => Number(literal(value, decimalsFor(spread), 3));

/** @type {(value: number) => string} a loading or a correlation, as `coefficient` in site_builder/text/wording.py */
export const formatCoefficient = (value) => (value >= 0.005 ? "+" : "") + formatFixed(value, 2);

/**
 * A share, never rounded to all or nothing, as `percent` in site_builder/text/wording.py.
 * @param {number} share
 * @param {number} [decimals]
 * @param {boolean} [short] ">99.9%" in place of "over 99.9%"
 * @returns {string}
 */
export function formatPercent(share, decimals = 1, short = false) {
  if (share < ROUNDING || share > 1 - ROUNDING) return localNumber(`${Math.abs(100 * share).toFixed(0)}%`);
  const whole = 10 ** (decimals + 2);
  const steps = Math.round(share * whole);
  const text = localNumber(`${((100 * Math.min(Math.max(steps, 1), whole - 1)) / whole).toFixed(decimals)}%`);
  // Translators: Less than, as in "under 0.1%".
  if (steps === 0) return short ? `<${text}` : gettext("under {percent}", { percent: text });
  if (steps === whole) return short ? `>${text}` : gettext("over {percent}", { percent: text });
  return text;
}

/** @type {(component: number) => string} of one counted from 0 */
export const componentName = (component) => gettext("PC{number}", { number: String(component + 1) });

/** @type {(axes: number[], point: number[], spread: number) => string} such as "PC1 0.4, PC2 −1.2" */
export function formatPoint(axes, point, spread) {
  const scores = axes.flatMap((pc, axis) =>
    pc < 0 ? [] : `${componentName(pc)} ${formatNumber(point[axis], spread)}`,
  );
  return listing(scores, false);
}

/** @type {(truth: boolean | number) => string} */
export const yesOrNo = (truth) => (truth ? gettext("yes") : gettext("no"));
