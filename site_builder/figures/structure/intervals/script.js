import { defineFigure } from "#charts/scripts/figure.js";
import { showReadouts } from "#charts/sketch/readouts.js";
import { find, htmlElement } from "#static/core/dom.js";
import { formatCoefficient, formatPercent } from "#static/core/format.js";
import { gettext } from "#static/core/language.js";
import { clamp } from "#static/core/values.js";
import { stabilityTables, titleOf } from "../resampled.js";

/**
 * @param {string} name
 * @param {number} loading
 * @param {number[]} interval
 * @returns {HTMLElement}
 */
function featureLine(name, loading, [low, high]) {
  const line = htmlElement("tr", { className: low <= 0 && high >= 0 ? "doubtful" : "" });
  htmlElement("th", { scope: "row", textContent: name }, line);
  const track = htmlElement("span", {}, htmlElement("td", { className: "whisker", ariaHidden: "true" }, line));
  for (const [end, value] of Object.entries({ low, loading, high })) {
    track.style.setProperty(`--${end}`, `${50 + 50 * clamp(value, -1, 1)}%`);
  }
  htmlElement("td", { textContent: formatCoefficient(loading) }, line);
  const ends = { low: formatCoefficient(low), high: formatCoefficient(high) };
  htmlElement("td", { textContent: gettext("{low} to {high}", ends) }, line);
  return line;
}

defineFigure("intervals", (figure) => {
  const { data, dataset, element, params } = figure;
  figure.on(["component"], () => {
    const own = data.components[params.component];
    const lines = data.orders[params.component].map((feature) =>
      featureLine(dataset.names[feature], own.loadings[feature], own.intervals[feature]),
    );
    find(element, "tbody").replaceChildren(...lines);
    find(element, "table").style.setProperty("--lines", String(lines.length + 1));
    showReadouts(figure, {
      kind: own.oblique ? gettext("Pattern coefficient") : gettext("Correlation"),
      variance: gettext("{component} holds {share} of the variance. Over the resamples, that ranges from {range}.", {
        component: titleOf(own),
        share: formatPercent(own.explained),
        range: own.rangeText,
      }),
    });
  });
  figure.tables = () => stabilityTables(data.components, dataset.fullNames);
});
