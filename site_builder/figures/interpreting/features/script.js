import { glideLines } from "#charts/gliding/lines.js";
import { dataTable } from "#charts/scripts/data-tables.js";
import { addFeatureFinder, extraFeature } from "#charts/scripts/feature-finder.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { lightElements } from "#charts/scripts/lighting.js";
import { find, findAll, htmlElement, setText } from "#static/core/dom.js";
import { componentName, formatFixed, formatPercent } from "#static/core/format.js";
import { gettext, listing, ngettext, pgettext } from "#static/core/language.js";

/** @import { Column } from "#charts/scripts/data-tables.js" */
/** @import { FigureOf } from "#charts/scripts/figure.js" */
import { wholeIn, yesOrNot } from "#charts/scripts/settings.js";
/** @import { Model } from "#static/core/model.js" */
/** @import { Store } from "#static/core/store.js" */

const [NAME, LEADS] = [0, 1];
const MORE_LINES = 100;

/**
 * @param {Model} model
 * @param {number} feature
 * @returns {number[]} its contributions to the two shown components, its cos² with each, and their sum
 */
function shares(model, feature) {
  const contributions = model.axes.map((component) => model.weights(component)[feature] ** 2);
  const cos2 = model.axes.map((component) => model.correlation(component, feature) ** 2);
  return [...contributions, ...cos2, cos2[0] + cos2[1]];
}

/**
 * @param {Store} store
 * @param {{sort: number, reversed: boolean}} settings
 * @returns {number[]} the selected features in order: names from A, leaders from PC1, and numbers from the largest
 */
function sorted({ model, dataset: { names } }, { sort: column, reversed }) {
  const { leaders } = model.fit;
  /** @param {number} feature */
  const keyOf = (feature) => {
    if (column !== LEADS) return -shares(model, feature)[column - 2];
    return leaders.includes(feature) ? leaders.indexOf(feature) : leaders.length + 1 - shares(model, feature)[4];
  };
  const keys = new Float64Array(names.length);
  if (column !== NAME) for (const feature of model.used) keys[feature] = keyOf(feature);
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const order = model.used.toSorted((a, b) => (column === NAME ? compare(names[a], names[b]) : keys[a] - keys[b]));
  return reversed ? order.reverse() : order;
}

/**
 * @param {FigureOf<"features">} figure
 * @param {number} feature
 * @returns {HTMLElement}
 */
function featureLine({ data, dataset: { names }, store: { model } }, feature) {
  const line = htmlElement("tr");
  line.dataset.feature = String(feature);
  htmlElement("th", { scope: "row", textContent: names[feature], title: names[feature] }, line);
  const components = model.fit.leaders.flatMap((leader, component) =>
    leader === feature ? componentName(component) : [],
  );
  const led = listing(components, false);
  htmlElement(
    "td",
    { textContent: led || pgettext("no component", "none"), title: led, className: led ? "leads" : "leads-none" },
    line,
  );
  const decimals = data.decimals[model.used.length];
  shares(model, feature).forEach((share, at) => {
    const text = at < 2 ? formatPercent(share, decimals, true) : formatFixed(share, 2);
    const exists = at % 2 === 0 || model.axes[1] >= 0;
    const cell = htmlElement("td", { textContent: exists ? text : "–", className: "share" }, line);
    htmlElement("i", {}, cell).style.setProperty("--share", String(share));
  });
  return line;
}

/** @type {(model: Model) => string} */
function idleNote({ fit: { leaders, kept }, used }) {
  const slots = { idle: used.length - new Set(leaders).size, used: used.length, kept };
  if (leaders.length < kept) {
    return ngettext(
      "Features that lead no component among the first {count} of {kept} kept: {idle} of {used}.",
      "Features that lead no component among the first {count} of {kept} kept: {idle} of {used}.",
      leaders.length,
      slots,
    );
  }
  return ngettext(
    "Features that lead no component among the {count} kept: {idle} of {used}.",
    "Features that lead no component among the {count} kept: {idle} of {used}.",
    kept,
    slots,
  );
}

defineFigure("features", (figure) => {
  const { data, element, store } = figure;
  const body = find(element, "tbody");
  const headings = findAll(element, "[data-column]");
  const light = lightElements(body, store);
  const more = find(element, '[data-action="more"]');
  const own = figure.settings.keep(
    { sort: LEADS, reversed: false, lines: data.most },
    { sort: wholeIn(0, headings.length - 1), reversed: yesOrNot, lines: wholeIn(data.most) },
  );
  /** @type {number[]} */
  let order = [];

  function show() {
    const { model } = store;
    order = sorted(store, own);
    const listed = order.slice(0, own.lines);
    const found = [extraFeature(store, listed)].filter((feature) => model.isUsed[feature]);
    body.replaceChildren(...[...found, ...listed].map((feature) => featureLine(figure, feature)));
    more.hidden = listed.length === order.length;
    headings.forEach((heading, column) => {
      const rising = column <= LEADS !== own.reversed;
      heading.ariaSort = column === own.sort ? (rising ? "ascending" : "descending") : null;
      const component = model.axes[column % 2];
      if (column > LEADS && column < 6)
        setText(find(heading, "button"), component < 0 ? "–" : componentName(component));
    });
    const cut = ngettext(
      "The first {count} in this order is listed.",
      "The first {count} in this order are listed.",
      listed.length,
    );
    setText(find(element, ".features-status"), idleNote(model) + (listed.length < model.used.length ? ` ${cut}` : ""));
    light();
  }

  headings.forEach((heading, column) =>
    find(heading, "button").addEventListener("click", () => {
      Object.assign(own, { sort: column, reversed: column === own.sort && !own.reversed });
      figure.refresh("examined");
    }),
  );
  figure.onAction("more", () => {
    own.lines += MORE_LINES;
    figure.refresh("settings");
  });
  figure.on(["model", "examined", "settings"], (changed) =>
    changed.has("model") && !changed.has("shown") ? glideLines(body, show) : show(),
  );
  figure.on(["lit"], light);
  if (figure.dataset.names.length > store.pack.mostBars) {
    addFeatureFinder(figure, [], (feature) =>
      gettext("line {line} of {count} in this order", { line: order.indexOf(feature) + 1, count: order.length }),
    );
    figure.on(["examined"], () => {
      const [line, scroller] = [findAll(body, ".examined").at(0), find(element, ".scroller")];
      if (line) scroller.scrollTop = line.offsetTop - scroller.clientHeight / 2;
    });
  }

  figure.tables = () => {
    const { model } = store;
    /** @type {(heading: (component: string) => string, first: number, factor: number) => Column<number>[]} */
    const columns = (heading, first, factor) =>
      model.axes
        .filter((pc) => pc >= 0)
        .map((pc, axis) => [heading(componentName(pc)), (feature) => factor * shares(model, feature)[first + axis]]);
    return [
      dataTable(gettext("Informative features"), order, [
        [gettext("Feature"), (feature) => figure.dataset.names[feature]],
        ...columns((component) => gettext("contribution to {component} (%)", { component }), 0, 100),
        ...columns((component) => gettext("cos² with {component}", { component }), 2, 1),
      ]),
    ];
  };
});
