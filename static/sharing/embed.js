// The Embed button, and its entry in each figure's menu: an iframe to paste into another site.

import { find, fromTemplate, htmlElement, setAttributes } from "../core/dom.js";
import { gettext } from "../core/language.js";
import { showNotice } from "../core/notice.js";
import { plan } from "../core/packs.js";
import { required } from "../core/values.js";
import { joinAddress } from "../page/address.js";
import { openDialog } from "../page/dialog.js";
import { currentQuery, lesson } from "../page/lesson.js";
import { figureActions } from "../page/menu.js";

/** @import { Figure } from "#charts/scripts/figure.js" */

const PERMISSIONS = {
  sandbox: "allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox",
  // A sandboxed page has no origin that a narrower list could name.
  allow: "fullscreen *; clipboard-write *",
};
const isPublished = /^https?:$/.test(location.protocol) && !["127.0.0.1", "localhost"].includes(location.hostname);

/**
 * @param {string} src
 * @param {string} title
 * @param {number} height
 */
function frameCode(src, title, height) {
  const frame = htmlElement("iframe");
  setAttributes(frame, { src, title, width: "100%", height, frameborder: 0, loading: "lazy", ...PERMISSIONS });
  return frame.outerHTML;
}

/** @param {HTMLTextAreaElement} code */
async function copy(code) {
  code.select();
  try {
    await navigator.clipboard.writeText(code.value);
    showNotice(gettext("Copied."));
  } catch {
    showNotice(gettext("This page may not use the clipboard. The code is selected: copy it with Ctrl+C or ⌘C."));
  }
}

/** @param {Figure} [figure] without one, the whole lesson */
async function offerEmbedding(figure) {
  await lesson.drawn;
  const form = fromTemplate("pca-embed");
  const [address, here] = ['[type="url"]', '[type="checkbox"]'].map((name) => find(form, name, HTMLInputElement));
  const code = find(form, "textarea", HTMLTextAreaElement);
  const [query, probe] = [currentQuery(), figure?.store.state.probe];
  if (probe?.some(Boolean)) query.set("probe", probe.map((score) => encodeURIComponent(Number(score.toPrecision(4)))).join());
  const hash = joinAddress(plan.slides[lesson.index], query);
  // A hash that is just a slide's name would make the host's page scroll to the frame.
  const place = (figure ? `?figure=${figure.name}` : "") + (hash.includes("?") ? hash : `${hash}?`);
  const title = figure ? gettext("{name}: {value}", { name: figure.title, value: document.title }) : document.title;
  const write = () => {
    const page = (address.value.trim() || address.placeholder).split(/[?#]/)[0];
    code.value = frameCode(page + (figure || here.checked ? place : ""), title, figure ? 640 : 720);
  };
  address.value = /^https?:$/.test(location.protocol) ? location.href.split(/[?#]/)[0] : "";
  required(here.parentElement, "a label").hidden = Boolean(figure);
  find(form, ".unpublished").hidden = isPublished;
  form.addEventListener("input", write);
  find(form, "button").addEventListener("click", () => copy(code));
  write();
  openDialog(figure ? gettext("Embed this figure") : gettext("Embed this lesson"), form);
}

find(document, '[data-action="embed"]').addEventListener("click", () => offerEmbedding());
figureActions.push((figure) => [{ label: gettext("Embed this figure"), run: () => offerEmbedding(figure) }]);
