// Numbers as the figures show them. Text from here is for the reader only: nothing reads it back.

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
  return literal(shown, decimals, digits).replaceAll("-", "−");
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
  if (share < ROUNDING || share > 1 - ROUNDING) return `${Math.abs(100 * share).toFixed(0)}%`;
  const whole = 10 ** (decimals + 2);
  const steps = Math.round(share * whole);
  const text = `${((100 * Math.min(Math.max(steps, 1), whole - 1)) / whole).toFixed(decimals)}%`;
  if (steps === 0) return short ? `<${text}` : `under ${text}`;
  if (steps === whole) return short ? `>${text}` : `over ${text}`;
  return text;
}

/** @type {(part: number, whole: number) => string} such as "20 of 5,000" */
export const outOf = (part, whole) => `${part.toLocaleString("en")} of ${whole.toLocaleString("en")}`;

/** @type {(component: number) => string} of one counted from 0 */
export const componentName = (component) => `PC${component + 1}`;

/** @type {(truth: boolean | number) => string} */
export const yesOrNo = (truth) => (truth ? "yes" : "no");
