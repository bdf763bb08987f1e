// Opens the slide that the URL names.

import { find } from "../core/dom.js";
import { openLocation } from "../sharing/single-figure.js";
import "./api.js";
import "../sharing/downloads.js";
import "../sharing/chart-data.js";
import "../sharing/embed.js";
import "./docking.js";
import "./navigation.js";
import "./presenting.js";

window.addEventListener("unhandledrejection", ({ reason }) => {
  Object.assign(find(document, ".failure"), { hidden: false, textContent: reason?.message ?? reason });
});

openLocation();
