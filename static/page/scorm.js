// Only in a SCORM 1.2 package: reports progress and score to the course system, and resumes from its record.

import { findAll } from "../core/dom.js";
import { gettext, listing, ngettext } from "../core/language.js";
import { showNotice } from "../core/notice.js";
import { plan } from "../core/packs.js";
import { writeAddress } from "./history.js";

/** @param {?Window} start the standard puts `API` on a window above the lesson's, or above its opener */
function findApi(start) {
  for (let frame = start; frame; frame = frame === frame.parent ? null : frame.parent) {
    try {
      if (frame.API) return frame.API;
    } catch {
      // This window belongs to another site.
    }
  }
  return null;
}

/** @param {number} milliseconds */
function timeSpan(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}

/** @param {NonNullable<Window["API"]>} api */
function track(api) {
  const start = Date.now();
  // A character for each slide and for each question: 1 is seen or right, 0 is wrong, and - is not yet.
  const saved = api.LMSGetValue("cmi.suspend_data").split("|");
  const [seen, answers] = [plan.slides.length, findAll(document, ".question").length].map((count, part) => [
    ...(saved[part]?.length === count ? saved[part] : "-".repeat(count)),
  ]);
  let completed = ["completed", "passed"].includes(api.LMSGetValue("cmi.core.lesson_status"));

  /** @param {Record<string, string | number>} values */
  function record(values) {
    completed ||= !seen.includes("-");
    const all = {
      "cmi.suspend_data": `${seen.join("")}|${answers.join("")}`,
      "cmi.core.lesson_status": completed ? "completed" : "incomplete",
      "cmi.core.session_time": timeSpan(Date.now() - start),
      "cmi.core.exit": "suspend",
      ...values,
    };
    const replies = Object.entries(all).map(([name, value]) => api.LMSSetValue(name, String(value)));
    if ([...replies, api.LMSCommit("")].some((reply) => String(reply) !== "true")) {
      showNotice(gettext("The course system did not save your progress. Check the connection."));
    }
  }

  const last = api.LMSGetValue("cmi.core.lesson_location");
  if (last) writeAddress(`#${encodeURIComponent(last)}?`, false);

  document.addEventListener("pca:slide", ({ detail: { index, id, count } }) => {
    seen[index] = "1";
    record({ "cmi.core.lesson_location": id.slice(0, 255) });
    const skipped = seen.flatMap((mark, at) => (mark === "-" ? String(at + 1) : []));
    if (index < count - 1 || completed) return;
    showNotice(
      ngettext(
        "To complete the lesson, also open slide {slides}.",
        "To complete the lesson, also open slides {slides}.",
        skipped.length,
        { slides: listing(skipped) },
      ),
    );
  });
  document.addEventListener("pca:answer", ({ detail: { index, count, right } }) => {
    if (answers[index] !== "-") return;
    answers[index] = right ? "1" : "0";
    const raw = Math.round((100 * answers.filter((mark) => mark === "1").length) / count);
    record({ "cmi.core.score.min": 0, "cmi.core.score.max": 100, "cmi.core.score.raw": raw });
  });
  window.addEventListener(
    "pagehide",
    () => {
      record({});
      api.LMSFinish("");
    },
    { once: true },
  );
}

// The package's address is private to the course system.
document.body.classList.add("packaged");
const api = findApi(window) ?? findApi(window.top?.opener);
if (api && String(api.LMSInitialize("")) === "true") track(api);
else showNotice(gettext("No course system answered, so your progress is not recorded."));
