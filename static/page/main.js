// Opens the slide that the URL names.

import { openLocation } from "../sharing/single-figure.js";
import "./api.js";
import "../sharing/downloads.js";
import "../sharing/chart-data.js";
import "../sharing/embed.js";
import "./navigation.js";
import "./presenting.js";

window.addEventListener("unhandledrejection", ({ reason }) => {
  Object.assign(document.querySelector(".failure"), { hidden: false, textContent: reason?.message ?? reason });
});

openLocation();
