import { dataTable, defineTables } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { htmlElement, once, setText } from "#static/core/dom.js";
import { isDifferent, saveComparison } from "../sheet.js";

const REACH = 24; // pixels

defineFigure("critical", (figure) => {
  const { chart, content, element, params, table } = figure;
  const thresholds = element.querySelector('[data-param="threshold"]');
  const ranked = content.datasets.points;
  const test = () => content.tests[params.test];
  const rule = () => content.rules[params.rule];
  const verdicts = () => test().verdicts[params.threshold];

  const itemAt = once((rank) => {
    const { feature, name, gap } = ranked[rank];
    const item = htmlElement("li");
    const button = htmlElement("button", { type: "button", title: name, value: feature }, item);
    htmlElement("span", { textContent: name }, button);
    htmlElement("small", { textContent: gap }, button);
    button.addEventListener("click", () => table.set({ examined: feature }));
    return item;
  });

  function fillList(name, ranks) {
    const list = element.querySelector(`[data-list="${name}"]`);
    list.replaceChildren(...ranks.map(itemAt));
    setText(list.previousElementSibling.lastElementChild, `(${ranks.length.toLocaleString("en")})`);
  }

  const choices = ["test", "threshold", "rule"];
  figure.on(choices, () => {
    test().thresholds.forEach((text, index) => setText(thresholds.options[index], text));
    const points = ranked.map((point, rank) => ({
      ...point,
      difference: test().places[rank],
      different: isDifferent(verdicts()[rank]),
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
    params.examined = table.state.examined ?? ranked[0].feature;
    for (const button of element.querySelectorAll("li button"))
      button.setAttribute("aria-pressed", Number(button.value) === params.examined);
  });

  // The nearest point, since a finger cannot hit a small one.
  chart.element.addEventListener("click", (event) => {
    const [x, y] = chart.pixelOf(event);
    const distances = chart.datasets.points.map(({ difference, importance }) => {
      const [left, top] = chart.toPixel([difference, importance]);
      return Math.hypot(left - x, top - y);
    });
    const least = Math.min(...distances);
    if (least < REACH) table.set({ examined: ranked[distances.indexOf(least)].feature });
  });

  element.querySelector('[data-action="save"]').addEventListener("click", () => {
    const chosen = { measure: params.test, threshold: test().thresholds[params.threshold], components: rule().label };
    saveComparison(figure, rule().important, verdicts(), chosen);
  });
});

defineTables("critical", ({ params }, { points }) => [
  dataTable("Features", points, [
    ["Feature", ({ name }) => name],
    [params.axis.title.replace(/^d/, "D"), ({ difference }) => difference],
    ["Different", ({ different }) => (different ? "yes" : "no")],
    ["Importance: largest |r|", ({ importance }) => importance],
    ["Important", ({ important }) => (important ? "yes" : "no")],
  ]),
]);
