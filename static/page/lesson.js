// Which slide is open. Entering one applies its state, and leaving it brings the reader's own back.
// Each slide shown is announced as the event "pca:slide".

import { setText } from "../core/dom.js";
import { loadRuntime, plan } from "../core/packs.js";
import { loadTable } from "../core/table.js";
import { ADDRESSED, addressOf, splitAddress, stateFromQuery, writeAddress } from "./address.js";
import { selectionPanel } from "./controls.js";
import { reviewQuestions } from "./exercises.js";
import { drawFigures, placeFigures, placeTabs } from "./stage.js";
import { showLiveText } from "./text.js";

const sections = [...document.querySelectorAll(".slide")];
const controls = document.querySelector(".controls");
const pick = (state, keys) => Object.fromEntries(keys.map((key) => [key, state[key]]));

export const lesson = {
  index: -1,
  /** @type {?import("../core/table.js").Table} the open slide's, once loaded */
  table: null,
  /** @type {Promise<unknown>} settled when the open slide's figures are drawn */
  drawn: Promise.resolve(),
};

/** The reader's own values for what the open slide overrides. */
let setAside = {};
let visit = 0;
let addressTimer;

/** @param {Set<string>} changed */
function follow(changed) {
  if (changed.has("model")) {
    for (const root of [sections[lesson.index], document.querySelector(".figures")])
      showLiveText(root, lesson.table.model);
    reviewQuestions(sections[lesson.index]);
  }
  if (!ADDRESSED.some((key) => changed.has(key))) return;
  // After the figures are drawn, and once for a burst of changes: browsers limit how often it may be done.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => writeAddress(addressOf(plan.slides[lesson.index], lesson.table), false));
}

/** @param {number} index */
function turnTo(index) {
  const slide = plan.slides[index];
  sections.forEach((section, at) => section.classList.toggle("current", at === index));
  document.querySelectorAll(".slide-list a").forEach((link, at) => link.setAttribute("aria-current", at === index));
  document.body.dataset.layout = slide.tabs.length ? sections[index].dataset.layout : "text";
  document.body.style.setProperty("--progress", (index + 1) / sections.length);
  setText(document.querySelector(".progress"), `${index + 1} / ${sections.length}`);
  document.querySelector('[data-step="-1"]').disabled = index === 0;
  document.querySelector('[data-step="1"]').disabled = index === sections.length - 1;
  controls.hidden = slide.controls === "none";
  if (index !== lesson.index) for (const each of [document.querySelector(".slides"), window]) each.scrollTo(0, 0);
  lesson.index = index;
  placeTabs(slide.tabs, (tab) => {
    placeFigures(slide.tabs[tab]);
    lesson.drawn = lesson.drawn.then(() => drawFigures(lesson.table));
  });
  placeFigures(slide.tabs[0] ?? []);
  if (slide.tabs[0]?.some((view) => plan.views[view].charts.length)) loadRuntime();
}

/**
 * @param {number} index
 * @param {Map<string, string>} query
 * @param {boolean} asNewEntry
 */
async function enter(index, query, asNewEntry) {
  const thisVisit = ++visit;
  clearTimeout(addressTimer);
  const slide = plan.slides[index];
  if (lesson.table) {
    lesson.table.listeners.delete(follow);
    lesson.table.wanted = { ...lesson.table.wanted, ...setAside };
    setAside = {};
  }
  turnTo(index);
  const table = await loadTable(slide.table);
  if (thisVisit !== visit) return lesson.drawn;

  lesson.table = table;
  const asked = stateFromQuery(query, table);
  // A link with a state says everything: what it leaves out is as the slide would open.
  const own = Object.keys(asked).length ? pick(table.opening, ADDRESSED) : {};
  setAside = pick(table.wanted, Object.keys(slide.state));
  await table.set({ ...own, ...slide.state, ...asked, hovered: -1, lit: -1 });
  if (thisVisit !== visit) return lesson.drawn;

  writeAddress(addressOf(slide, table), asNewEntry);
  table.listeners.add(follow);
  follow(new Set(["model"]));
  const panel = selectionPanel(table);
  panel.open = slide.controls === "open";
  if (controls.firstChild !== panel) controls.replaceChildren(panel);
  document.dispatchEvent(new CustomEvent("pca:slide", { detail: { index, id: slide.id, count: sections.length } }));
  return drawFigures(table);
}

/**
 * @param {number} index
 * @returns {Promise<unknown>} settled when its figures are drawn
 */
export function openSlide(index) {
  return (lesson.drawn = enter(index, new Map(), true));
}

/**
 * @param {string} hash such as "#explore?scaling=center"; an unknown slide opens the first
 * @param {boolean} [asNewEntry]
 * @returns {Promise<unknown>} settled when its figures are drawn
 */
export function openAddress(hash, asNewEntry = false) {
  const { id, query } = splitAddress(hash);
  const index = plan.slides.findIndex((slide) => slide.id === id);
  return (lesson.drawn = enter(Math.max(0, index), query, asNewEntry));
}

document.addEventListener("pca:reset", () => {
  const { state } = plan.slides[lesson.index];
  setAside = pick(lesson.table.opening, Object.keys(state));
  lesson.table.set({ ...lesson.table.opening, ...state });
});
