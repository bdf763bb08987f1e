import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { find, findAll, htmlElement, setPressed, setText } from "#static/core/dom.js";
import { yesOrNo } from "#static/core/format.js";
import { formatCount, gettext } from "#static/core/language.js";
import { memoize } from "#static/core/values.js";
import { saveComparison } from "../sheet.js";

const REACH = 24; // pixels

const headings = () => ({
  means: gettext("Difference: of the means, in SD"),
  ks: gettext("Difference: the gap D"),
  bayes: gettext("Difference: log₁₀ of the odds"),
  cosine: gettext("Difference: 1 − cosine"),
});

defineFigure("critical", (figure) => {
  const { chart, data, datasets, element, params, store } = figure;
  const thresholds = find(element, '[data-param="threshold"]', HTMLSelectElement);
  const ranked = datasets.points;
  const test = () => data.tests[params.test];
  const rule = () => data.rules[params.rule];
  const verdicts = () => test().verdicts[params.threshold];

  let points = ranked;

  /** @type {(rank: number) => HTMLElement} */
  const itemAt = memoize((rank) => {
    const { feature, name, gap } = ranked[rank];
    const item = htmlElement("li");
    const button = htmlElement("button", { type: "button", title: name, value: String(feature) }, item);
    htmlElement("span", { textContent: name }, button);
    htmlElement("small", { textContent: gap }, button);
    button.addEventListener("click", () => store.set({ examined: feature }));
    return item;
  });

  /** @type {(name: string, ranks: number[]) => void} */
  function fillList(name, ranks) {
    const list = find(element, `[data-list="${name}"]`);
    list.replaceChildren(...ranks.map(itemAt));
    setText(find(element, `p.${name} > span`), `(${formatCount(ranks.length)})`);
  }

  const choices = /** @type {const} */ (["test", "threshold", "rule"]);
  figure.on([...choices], () => {
    test().thresholds.forEach((text, index) => setText(thresholds.options[index], text));
    points = ranked.map((point, rank) => ({
      ...point,
      difference: test().places[rank],
      different: Boolean(verdicts().different[rank]),
      importance: rule().importance[rank],
      important: Boolean(rule().important[rank]),
    }));
    params.axis = test().axis;
    chart.set({}, { points });
    const differing = [...points.keys()].filter((rank) => points[rank].different);
    fillList(
      "critical",
      differing.filter((rank) => points[rank].important),
    );
    fillList(
      "overlooked",
      differing.filter((rank) => !points[rank].important),
    );
  });

  figure.on([...choices, "examined"], () => {
    const examined = store.state.examined < 0 ? ranked[0].feature : store.state.examined;
    chart.set({ examined });
    for (const button of findAll(element, "li button", HTMLButtonElement))
      setPressed(button, Number(button.value) === examined);
  });

  // The nearest point, since a finger cannot hit a small one.
  chart.element.addEventListener("click", (event) => {
    const [x, y] = chart.pixelOf(event);
    const distances = points.map(({ difference, importance }) => {
      const [left, top] = chart.toPixel([difference, importance]);
      return Math.hypot(left - x, top - y);
    });
    const least = Math.min(...distances);
    if (least < REACH) store.set({ examined: ranked[distances.indexOf(least)].feature });
  });

  figure.onAction("save", () => {
    const chosen = {
      measure: params.test,
      threshold: test().savedThresholds[params.threshold],
      components: rule().savedLabel,
    };
    saveComparison(figure, rule().important, verdicts(), chosen);
  });
  figure.tables = () => [
    dataTable(gettext("Features"), points, [
      [gettext("Feature"), ({ name }) => name],
      [headings()[test().measure], ({ difference }) => difference],
      // Translators: Over "yes" or "no": whether a feature differs between the groups.
      [gettext("Different"), ({ different }) => yesOrNo(different)],
      [gettext("Importance: largest |r|"), ({ importance }) => importance],
      [gettext("Important"), ({ important }) => yesOrNo(important)],
    ]),
  ];
});
