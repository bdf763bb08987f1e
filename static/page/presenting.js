// The presenter's view: full screen, magnified, and each slide's text and figures shrunk only as far as they must be to fit.

import { closest, find, findAll, setPressed } from "../core/dom.js";
import { gettext } from "../core/language.js";
import { showNotice } from "../core/notice.js";
import { lesson } from "./lesson.js";

const SLIDE_SIZE = [1120, 630];
const LEAST_ZOOM = 1.15;
const FITS = [1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6];
const LEAST_LIST_FIT = 0.75; // a list that needs less than this scrolls instead
const CARRIED = "present"; // in the query of the next lesson's address

const button = find(document, '[data-action="present"]');
const [slides, stage] = [find(document, ".slides"), find(document, ".stage")];
const roomy = matchMedia("(min-width: 860px) and (min-height: 480px)");
let zoom = 1;

export const isPresenting = () => document.body.classList.contains("presenting");

const fittingZoom = () => Math.min(innerWidth / SLIDE_SIZE[0], innerHeight / SLIDE_SIZE[1]);

/** @param {Element} box */
const holdsAll = (box) => box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1;
const cardsFit = () => [stage, ...findAll(stage, ".figures, figure, .bench-side")].every(holdsAll);
const listsFit = () => findAll(stage, ".scroller, .rebuilt, .sliders").every(holdsAll);

/**
 * Try each scale in turn, and leave the first that fits, or else the last.
 * @param {HTMLElement} element
 * @param {string} property
 * @param {() => boolean} fits
 * @returns {number | undefined} the one that fits
 */
function shrink(element, property, fits, scales = FITS) {
  return scales.find((scale) => {
    element.style.setProperty(property, String(scale));
    return fits();
  });
}

function fitText() {
  if (isPresenting()) shrink(slides, "--text-fit", () => holdsAll(slides));
}

/** @param {number} scale tells the canvases, which draw with as many more pixels */
function announce(scale) {
  if (stage.style.getPropertyValue("--magnified") === String(scale)) return;
  stage.style.setProperty("--magnified", String(scale));
  document.dispatchEvent(new Event("pca:magnified"));
}

function fitStage() {
  if (!isPresenting()) return;
  // On a narrow projector only the text is magnified, since the figures need the width.
  const scales = FITS.filter((scale) => scale <= Math.max(1, fittingZoom()) / zoom + 0.001);
  const forLists = scales.filter((scale) => scale >= LEAST_LIST_FIT);
  const whole = shrink(stage, "--stage-fit", () => cardsFit() && listsFit(), forLists);
  announce(zoom * (whole ?? shrink(stage, "--stage-fit", cardsFit, scales) ?? FITS[FITS.length - 1]));
}

/** At once, and again when the figures have their content. */
async function fitSlide() {
  if (!isPresenting()) return;
  fitText();
  fitStage();
  await lesson.drawn;
  fitStage();
}

function magnify() {
  zoom = roomy.matches ? Math.max(LEAST_ZOOM, fittingZoom()) : 1;
  document.body.style.setProperty("--zoom", String(zoom));
  fitSlide();
}

function fillScreen() {
  const refused = () => showNotice(gettext("Full screen is not allowed here, so only the type is larger."));
  if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(refused);
  else refused();
}

/** @param {boolean} on */
function present(on) {
  document.body.classList.toggle("presenting", on);
  setPressed(button, on);
  if (on) return magnify();
  announce(1);
  if (document.fullscreenElement) document.exitFullscreen();
}

button.addEventListener("click", () => {
  present(!isPresenting());
  if (!isPresenting()) return;
  fillScreen();
  // Off the button, which Space would press again.
  find(document, ".slide.current h2").focus({ preventScroll: true });
});
window.addEventListener("resize", () => isPresenting() && magnify());
document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
// In the capture phase, a menu or a dialog that Escape is about to close is still open.
document.addEventListener(
  "keydown",
  ({ key }) => key === "Escape" && !document.querySelector("dialog, .menu[open]") && present(false),
  true,
);

// Another slide or tab; an answer, live text or the panel that takes more room; a figure that grows as it is used.
new MutationObserver(fitSlide).observe(find(stage, ".figures"), { childList: true });
document.addEventListener("pca:slide", fitSlide);
const resizes = new ResizeObserver(() =>
  requestAnimationFrame(() => {
    fitText();
    if (isPresenting() && !cardsFit()) fitStage();
  }),
);
for (const part of findAll(document, ".slide, .controls, .stage-top")) resizes.observe(part);
for (const name of ["click", "change"]) {
  document.addEventListener(name, () => isPresenting() && requestAnimationFrame(() => cardsFit() || fitStage()));
}

document.addEventListener("click", (event) => {
  const link = closest(event, ".next-lesson");
  if (link instanceof HTMLAnchorElement) link.search = isPresenting() ? CARRIED : "";
});

if (location.search === `?${CARRIED}`) {
  history.replaceState(history.state, "", location.pathname + location.hash);
  present(true);
  // A browser leaves full screen with the old page, and allows it again only at a key or a click.
  const waiting = new AbortController();
  const resume = () => {
    waiting.abort();
    if (isPresenting() && !document.fullscreenElement) fillScreen();
  };
  for (const name of ["keyup", "click"]) document.addEventListener(name, resume, { signal: waiting.signal });
}
