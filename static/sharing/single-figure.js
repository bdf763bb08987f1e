// One figure with no slide around it: index.html?figure=loadings&params={"measure":"correlations"}#slide?features=…

import { find, findAll } from "../core/dom.js";
import { plan } from "../core/packs.js";
import { required } from "../core/values.js";
import { splitAddress } from "../page/address.js";
import { lesson, openAddress } from "../page/lesson.js";
import { shownCards } from "../page/stage.js";

/** @import { Figure } from "#charts/scripts/figure.js" */

/** @param {unknown} value */
const isPlain = (value) => typeof value !== "object";

/** @type {(element: HTMLElement) => (HTMLInputElement | HTMLSelectElement)[]} those whose values a script keeps */
const ownInputs = (element) => findAll(element, ':is([type="range"], select):not([data-param])');

/**
 * @param {Figure} figure
 * @returns {URLSearchParams} the figure, and what the reader has done to it that the hash does not hold
 */
export function figureQuery({ name, params, openingParams, dataset, store, element }) {
  const { probe, chosen, brushed } = store.state;
  const query = new URLSearchParams({ figure: name });
  // Lists and objects among the parameters follow from the others.
  const changed = Object.entries(params).filter(([key, value]) => isPlain(value) && value !== openingParams[key]);
  const inputs = ownInputs(element).map((input) => input.value);
  if (inputs.length) query.set("inputs", inputs.join());
  if (changed.length) query.set("params", JSON.stringify(Object.fromEntries(changed)));
  if (probe.some(Boolean)) query.set("probe", probe.map((score) => Number(score.toPrecision(4))).join());
  if (chosen >= 0) query.set("row", String(dataset.numbers[chosen]));
  // A bit for each row, after a 1 that keeps the leading zeros.
  if (brushed) query.set("marked", BigInt(`0b1${brushed.join("")}`).toString(16));
  return query;
}

/**
 * Whatever does not fit is ignored, since the lesson may have changed after the address was copied.
 * @param {Figure} figure
 * @param {URLSearchParams} query
 */
async function restore(figure, query) {
  const { dataset, store } = figure;
  const probe = (query.get("probe") ?? "").split(",").map(Number);
  const marked = /^[\da-f]+$/.test(query.get("marked") ?? "") ? BigInt(`0x${query.get("marked")}`).toString(2) : "";
  await store.set({
    probe: probe.length === 2 && probe.every(Number.isFinite) ? probe : [0, 0],
    chosen: dataset.numbers.indexOf(Number(query.get("row"))),
    brushed: dataset.drawnCount && marked.length === dataset.drawnCount + 1 ? [...marked.slice(1)].map(Number) : null,
  });
  const values = query.get("inputs")?.split(",") ?? [];
  ownInputs(figure.element).forEach((input, at, { length }) => {
    if (length !== values.length || input.value === values[at]) return;
    input.value = values[at];
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
  const params = Object.entries(parseParams(query.get("params")));
  await figure.setParams(
    Object.fromEntries(params.filter(([key, value]) => isPlain(value) && typeof value === typeof figure.params[key])),
  );
}

/** @param {?string} text */
function parseParams(text) {
  try {
    return JSON.parse(text ?? "") ?? {};
  } catch {
    return {};
  }
}

/** Open what the URL names: a slide, or one of its figures alone. */
export function openLocation() {
  const query = new URLSearchParams(location.search);
  const slide = plan.slides.find(({ id }) => id === splitAddress(location.hash).id);
  const view = slide?.tabs.flat().find((index) => plan.views[index].name === query.get("figure"));
  if (!slide || view === undefined) return openAddress(location.hash);

  document.body.classList.add("single-figure");
  Object.assign(slide, { tabs: [[view]], controls: slide.controls === "none" ? "none" : "closed" });
  find(document, ".whole-lesson", HTMLAnchorElement).href = location.pathname + location.hash;
  return (lesson.drawn = openAddress(location.hash).then(() =>
    restore(required(shownCards[0].figure, "its figure"), query),
  ));
}
