// The presenter's view: full screen, and everything magnified as far as a slide still fits.

import { find, setPressed } from "../core/dom.js";
import { gettext } from "../core/language.js";
import { showNotice } from "../core/notice.js";

const SLIDE_SIZE = [1120, 630];
const LEAST_ZOOM = 1.15;
const button = find(document, '[data-action="present"]');
const isPresenting = () => document.body.classList.contains("presenting");

function magnify() {
  const fitting = Math.min(innerWidth / SLIDE_SIZE[0], innerHeight / SLIDE_SIZE[1]);
  document.body.style.setProperty("--zoom", String(Math.max(LEAST_ZOOM, fitting)));
}

/** @param {boolean} on */
async function present(on) {
  document.body.classList.toggle("presenting", on);
  setPressed(button, on);
  magnify();
  if (!on) return document.fullscreenElement && document.exitFullscreen();
  if (document.fullscreenEnabled) return document.documentElement.requestFullscreen();
  showNotice(gettext("Full screen is not allowed here, so only the type is larger."));
}

button.addEventListener("click", () => present(!isPresenting()));
window.addEventListener("resize", () => isPresenting() && magnify());
document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
// In the capture phase, a menu or a dialog that Escape is about to close is still open.
document.addEventListener(
  "keydown",
  ({ key }) => key === "Escape" && !document.querySelector("dialog, .menu[open]") && present(false),
  true,
);
