// What the dock of a small screen needs besides its styles: a figure in view whenever a slide opens.

import { find } from "../core/dom.js";

const PANEL_SHARE = 0.21; // of the screen's height
const phone = matchMedia("(max-width: 539.9px), (max-height: 479.9px)");
const figures = find(document, ".figures");

// A taller panel would leave the figure no room, so it waits for the reader to open it.
document.addEventListener("pca:slide", () => {
  const panel = phone.matches ? document.querySelector(".selection[open]") : null;
  if (panel && panel.clientHeight > PANEL_SHARE * innerHeight) panel.removeAttribute("open");
});

new MutationObserver(() => figures.scrollTo(0, 0)).observe(figures, { childList: true });
