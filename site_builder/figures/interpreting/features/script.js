import { defineFigure } from "#charts/scripts/figure.js";
import { lightElements } from "#charts/scripts/lighting.js";
import { htmlElement, setText } from "#static/core/dom.js";
import { outOf } from "#static/core/format.js";

const TIE = 1e-6; // weights arrive as float32
const [NAME, LEADS] = [0, 1];

/**
 * @param {import("#static/core/model.js").Model} model
 * @returns {number[]} the feature that leads each kept component that the page has; the first wins a tie
 */
function leaders(model) {
  return Array.from({ length: Math.min(model.kept, model.available) }, (_, component) => {
    const sizes = model.weights(component).map(Math.abs);
    const largest = sizes.reduce((a, b) => Math.max(a, b));
    return sizes.findIndex((size) => size >= largest - TIE);
  });
}

/**
 * @param {import("#static/core/model.js").Model} model
 * @param {number} feature
 * @returns {number[]} its contributions to the two shown components, its cos² with each, and their sum
 */
function shares(model, feature) {
  const contributions = model.axes.map((component) => model.weights(component)[feature] ** 2);
  const cos2 = model.axes.map((component) => model.correlation(component, feature) ** 2);
  return [...contributions, ...cos2, cos2[0] + cos2[1]];
}

/**
 * @param {import("#static/core/table.js").Table} table
 * @param {number[]} leading
 * @param {{column: number, reversed: boolean}} sort
 * @returns {number[]} the selected features in order: names from A, leaders from PC1, and numbers from the largest
 */
function sorted({ model, names }, leading, { column, reversed }) {
  const keyOf = (feature) => {
    if (column !== LEADS) return -shares(model, feature)[column - 2];
    return leading.includes(feature) ? leading.indexOf(feature) : leading.length + 1 - shares(model, feature)[4];
  };
  const keys = new Map(column === NAME ? [] : model.used.map((feature) => [feature, keyOf(feature)]));
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const order = model.used.toSorted((a, b) =>
    column === NAME ? compare(names[a], names[b]) : keys.get(a) - keys.get(b),
  );
  return reversed ? order.reverse() : order;
}

/**
 * @param {import("#static/core/table.js").Table} table
 * @param {number[]} leading
 * @param {number} feature
 * @returns {HTMLElement}
 */
function featureLine({ model, names }, leading, feature) {
  const line = htmlElement("tr");
  line.dataset.feature = feature;
  htmlElement("th", { scope: "row", textContent: names[feature], title: names[feature] }, line);
  const led = leading.flatMap((leader, component) => (leader === feature ? `PC${component + 1}` : [])).join(", ");
  htmlElement("td", { textContent: led || "none", title: led, className: led ? "leads" : "leads-none" }, line);
  const decimals = Math.max(1, Math.floor(Math.log10(model.used.length)));
  shares(model, feature).forEach((share, at) => {
    const text = at < 2 ? `${(100 * share).toFixed(decimals)}%` : share.toFixed(2);
    const exists = at % 2 === 0 || model.axes[1] >= 0;
    htmlElement("td", { textContent: exists ? text : "–", className: "share" }, line).style.setProperty(
      "--share",
      share,
    );
  });
  return line;
}

defineFigure("features", (figure) => {
  const { content, element, table } = figure;
  const body = element.querySelector("tbody");
  const headings = [...element.querySelectorAll("[data-column]")];
  const light = lightElements(body, table);
  let sort = { column: LEADS, reversed: false };

  function show() {
    const { model } = table;
    const leading = leaders(model);
    const listed = sorted(table, leading, sort).slice(0, content.most);
    body.replaceChildren(...listed.map((feature) => featureLine(table, leading, feature)));
    headings.forEach((heading, column) => {
      const rising = column <= LEADS !== sort.reversed;
      heading.ariaSort = column === sort.column ? (rising ? "ascending" : "descending") : null;
      const component = model.axes[column % 2];
      if (column > LEADS && column < 6) setText(heading.firstChild, component < 0 ? "–" : `PC${component + 1}`);
    });
    const among = leading.length < model.kept ? `the first ${leading.length} of ${model.kept}` : `the ${model.kept}`;
    const cut = listed.length < model.used.length ? ` The first ${listed.length} in this order are listed.` : "";
    const idle = outOf(model.used.length - new Set(leading).size, model.used.length);
    setText(
      element.querySelector(".features-status"),
      `Features that lead no component among ${among} kept: ${idle}.${cut}`,
    );
    light();
  }

  headings.forEach((heading, column) =>
    heading.firstChild.addEventListener("click", () => {
      sort = { column, reversed: column === sort.column && !sort.reversed };
      show();
    }),
  );
  figure.on(["model"], show);
  figure.on(["lit"], light);
});
