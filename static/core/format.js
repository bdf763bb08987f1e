// Numbers as the figures show them.

/**
 * With as many decimals as suit a quantity that varies by about `spread`.
 * @param {number} value
 * @param {number} spread
 * @returns {string}
 */
export function formatNumber(value, spread) {
  const decimals = spread > 0 ? Math.max(0, Math.ceil(-Math.log10(spread / 30))) : 0;
  const text = decimals > 8 || Math.abs(value) >= 1e15 ? value.toExponential(2) : value.toFixed(decimals);
  return (Number(text) === 0 ? text.replace("-", "") : text).replaceAll("-", "−");
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 * @returns {number}
 */
export function clamp(value, low, high) {
  return Math.min(high, Math.max(low, value));
}

/** @type {(part: number, whole: number) => string} such as "20 of 5,000" */
export const outOf = (part, whole) => `${part.toLocaleString("en")} of ${whole.toLocaleString("en")}`;

export const signedText = (value) =>
  Math.abs(value) < 0.005 ? "0.00" : `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(2)}`;

/** @type {(share: number) => string} never rounded up to everything */
export const shareText = (share) =>
  share > 0.9995 && share < 1 - 1e-9 ? "over 99.9%" : `${(100 * share).toFixed(1)}%`;
