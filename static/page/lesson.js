// Which slide is open. Entering one applies its state, and leaving it brings the reader's own back.
// Each slide shown is announced as the event "pca:slide".

import { find, findAll, setAttributes, setText } from "../core/dom.js";
import { loadRuntime, plan } from "../core/packs.js";
import { loadStore } from "../core/store.js";
import { keysOf, required } from "../core/values.js";
import { ADDRESSED, addressOf, splitAddress, stateFromQuery, writeAddress } from "./address.js";
import { selectionPanel } from "./controls.js";
import { reviewQuestions } from "./exercises.js";
import { drawFigures, placeFigures, placeTabs } from "./stage.js";
import { showLiveText } from "./text.js";

/** @import { Change, State, Store } from "../core/store.js" */

const sections = findAll(document, ".slide");
const controls = find(document, ".controls");

/** @type {(state: State, keys: (keyof State)[]) => Partial<State>} */
const pick = (state, keys) => Object.fromEntries(keys.map((key) => [key, state[key]]));

export const lesson = {
  index: -1,
  /** @type {?Store} that of the open slide's table, once loaded */
  store: null,
  /** @type {Promise<unknown>} settled when the open slide's figures are drawn */
  drawn: Promise.resolve(),
};

/** @returns {Store} for what happens only once a slide has opened */
export const openStore = () => required(lesson.store, "an open slide");

/** @type {Partial<State>} the reader's own values for what the open slide overrides */
let setAside = {};
let visit = 0;
let addressTimer = 0;

/** @param {Set<Change>} changed */
function follow(changed) {
  if (changed.has("model")) {
    for (const root of [sections[lesson.index], find(document, ".figures")]) showLiveText(root, openStore());
    reviewQuestions(sections[lesson.index]);
  }
  if (!ADDRESSED.some((key) => changed.has(key))) return;
  // After the figures are drawn, and once for a burst of changes: browsers limit how often it may be done.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => writeAddress(addressOf(plan.slides[lesson.index], openStore()), false));
}

/** @param {number} index */
function turnTo(index) {
  const slide = plan.slides[index];
  sections.forEach((section, at) => section.classList.toggle("current", at === index));
  findAll(document, ".slide-list a").forEach((link, at) => setAttributes(link, { "aria-current": at === index }));
  document.body.dataset.layout = slide.tabs.length ? sections[index].dataset.layout : "text";
  document.body.style.setProperty("--progress", String((index + 1) / sections.length));
  setText(find(document, ".progress"), `${index + 1} / ${sections.length}`);
  find(document, '[data-step="-1"]', HTMLButtonElement).disabled = index === 0;
  find(document, '[data-step="1"]', HTMLButtonElement).disabled = index === sections.length - 1;
  controls.hidden = slide.controls === "none";
  if (index !== lesson.index) for (const each of [find(document, ".slides"), window]) each.scrollTo(0, 0);
  lesson.index = index;
  placeTabs(slide.tabs, (tab) => {
    placeFigures(slide.tabs[tab]);
    lesson.drawn = lesson.drawn.then(() => drawFigures(openStore()));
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
  if (lesson.store) {
    lesson.store.listeners.delete(follow);
    lesson.store.wanted = { ...lesson.store.wanted, ...setAside };
    setAside = {};
  }
  turnTo(index);
  const store = await loadStore(slide.table);
  if (thisVisit !== visit) return lesson.drawn;

  lesson.store = store;
  const asked = stateFromQuery(query, store);
  // A link with a state says everything: what it leaves out is as the slide would open.
  const own = Object.keys(asked).length ? pick(store.opening, ADDRESSED) : {};
  setAside = pick(store.wanted, keysOf(slide.state));
  await store.set({ ...own, ...slide.state, ...asked, hovered: -1, lit: -1 });
  if (thisVisit !== visit) return lesson.drawn;

  writeAddress(addressOf(slide, store), asNewEntry);
  store.listeners.add(follow);
  follow(new Set(["model"]));
  const panel = selectionPanel(store);
  panel.open = slide.controls === "open";
  if (controls.firstChild !== panel) controls.replaceChildren(panel);
  document.dispatchEvent(new CustomEvent("pca:slide", { detail: { index, id: slide.id, count: sections.length } }));
  return drawFigures(store);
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
  const store = openStore();
  setAside = pick(store.opening, keysOf(state));
  store.set({ ...store.opening, ...state });
});
