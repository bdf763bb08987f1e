// One figure with no slide around it: index.html?figure=loadings#slide?features=a,b&loadings.measure=correlations

import { find, findAll } from "../core/dom.js";
import { plan } from "../core/packs.js";
import { joinAddress, splitAddress } from "../page/address.js";
import { lesson, openAddress } from "../page/lesson.js";
import { shownCards } from "../page/stage.js";

/**
 * Embed codes that are already in other sites hold some of the state before the hash.
 * @param {URLSearchParams} search
 * @returns {[string, string][]} that state, as a hash holds it
 */
function olderParts(search) {
  const params = Object.entries(parseParams(search.get("params")));
  return [
    ...params.map(([name, value]) => [`${search.get("figure")}.${name}`, value]),
    ...["probe", "row"].map((name) => [name, search.get(name)]),
    ["marked", search.has("marked") ? `x${search.get("marked")}` : null],
  ].flatMap(([name, value]) => (typeof value === "object" ? [] : [[name, encodeURIComponent(value)]]));
}

/**
 * Those codes also list the values of the figure's sliders and selects.
 * @param {HTMLElement} element
 * @param {string[]} values
 */
function setOlderInputs(element, values) {
  /** @type {HTMLInputElement[]} */
  const inputs = findAll(element, ':is([type="range"], select):not([data-param])');
  inputs.forEach((input, at) => {
    if (inputs.length !== values.length || input.value === values[at]) return;
    input.value = values[at];
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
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
  const [search, { id, query }] = [new URLSearchParams(location.search), splitAddress(location.hash)];
  const slide = plan.slides.find((each) => each.id === id);
  const view = slide?.tabs.flat().find((index) => plan.views[index].name === search.get("figure"));
  if (!slide || view === undefined) return openAddress(location.hash);

  const hash = joinAddress(slide, new Map([...olderParts(search), ...query]));
  document.body.classList.add("single-figure");
  Object.assign(slide, { tabs: [[view]], controls: slide.controls === "none" ? "none" : "closed" });
  find(document, ".whole-lesson", HTMLAnchorElement).href = location.pathname + hash;
  const inputs = search.get("inputs")?.split(",") ?? [];
  return (lesson.drawn = openAddress(hash).then(() => setOlderInputs(shownCards[0].element, inputs)));
}
