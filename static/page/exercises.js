// Multiple-choice questions. Each announces the reader's first answer as the event "pca:answer".

import { find, findAll } from "../core/dom.js";

const questions = findAll(document, ".question");
const answered = new Set();
/** @param {Element} choice */
const answerOf = (choice) => find(choice, "button").textContent;

questions.forEach((question, index) => {
  for (const choice of findAll(question, "[data-right]")) {
    find(choice, "button").addEventListener("click", () => {
      for (const other of findAll(question, ".picked")) other.classList.remove("picked");
      choice.classList.add("picked");
      if (answered.has(index)) return;
      answered.add(index);
      const detail = { index, count: questions.length, right: choice.dataset.right === "yes" };
      document.dispatchEvent(new CustomEvent("pca:answer", { detail }));
    });
  }
});

/**
 * After the selection changes. Computed answers can coincide, and then only one of them stays: a right one if any.
 * @param {Element} slide
 */
export function reviewQuestions(slide) {
  for (const question of findAll(slide, ".question")) {
    const choices = findAll(question, "[data-right]");
    const rightFirst = [...choices.filter((choice) => choice.dataset.right === "yes"), ...choices];
    for (const choice of choices) {
      choice.hidden = rightFirst.find((other) => answerOf(other) === answerOf(choice)) !== choice;
      const meaning = `${choice.dataset.right} ${answerOf(choice)}`;
      if (choice.dataset.meaning !== meaning) choice.classList.remove("picked");
      choice.dataset.meaning = meaning;
    }
  }
}
