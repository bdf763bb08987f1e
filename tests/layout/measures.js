// What a reader can see of the open slide. Evaluated in the page, this gives a function for each question.
(() => {
  const one = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.getClientRects().length);

  /** The height of an element that is on the screen and under nothing else, in pixels. */
  function seen(element) {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    let pixels = 0;
    for (let y = Math.max(0, top) + 1; y < Math.min(innerHeight, bottom); y += 2) {
      if (element.contains(document.elementFromPoint((left + right) / 2, y))) pixels += 2;
    }
    return pixels;
  }
  const share = (element) => seen(element) / element.getBoundingClientRect().height;
  const overflows = (box) => box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2;
  const failed = (checks) => Object.keys(checks).filter((name) => !checks[name]);

  /** Its first drawing is whole. A figure of tables or words shows 120 pixels, or all that it has. */
  function figureShows() {
    const cards = all(".figures figure").sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top);
    if (!cards.length) return true;
    const drawing = cards[0].querySelector(".chart, .bench-top > .sketch");
    if (drawing) return share(drawing) > 0.95 && seen(drawing) >= 100;
    const body = cards[0].querySelector(".figure-body");
    return seen(body) >= 120 || share(body) > 0.95;
  }

  return {
    figureShows,
    /** What is missing as a slide opens on a small screen. */
    opening() {
      const [slide, title] = [one(".slide.current"), one(".slide.current h2")];
      const below = seen(slide) - seen(title) - parseFloat(getComputedStyle(title).marginBottom);
      return failed({
        title: share(title) > 0.9,
        text: below >= 1.9 * parseFloat(getComputedStyle(slide).lineHeight) || share(slide) > 0.9,
        figure: figureShows(),
        next: share(one('[data-step="1"]')) > 0.9,
        width: document.documentElement.scrollWidth <= document.documentElement.clientWidth,
        cards: !all(".figures figure").some(overflows),
      });
    },
    /** What is cut off in Present. A long table may scroll inside its figure. */
    cut: () =>
      failed({
        text: !overflows(one(".slides")),
        figures: !all(".stage, .figures, .figures figure, .bench-side").some(overflows),
        next: share(one('[data-step="1"]')) > 0.9,
      }),
  };
})();
