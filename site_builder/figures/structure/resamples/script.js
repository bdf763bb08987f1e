import { defineFigure } from "#charts/scripts/figure.js";
import { lightElements } from "#charts/scripts/lighting.js";
import { blend, Motion } from "#charts/sketch/motion.js";
import { showReadouts } from "#charts/sketch/readouts.js";
import { Sketch } from "#charts/sketch/sketch.js";
import { find, findAll } from "#static/core/dom.js";
import { gettext } from "#static/core/language.js";
import { unpack } from "#static/core/packed.js";
import { indices } from "#static/core/values.js";
import { pairChooser } from "../loadings.js";
import { stabilityTables, titleOf } from "../resampled.js";
import { lightTips, nameTips } from "../tips.js";

const STEP_MS = 380;
const NAMED_FROM = 0.35; // a shorter arrow lies mostly out of the plane
const AXIS = { color: "muted", bold: true, isAxis: true };
const calm = matchMedia("(prefers-reduced-motion: reduce)");

defineFigure("resamples", (figure) => {
  const { data, dataset, element, params, store } = figure;
  const features = indices(dataset.names.length);
  const frames = data.replays.map((replay) => unpack(replay.frames));
  const components = () => data.replays[params.kind].components;
  const choosePair = pairChooser(figure, () => components().map(titleOf));
  const motion = new Motion();
  let pair = [params.across, params.up];
  let playing = false;

  /**
   * @param {number} feature
   * @param {number} resample from 1, or 0 for the table itself
   */
  const tipOf = (feature, resample) =>
    pair.map((axis) => {
      if (!resample) return components()[axis].loadings[feature];
      return (
        frames[params.kind][((resample - 1) * components().length + axis) * features.length + feature] / data.steps
      );
    });

  /** @param {number} feature */
  function tipNow(feature) {
    const [from, to] = [Math.floor, Math.ceil].map((round) => tipOf(feature, round(params.resample)));
    return from.map((value, axis) => blend(value, to[axis], params.resample % 1));
  }

  const sketch = new Sketch(figure, "cloud", () => {
    sketch.frame([-1, 1, -1, 1], 22);
    sketch.dot([0, 0], sketch.unit[0], { color: "line" });
    const ends = [
      [1, 0],
      [0, 1],
    ];
    for (const [x, y] of ends)
      sketch.path(
        [
          [-x, -y],
          [x, y],
        ],
        { color: "line" },
      );
    const tips = features.map((feature) => {
      const [point, bold] = [tipOf(feature, 0), feature === store.state.lit];
      const length = Math.hypot(...point);
      const alpha = bold ? 1 : store.state.lit >= 0 ? 0.2 : Math.min(1, 0.2 + 1.5 * length ** 2);
      const [text, forms] = data.tags ? [data.tags[feature]] : [dataset.names[feature], dataset.nameForms[feature]];
      return { point, text, forms, color: "ink", bold, length, alpha, passing: length < NAMED_FROM };
    });
    tips.forEach(({ alpha }, feature) => {
      for (let resample = 1; resample <= data.frames; resample++) {
        sketch.dot(tipOf(feature, resample), 1.8, { fill: "accent", alpha: 0.45 * alpha });
      }
    });
    tips.forEach(({ point, alpha, bold }, feature) => {
      // The name stays where the table itself puts the tip, and a tether leads from there.
      sketch.path([point, tipNow(feature)], { color: "second", width: 1.5, alpha });
      sketch.dot(point, 3, { color: "second", alpha: params.resample ? alpha : 0 });
      sketch.path([[0, 0], tipNow(feature)], { color: "ink", width: bold ? 2 : 1, alpha: 0.6 * alpha });
      sketch.dot(tipNow(feature), 2.5, { fill: "ink", alpha });
    });
    const named = tips.filter(({ passing, bold }) => bold || !passing);
    nameTips(
      sketch,
      [
        ...ends.map((point, axis) => ({ point, text: titleOf(components()[pair[axis]]), ...AXIS })),
        ...named.sort((a, b) => b.length - a.length),
      ],
      [...tips.map(({ point }) => point), ...ends],
    );
  });
  lightTips(sketch, store, () => features.map((feature) => [feature, tipNow(feature)]));

  function showProgress() {
    const number = Math.ceil(params.resample);
    const shown = number
      ? gettext("Resample {number} of {total}", { number, total: data.frames })
      : gettext("The table itself");
    const next = calm.matches ? gettext("Next resample") : playing ? gettext("Pause") : gettext("Replay");
    showReadouts(figure, { shown, next });
    find(element, "input").ariaValueText = shown;
  }

  function pause() {
    playing = false;
    motion.stop();
    figure.setParams({ resample: Math.ceil(params.resample) });
  }

  /** On to the next resample, and while playing to the one after it. With reduced motion, each press is one step. */
  function advance() {
    const from = params.resample % data.frames;
    motion.play(STEP_MS, (part) => {
      figure.setParams({ resample: from + part });
      if (part < 1) return;
      if (calm.matches || from + 1 === data.frames || !element.isConnected) pause();
      else advance();
    });
  }

  figure.onAction("play", () => {
    if (playing) return pause();
    playing = true;
    advance();
  });
  find(element, "input").addEventListener("input", pause);
  figure.on(["kind", "across", "up"], () => {
    pair = choosePair();
    findAll(element, "tbody").forEach((body, kind) => (body.hidden = kind !== params.kind));
  });
  figure.on(["resample"], showProgress);
  figure.on(["lit"], lightElements(find(element, ".scroller"), store));
  figure.on(["kind", "across", "up", "resample", "lit"], () => sketch.draw());
  figure.tables = () => stabilityTables(components(), dataset.names);
});
