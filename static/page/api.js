// window.explainer, as docs/javascript-api.md describes it.

import { glyphs } from "../core/glyphs.js";
import { SCALINGS } from "../core/table.js";
import { lesson } from "./lesson.js";

window.explainer = {
  get ready() {
    return lesson.drawn.then(() => undefined);
  },

  /** @param {{features?: string[], scaling?: string}} selection */
  async select({ features, scaling } = {}) {
    await lesson.drawn;
    const { table } = lesson;
    const patch = {};
    if (features !== undefined) {
      patch.subset = table.subsetNamed(features);
      if (patch.subset === undefined) throw new Error(`No selection was built for [${features}]. ${table.rule}`);
    }
    if (scaling !== undefined) {
      patch.scaling = SCALINGS.indexOf(scaling);
      if (patch.scaling < 0) throw new Error(`There is no scaling "${scaling}". Use ${SCALINGS.join(" or ")}.`);
    }
    await table.set(patch);
  },

  current() {
    const { model, state, features, mean, drawnCount } = lesson.table;
    const ofUsed = (values) => model.used.map((feature) => values[feature]);
    return {
      features: ofUsed(features),
      scaling: SCALINGS[state.scaling],
      mean: ofUsed(mean),
      scale: ofUsed(model.scale),
      eigenvalues: [...model.eigenvalues],
      explained: [...model.explained],
      eigenvectors: Array.from({ length: model.shipped }, (_, component) => ofUsed(model.weights(component))),
      scores: Array.from({ length: drawnCount }, (_, row) => model.pointOf(row)),
    };
  },

  reconstruction() {
    const { model, state, features } = lesson.table;
    const values = model.reconstruct(state.probe).map((value, feature) => [features[feature], value]);
    return { point: [...state.probe], values: Object.fromEntries(values) };
  },

  /** The build registers a lesson's own glyph through this. */
  addGlyph: (name, load) => glyphs.set(name, load),
};
