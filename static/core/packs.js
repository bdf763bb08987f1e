// The data that the build wrote: script files beside a site's page, or elements inside a single file.

import { htmlElement } from "./dom.js";
import { gettext } from "./language.js";
import { memoize, required } from "./values.js";

/** @type {(id: string) => string} */
const textOf = (id) => required(document.getElementById(id), id).textContent;

/** @type {Py.contracts.Plan} */
export const plan = JSON.parse(textOf("pca-plan"));

const parsed = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));

/**
 * @param {string} name
 * @returns {Promise<HTMLScriptElement>}
 */
function runScript(name) {
  return new Promise((resolve, reject) => {
    const script = htmlElement("script", { src: plan.addresses[name] }, document.head);
    script.onload = () => resolve(script);
    script.onerror = () =>
      reject(new Error(gettext("Part of this lesson did not load. Check the connection and reload.")));
  }).then((script) => {
    script.remove();
    return script;
  });
}

/**
 * @param {string} name
 * @returns {Promise<string>}
 */
async function inlineText(name) {
  await parsed;
  return textOf(`pca-pack-${name}`);
}

/**
 * @param {string} name
 * @returns {Promise<any>} a fresh copy
 */
async function loadPack(name) {
  if (!(name in plan.addresses)) return JSON.parse(await inlineText(name));
  // Waiting for the parser also waits for the lesson's own glyph.
  return (await Promise.all([runScript(name), parsed]))[0].pack;
}

/** @type {(table: number) => Promise<Py.contracts.TablePack>} */
export const loadTablePack = (table) => loadPack(`table${table}`);

/** @type {(table: number, shard: number) => Promise<Py.contracts.Shard>} */
export const loadShardPack = (table, shard) => loadPack(`table${table}-${shard}`);

/** @type {(table: number) => Promise<Py.script.RecipePack>} */
export const loadRecipePack = (table) => loadPack(`table${table}-code`);

/** @type {(view: number) => Promise<Py.Figures[keyof Py.Figures]>} */
export const loadViewPack = (view) => loadPack(`view${view}`);

/** @type {(figure: string, chart: string) => Promise<Py.specs.ChartSpecs>} */
export const loadChartPack = (figure, chart) => loadPack(`${figure}-${chart}`);

/** @type {() => Promise<Vega.Embed>} */
export const loadRuntime = memoize(async () => {
  // The slide's text paints first. A hidden frame never paints, so the timer goes on without it.
  await new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 100);
  });
  if ("runtime.js" in plan.addresses) await runScript("runtime.js");
  else htmlElement("script", { text: await inlineText("runtime.js") }, document.head).remove();
  return window.vegaEmbed;
});
