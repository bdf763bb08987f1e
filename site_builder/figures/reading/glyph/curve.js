// The glyph for features that lie along an axis, such as a spectrum.

import { htmlElement, svgElement } from "#static/core/dom.js";
import { formatNumber } from "#static/core/format.js";
import { glyphs } from "#static/core/glyphs.js";
import { gettext, localNumber } from "#static/core/language.js";
import { last } from "#static/core/values.js";

glyphs.set("curve", () => (container, dataset) => {
  const positions = dataset.positions ?? dataset.features.map((_, index) => index + 1);
  const { curveStep: step, curveFeatures: shown } = dataset;
  const ranges = shown.map((feature) => dataset.rangeOf(feature));
  const [low, high] = [Math.min(...ranges.flat()), Math.max(...ranges.flat())];
  const ends = [positions[0], last(positions)].sort((a, b) => a - b);
  /** @type {(feature: number, value: number) => string} */
  const point = (feature, value) => {
    const x = (1000 * (positions[feature] - ends[0])) / (ends[1] - ends[0]);
    return `${x.toFixed(1)} ${(950 - (900 * (value - low)) / (high - low)).toFixed(1)}`;
  };
  /** @type {(values: number[], drawn?: (feature: number) => unknown) => string} */
  const line = (values, drawn = () => true) =>
    shown
      .map((at, index) => (drawn(at) ? (index && drawn(at - step) ? "L" : "M") + point(at, values[at]) : ""))
      .join("");

  container.classList.add("curve");
  const svg = svgElement("svg", { viewBox: "0 0 1000 1000", preserveAspectRatio: "none" }, container);
  /** @param {number} side */
  const edge = (side) => shown.map((feature, index) => point(feature, ranges[index][side]));
  svgElement("path", { class: "curve-range", d: `M${[...edge(0), ...edge(1).reverse()].join("L")}z` }, svg);
  svgElement("path", { class: "curve-mean", d: line(dataset.mean) }, svg);
  const [rebuilt, actual] = ["curve-rebuilt", "curve-real"].map((name) => svgElement("path", { class: name }, svg));
  const axis = htmlElement("div", { className: "curve-axis" }, container);
  const [first, final] = ends.map((end) => localNumber(String(end)));
  const band = gettext("range {low} to {high}", {
    low: formatNumber(low, high - low),
    high: formatNumber(high, high - low),
  });
  for (const textContent of [first, band, final]) htmlElement("span", { textContent }, axis);

  return ({ values, real, used }) => {
    rebuilt.setAttribute(
      "d",
      line(values, (feature) => used[feature]),
    );
    actual.setAttribute("d", real ? line(real) : "");
  };
});
