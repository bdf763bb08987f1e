// Multiple-choice questions. Each announces the reader's first answer as the event "pca:answer".

const questions = [...document.querySelectorAll(".question")];
const answered = new Set();
const answerOf = (choice) => choice.querySelector("button").textContent;

questions.forEach((question, index) => {
  for (const choice of question.querySelectorAll("[data-right]")) {
    choice.querySelector("button").addEventListener("click", () => {
      for (const other of question.querySelectorAll(".picked")) other.classList.remove("picked");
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
  for (const question of slide.querySelectorAll(".question")) {
    const choices = [...question.querySelectorAll("[data-right]")];
    const rightFirst = [...choices.filter((choice) => choice.dataset.right === "yes"), ...choices];
    for (const choice of choices) {
      choice.hidden = rightFirst.find((other) => answerOf(other) === answerOf(choice)) !== choice;
      const meaning = `${choice.dataset.right} ${answerOf(choice)}`;
      if (choice.dataset.meaning !== meaning) choice.classList.remove("picked");
      choice.dataset.meaning = meaning;
    }
  }
}
