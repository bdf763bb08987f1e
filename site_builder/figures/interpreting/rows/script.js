import { dataTable, rowColumns, scoreHeading } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { addRowSearch } from "#charts/scripts/row-search.js";
import { find, findAll, htmlElement, setPressed, setText } from "#static/core/dom.js";
import { componentName, formatFixed, formatNumber, formatPercent, yesOrNo } from "#static/core/format.js";
import { gettext, ngettext } from "#static/core/language.js";
import { rove } from "#static/core/roving.js";
import { saveCsv } from "#static/core/saving.js";
import { FILLED_MARK } from "#static/core/units.js";
import { indices } from "#static/core/values.js";

/** @import { Column, DataTable } from "#charts/scripts/data-tables.js" */
import { wholeIn, yesOrNot } from "#charts/scripts/settings.js";
/** @import { Store } from "#static/core/store.js" */

/**
 * @typedef {object} Line
 * @property {number} row among the drawn rows; -1 for a supplementary one
 * @property {number} number in its file
 * @property {string} name
 * @property {number[]} cells the two scores, then cos² and contributions likewise; NaN where there is none
 */

const NAME = 0;

/** @type {(store: Store) => Line[]} */
function allLines({ model, dataset, outside }) {
  const { axes, lengths, eigenvalues } = model;
  const freedom = (dataset.rowCount ?? 0) - 1;
  const drawn = indices(dataset.drawnCount).map((row) => {
    const scores = model.pointOf(row).map((score, axis) => (axes[axis] < 0 ? NaN : score));
    const cos2 = scores.map((score) => (score / lengths[row]) ** 2);
    const contributions = scores.map((score, axis) => score ** 2 / (freedom * eigenvalues[axes[axis]]));
    return {
      row,
      number: dataset.numbers[row],
      name: dataset.nameOf(row),
      cells: [...scores, ...cos2, ...contributions],
    };
  });
  const placed = axes.map((component) => outside.rows.values.scores(model, component));
  const supplementary = outside.rows.names.map((name, at) => {
    const scores = placed.map((each, axis) => (axes[axis] < 0 ? NaN : each[at]));
    return { row: -1, number: outside.rows.numbers[at], name, cells: [...scores, NaN, NaN, NaN, NaN] };
  });
  return [...drawn, ...supplementary];
}

/** @type {(lines: Line[], settings: {sort: number, reversed: boolean}) => Line[]} from A, or from the largest */
function sorted(lines, { sort: column, reversed }) {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const sign = reversed ? -1 : 1;
  if (column === NAME) return lines.toSorted((a, b) => sign * compare(a.name, b.name));
  /** @param {Line} line */
  const key = ({ cells }) => (Number.isNaN(cells[column - 1]) ? Number.MAX_VALUE : -sign * cells[column - 1]);
  return lines.toSorted((a, b) => key(a) - key(b));
}

/** @type {(store: Store, lines: Line[]) => DataTable} */
function tableOf({ model, dataset, outside }, lines) {
  /** @type {(heading: (pc: number) => string, first: number, factor: number) => Column<Line>[]} */
  const pair = (heading, first, factor) =>
    model.axes
      .filter((pc) => pc >= 0)
      .map((pc, axis) => [
        heading(pc),
        ({ cells }) => (Number.isNaN(cells[first + axis]) ? null : factor * cells[first + axis]),
      ]);
  /** @type {Column<Line>[]} */
  const [names, group, kind] = [
    [gettext("Name"), ({ name }) => name],
    [dataset.label ?? "", (line) => (line.row < 0 ? null : rowColumns(dataset)[1][1](line))],
    [gettext("In the PCA"), ({ row }) => yesOrNo(row >= 0)],
  ];
  return dataTable(gettext("Rows"), lines, [
    [gettext("Row"), ({ number }) => number],
    ...(dataset.rowNames ? [names] : []),
    ...(dataset.label ? [group] : []),
    ...(outside.rows.names.length ? [kind] : []),
    ...pair(scoreHeading, 0, 1),
    ...pair((pc) => gettext("cos² with {component}", { component: componentName(pc) }), 2, 1),
    ...pair((pc) => gettext("contribution to {component} (%)", { component: componentName(pc) }), 4, 100),
  ]);
}

defineFigure("rows", (figure) => {
  const { data, element, store } = figure;
  const [body, more] = [find(element, "tbody"), find(element, '[data-action="more"]')];
  const marked = find(element, '[data-action="marked"]', HTMLButtonElement);
  const guessed = new Set(store.pack.findings.guessed);
  const headings = findAll(element, "[data-column]");
  const own = figure.settings.keep(
    { sort: 1, reversed: false, lines: data.lines, filtered: true },
    { sort: wholeIn(0, headings.length - 1), reversed: yesOrNot, lines: wholeIn(data.lines), filtered: yesOrNot },
  );

  function listed() {
    const { brushed } = store.state;
    return sorted(
      allLines(store).filter(({ row }) => !own.filtered || !brushed || brushed[row]),
      own,
    );
  }

  /** @type {(line: Line) => HTMLElement} */
  function lineElement({ row, name, cells }) {
    const line = htmlElement("tr", { className: row < 0 ? "off" : store.state.brushed?.[row] ? "marked" : "" });
    const heading = htmlElement("th", { scope: "row", title: row < 0 ? name : store.dataset.captionOf(row) }, line);
    cells.forEach((cell, at) => {
      const format =
        at < 2
          ? () => formatNumber(cell, store.model.spread)
          : at < 4
            ? () => formatFixed(cell, 2)
            : () => formatPercent(cell, data.decimals, true);
      htmlElement("td", { textContent: Number.isNaN(cell) ? "–" : format() }, line);
    });
    if (row < 0) heading.append(name);
    else {
      const button = htmlElement("button", { type: "button", textContent: name, value: String(row) }, heading);
      if (guessed.has(row)) heading.append(FILLED_MARK);
      button.addEventListener("click", () => store.set({ chosen: row, probe: store.model.pointOf(row) }));
      button.addEventListener("focus", () => store.set({ hovered: row }));
      line.addEventListener("pointerenter", () => store.set({ hovered: row }));
      line.addEventListener("pointerleave", () => store.set({ hovered: -1 }));
    }
    return line;
  }

  function showChosen() {
    for (const button of findAll(body, "button", HTMLButtonElement))
      setPressed(button, Number(button.value) === store.state.chosen);
  }

  function show() {
    const lines = listed();
    body.replaceChildren(...lines.slice(0, own.lines).map(lineElement));
    rove(findAll(body, "button"), { ArrowUp: -1, ArrowDown: 1 });
    headings.forEach((heading, column) => {
      const rising = (column === NAME) !== own.reversed;
      heading.ariaSort = column === own.sort ? (rising ? "ascending" : "descending") : null;
      const component = store.model.axes[(column + 1) % 2];
      if (column !== NAME) setText(find(heading, "button"), component < 0 ? "–" : componentName(component));
    });
    more.hidden = lines.length <= own.lines;
    setText(
      more,
      ngettext("Show more: {count} is left", "Show more: {count} are left", Math.max(lines.length - own.lines, 0)),
    );
    marked.hidden = !store.state.brushed;
    setPressed(marked, own.filtered);
    showChosen();
  }

  headings.forEach((heading, column) =>
    find(heading, "button").addEventListener("click", () => {
      Object.assign(own, { sort: column, reversed: column === own.sort && !own.reversed });
      figure.refresh("settings");
    }),
  );
  figure.onAction("more", () => {
    own.lines += data.lines;
    figure.refresh("settings");
  });
  figure.onAction("marked", () => {
    own.filtered = !own.filtered;
    figure.refresh("settings");
  });
  figure.onAction("save", () =>
    saveCsv(own.filtered && store.state.brushed ? "marked_rows.csv" : "rows.csv", () => {
      const { header, rows } = tableOf(store, listed());
      return [
        header,
        rows.map((cells) =>
          cells.map((cell) => (typeof cell === "number" && cell % 1 ? Number(cell.toPrecision(6)) : cell)),
        ),
      ];
    }),
  );
  figure.tables = () => [tableOf(store, listed())];
  figure.on(["model", "brushed", "settings"], show);
  figure.on(["chosen"], showChosen);
  addRowSearch(figure);
});
