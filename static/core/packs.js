// The data that the build wrote: script files beside a site's page, or elements inside a single file.

import { htmlElement, once } from "./dom.js";

export const plan = JSON.parse(document.getElementById("pca-plan").textContent);

const parsed = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));

/**
 * @param {string} name
 * @returns {Promise<HTMLScriptElement>}
 */
function runScript(name) {
  return new Promise((resolve, reject) => {
    const script = htmlElement("script", { src: plan.addresses[name] }, document.head);
    script.onload = () => resolve(script);
    script.onerror = () => reject(new Error("Part of this lesson did not load. Check the connection and reload."));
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
  return document.getElementById(`pca-pack-${name}`).textContent;
}

/**
 * @param {string} name
 * @returns {Promise<any>} a fresh copy
 */
export async function loadPack(name) {
  if (!(name in plan.addresses)) return JSON.parse(await inlineText(name));
  // Waiting for the parser also waits for the lesson's own glyph.
  return (await Promise.all([runScript(name), parsed]))[0].pack;
}

/** @type {() => Promise<Function>} vegaEmbed */
export const loadRuntime = once(async () => {
  // The slide's text paints first. A hidden frame never paints, so the timer goes on without it.
  await new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 100);
  });
  if ("runtime.js" in plan.addresses) await runScript("runtime.js");
  else htmlElement("script", { text: await inlineText("runtime.js") }, document.head).remove();
  return window.vegaEmbed;
});

/**
 * @template T
 * @param {string} text base64
 * @param {new (buffer: ArrayBuffer) => T} Kind
 * @returns {T}
 */
export function unpack(text, Kind) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return new Kind(bytes.buffer);
}
