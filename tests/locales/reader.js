// A reader who tries everything, and keeps each text that the page shows, speaks or saves. It runs before the page.

(() => {
  const SPOKEN = ["aria-label", "aria-valuetext", "aria-roledescription", "alt"];
  const texts = new Set();
  const files = [];

  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    texts.add(String(text));
    fillText.call(this, text, ...place);
  };

  const blobs = new Map();
  URL.createObjectURL = (blob) => [...blobs.set(`blob:${blobs.size}`, blob).keys()].at(-1);
  HTMLAnchorElement.prototype.click = function () {
    files.push([this.download, blobs.get(this.href)]);
  };

  const all = (selector, root = document) => [...root.querySelectorAll(selector)];

  /** A chart's texts in full, however it has cut them to fit, and every mark's tooltip. */
  function readScene({ items = [], text, tooltip }) {
    const lines = typeof tooltip === "object" ? Object.entries(tooltip ?? {}) : [tooltip];
    for (const each of [text, lines].flat(3)) if (each !== undefined && each !== null) texts.add(String(each));
    items.forEach(readScene);
  }

  function read(root = document.documentElement) {
    for (const element of [root, ...all("*", root)]) {
      if (element.matches("script, style, noscript, textarea")) continue;
      for (const node of element.childNodes) if (node instanceof Text) texts.add(node.data);
      const spoken = element.closest('[aria-hidden="true"]') ? [] : SPOKEN;
      for (const name of ["title", ...spoken]) texts.add(element.getAttribute(name) ?? "");
      if (element.chart?.view) readScene(element.chart.view.scenegraph().root);
    }
  }

  /** What the style sheets write. */
  function readStyles(root) {
    for (const element of all(":not(svg *)", root)) {
      for (const side of ["::before", "::after"]) {
        const strings = getComputedStyle(element, side).content.match(/"(\\.|[^"\\])*"/g) ?? [];
        for (const string of strings) texts.add(string.slice(1, -1).replace(/\\(.)/g, "$1"));
      }
    }
  }

  async function after(act, root) {
    await act();
    await window.explainer.select({});
    await new Promise((done) => setTimeout(done));
    read(root);
  }

  async function useDialog() {
    const [dialog] = all("dialog");
    if (!dialog) return;
    read(dialog);
    for (const choice of all(".segmented button", dialog)) {
      await after(() => choice.click(), dialog);
      all(".dialog-body > button", dialog)[0]?.click();
    }
    for (const copy of all(".embedding button", dialog)) await after(() => copy.click(), dialog);
    dialog.close();
    dialog.remove();
  }

  const usedEntries = new Set();
  async function useMenu(figure) {
    const [menu] = all(".figure-menu", figure);
    await new Promise((done) => Object.assign(menu, { ontoggle: done, open: true }));
    read(menu);
    for (const entry of all("button", menu)) {
      // "Show the data" comes last but one. The other entries do the same for every figure.
      if (usedEntries.has(entry.textContent) && entry.nextSibling?.nextSibling !== null) continue;
      usedEntries.add(entry.textContent);
      await entry.onclick();
      await useDialog();
    }
    menu.open = false;
  }

  async function useControls(root) {
    const set = (input, value) => Object.assign(input, { value }).dispatchEvent(new Event("input", { bubbles: true }));
    for (const area of all('[role="application"], [role="slider"]', root)) {
      for (const key of ["n", "Enter", "ArrowUp"]) {
        await after(() => area.dispatchEvent(new KeyboardEvent("keydown", { key })), root);
      }
    }
    for (const chart of all(".chart", root)) {
      const { left, right, top, bottom } = chart.getBoundingClientRect();
      const drag = { pointerId: 1, pointerType: "mouse", buttons: 1 };
      const point = (name, clientX, clientY) =>
        chart.dispatchEvent(new PointerEvent(name, { ...drag, clientX, clientY }));
      await after(() => point("pointerdown", left + 40, bottom - 40) && point("pointermove", right, top), root);
      point("pointerup", right, top);
    }
    for (const slider of all('[type="range"]', root)) {
      for (const end of [slider.min, slider.max]) await after(() => set(slider, end), root);
    }
    for (const select of all("select", root)) await after(() => set(select, all("option", select).at(-1).value), root);
    for (const button of all("button:not(.menu *)", root).slice(0, 12)) {
      // One button may lead through several steps.
      const seen = new Set();
      while (!seen.has(button.textContent)) {
        seen.add(button.textContent);
        await after(() => button.click(), root);
      }
    }
  }

  window.reader = {
    read,

    /** The open slide's figures, with their menus and controls. */
    async useFigures() {
      const [stage] = all(".stage");
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      read(stage);
      for (const figure of all("figure:not([data-used])", stage)) {
        figure.dataset.used = "";
        readStyles(figure);
        await useMenu(figure);
        await useControls(figure);
      }
    },

    /** Everything around the figures. Every checkbox is unticked in turn, as far as the page allows. */
    async usePage() {
      read();
      readStyles(document.body);
      await after(() => all('[data-action="embed"]')[0].click());
      await useDialog();
      for (const control of all(".controls :is(button, input)").reverse()) await after(() => control.click());
      for (const box of all(".controls input:checked")) await after(() => box.click());
    },

    async found() {
      const saved = await Promise.all(files.map(async ([name, blob]) => [name, await blob.text()]));
      return { texts: [...texts], files: saved };
    },
  };
})();
