// window.explainer, as docs/javascript-api.md describes it.

import { withoutGliding } from "#charts/gliding/pace.js";
import { glyphs } from "../core/glyphs.js";
import { indices } from "../core/values.js";
import { lesson, openStore } from "./lesson.js";

/** @import { State } from "../core/store.js" */

window.explainer = {
  get ready() {
    return withoutGliding(() => lesson.drawn);
  },

  /** @param {{features?: string[], scaling?: string}} selection */
  async select({ features, scaling } = {}) {
    await lesson.drawn;
    const store = openStore();
    /** @type {Partial<State>} */
    const patch = {};
    if (features !== undefined) {
      patch.subset = store.family.subsetNamed(features);
      if (patch.subset === undefined) throw new Error(`No selection was built for [${features}]. ${store.family.rule}`);
    }
    if (scaling !== undefined) {
      patch.scaling = store.scalingNamed(scaling);
      const names = store.pack.scalings.map(({ name }) => name);
      if (patch.scaling === undefined) throw new Error(`There is no scaling "${scaling}". Use ${names.join(" or ")}.`);
    }
    await withoutGliding(() => store.set(patch));
  },

  current() {
    const { model, dataset } = openStore();
    /** @type {<T>(values: ArrayLike<T>) => T[]} */
    const ofUsed = (values) => model.used.map((feature) => values[feature]);
    return {
      features: ofUsed(dataset.features),
      scaling: model.scaling.name,
      mean: ofUsed(dataset.mean),
      scale: ofUsed(model.scale),
      eigenvalues: [...model.eigenvalues],
      explained: [...model.explained],
      eigenvectors: indices(model.fit.stored).map((component) => ofUsed(model.weights(component))),
      scores: indices(dataset.drawnCount).map((row) => model.pointOf(row)),
    };
  },

  reconstruction() {
    const { model, state, dataset } = openStore();
    const values = model.reconstruct(state.probe).map((value, feature) => [dataset.features[feature], value]);
    return { point: [...state.probe], values: Object.fromEntries(values) };
  },

  /** @type {typeof glyphs.set} the build registers a lesson's own glyph through this */
  addGlyph: (name, load) => glyphs.set(name, load),
};
