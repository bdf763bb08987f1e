import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { find, findAll, htmlElement, setPressed } from "#static/core/dom.js";
import { componentName, formatCoefficient, formatPercent, yesOrNo } from "#static/core/format.js";
import { gettext } from "#static/core/language.js";
import { clamp, indices } from "#static/core/values.js";

/** @import { Link } from "#static/core/outside.js" */

/** @type {(link: Link) => string} */
const measure = ({ column, share, correlation }) =>
  column.grouping ? formatPercent(share, 0, true) : formatCoefficient(correlation);

defineFigure("links", (figure) => {
  const { data, dataset, element, store } = figure;
  const { columns } = store.outside;
  const testable = columns.filter((column) => column.testable);
  const [head, body] = [find(element, "thead"), find(element, "tbody")];

  function components() {
    const { available, axes, fit } = store.model;
    const first = indices(Math.min(available, clamp(fit.kept, data.fewest, data.most)));
    return [...new Set([...first, ...axes.filter((component) => component >= 0)])].sort((a, b) => a - b);
  }

  /** @type {(link: Link, component: number, line: HTMLElement) => void} */
  function addCell(link, component, line) {
    const { column, real, share } = link;
    const textContent = measure(link) + (real ? "*" : "");
    const button = htmlElement("button", { type: "button", textContent }, htmlElement("td", {}, line));
    const slots = { column: column.name, component: componentName(component), value: measure(link) };
    button.ariaLabel = real
      ? gettext("{column} and {component}: {value}, beyond chance", slots)
      : gettext("{column} and {component}: {value}", slots);
    button.classList.toggle("real", real);
    button.style.setProperty("--share", String(share));
    Object.assign(button.dataset, { column: columns.indexOf(column), component });
    button.addEventListener("click", async () => {
      const { axes } = store.model;
      const looks = dataset.drawnCount ? {} : { centers: true };
      const color = dataset.drawnCount || column.grouping ? columns.indexOf(column) : store.state.color;
      await store.set({ ...looks, color, ...(axes.includes(component) ? {} : { axes: [axes[0], component] }) });
      // The cells were made anew if the axes changed.
      find(body, `[data-column="${columns.indexOf(column)}"][data-component="${component}"]`).focus();
    });
  }

  figure.on(["model"], () => {
    const { model } = store;
    head.replaceChildren();
    body.replaceChildren();
    const headings = htmlElement("tr", {}, head);
    htmlElement("th", { scope: "col", textContent: gettext("column") }, headings);
    for (const component of components()) {
      const className = component < model.fit.kept ? "" : "unkept";
      htmlElement("th", { scope: "col", textContent: componentName(component), className }, headings);
    }
    for (const column of testable) {
      const line = htmlElement("tr", {}, body);
      const name = htmlElement("th", { scope: "row", textContent: column.name, title: column.name }, line);
      htmlElement("small", { textContent: column.grouping ? "η²" : "r" }, name);
      for (const component of components()) addCell(column.link(model, component), component, line);
    }
  });
  figure.on(["model", "looks"], () => {
    for (const button of findAll(body, "button")) {
      const [column, component] = [button.dataset.column, button.dataset.component].map(Number);
      setPressed(button, column === store.state.color && store.model.axes.includes(component));
    }
  });

  figure.tables = () => {
    const cells = testable.flatMap((column) => components().map((pc) => ({ pc, ...column.link(store.model, pc) })));
    return [
      dataTable(gettext("Components against columns"), cells, [
        [gettext("Column"), ({ column }) => column.name],
        [gettext("Component"), ({ pc }) => componentName(pc)],
        ["r", ({ column, correlation }) => (column.grouping ? null : correlation)],
        ["η²", ({ column, share }) => (column.grouping ? share : null)],
        [gettext("Beyond chance"), ({ tested, real }) => (tested ? yesOrNo(real) : null)],
      ]),
    ];
  };
});
