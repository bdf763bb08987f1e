// Opens the slide that the URL names.

import { openLocation } from "./alone.js";
import "./api.js";
import "./downloads.js";
import "./chart-data.js";
import "./embed.js";
import "./navigation.js";
import "./presenting.js";

window.addEventListener("unhandledrejection", ({ reason }) => {
  Object.assign(document.querySelector(".failure"), { hidden: false, textContent: reason?.message ?? reason });
});

openLocation();
