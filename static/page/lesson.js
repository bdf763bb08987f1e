// Which slide is open. Every way to one is an address: a turn of the page makes the next address from this one.
// Each slide shown is announced as the event "pca:slide".

import { find, findAll, setAttributes, setText } from "../core/dom.js";
import { loadRuntime, plan } from "../core/packs.js";
import { loadStore } from "../core/store.js";
import { required } from "../core/values.js";
import {
  ADDRESSED,
  carryOver,
  joinAddress,
  probeFromQuery,
  queryOf,
  settingsFromQuery,
  splitAddress,
  stateFromQuery,
  tabFromQuery,
} from "./address.js";
import { selectionPanel } from "./controls.js";
import { reviewQuestions } from "./exercises.js";
import { flushAddress, writeAddress, writeSoon } from "./history.js";
import { drawFigures, placeFigures, placeTabs } from "./stage.js";
import { showLiveText } from "./text.js";

/** @import { Change, Store } from "../core/store.js" */
/** @import { Query } from "./address.js" */

const sections = findAll(document, ".slide");
const controls = find(document, ".controls");

export const lesson = {
  index: -1,
  tab: 0,
  /** @type {?Store} that of the open slide's table, once loaded */
  store: null,
  /** @type {Promise<unknown>} settled when the open slide's figures are drawn */
  drawn: Promise.resolve(),
};

/** @returns {Store} for what happens only once a slide has opened */
export const openStore = () => required(lesson.store, "an open slide");

/** @type {{query: Query, isApplied: boolean}} what the open slide was entered with */
let entry = { query: new Map(), isApplied: false };
/** See the store's `visit`. */
let visit = 0;

/** @returns {Query} the page as it is now */
export function currentQuery() {
  return entry.isApplied ? queryOf(plan.slides[lesson.index], lesson.tab, openStore(), entry.query) : entry.query;
}

const currentAddress = () => joinAddress(plan.slides[lesson.index], currentQuery());

/** @param {Set<Change>} changed */
function follow(changed) {
  if (changed.has("model")) {
    for (const root of [sections[lesson.index], find(document, ".figures")]) showLiveText(root, openStore());
    reviewQuestions(sections[lesson.index]);
  }
  if (changed.has("settings") || ADDRESSED.some((key) => changed.has(key))) writeSoon(currentAddress);
}

/** @param {number} tab */
function pickTab(tab) {
  lesson.tab = tab;
  placeFigures(plan.slides[lesson.index].tabs[tab]);
  if (entry.isApplied) writeSoon(currentAddress);
  lesson.drawn = lesson.drawn.then(() => drawFigures(openStore()));
}

/** @type {(index: number, tab: number) => void} */
function turnTo(index, tab) {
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
  Object.assign(lesson, { index, tab });
  placeTabs(slide.tabs, tab, pickTab);
  placeFigures(slide.tabs[tab] ?? []);
  if (slide.tabs[tab]?.some((view) => plan.views[view].charts.length)) loadRuntime();
}

/**
 * @param {number} index
 * @param {Query} query
 * @param {boolean} asNewEntry
 */
async function enter(index, query, asNewEntry) {
  flushAddress();
  const [slide, isAnother] = [plan.slides[index], index !== lesson.index];
  const thisEntry = (entry = { query, isApplied: false });
  lesson.store?.listeners.delete(follow);
  turnTo(index, tabFromQuery(slide, query));
  const store = await loadStore(slide.table);
  if (thisEntry !== entry) return lesson.drawn;

  lesson.store = store;
  // On a turn of the page, the figures keep the reader's work.
  const isFresh = store.wanted.visit !== visit;
  const settings = isFresh ? settingsFromQuery(slide, query) : store.wanted.settings;
  await store.set({ ...stateFromQuery(slide, query, store), settings, visit, hovered: -1, lit: -1 });
  if (thisEntry !== entry) return lesson.drawn;
  if (isFresh) store.set({ probe: probeFromQuery(query, store) });

  entry.isApplied = true;
  writeAddress(currentAddress(), asNewEntry);
  store.listeners.add(follow);
  follow(new Set(["model"]));
  const panel = selectionPanel(store);
  if (isAnother || controls.firstChild !== panel) panel.open = slide.controls === "open";
  if (controls.firstChild !== panel) controls.replaceChildren(panel);
  document.dispatchEvent(new CustomEvent("pca:slide", { detail: { index, id: slide.id, count: sections.length } }));
  return drawFigures(store);
}

/** @type {(index: number, query: Query, asNewEntry: boolean) => Promise<unknown>} with nothing kept from before */
function restart(index, query, asNewEntry) {
  visit++;
  return (lesson.drawn = enter(index, query, asNewEntry));
}

/**
 * Turn to a slide, with the reader's own choices.
 * @param {number} index
 * @returns {Promise<unknown>} settled when its figures are drawn
 */
export function openSlide(index) {
  return (lesson.drawn = enter(index, carryOver(currentQuery(), plan.slides[lesson.index], plan.slides[index]), true));
}

/**
 * @param {string} hash such as "#explore?scaling=center"; an unknown slide opens the first
 * @param {boolean} [isLink] the lesson's own, which only turns the page if it names nothing but a slide
 * @returns {Promise<unknown>} settled when its figures are drawn
 */
export function openAddress(hash, isLink = false) {
  const { id, query } = splitAddress(hash);
  const found = plan.slides.findIndex((slide) => slide.id === id);
  const index = Math.max(0, found);
  return isLink && !hash.includes("?") ? openSlide(index) : restart(index, query, isLink);
}

document.addEventListener("pca:reset", () => restart(lesson.index, new Map(), false));
