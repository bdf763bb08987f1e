// Opens the slide that the URL names.

import "./api.js";
import { openAddress } from "./lesson.js";
import "./navigation.js";

window.addEventListener("unhandledrejection", ({ reason }) => {
  Object.assign(document.querySelector(".failure"), { hidden: false, textContent: reason?.message ?? reason });
});

openAddress(location.hash);
