import { dataTable } from "#charts/scripts/data-tables.js";
import { defineFigure } from "#charts/scripts/figure.js";
import { lightElements, lightMarks } from "#charts/scripts/lighting.js";
import { componentName } from "#static/core/format.js";
import { gettext, npgettext } from "#static/core/language.js";

defineFigure("group_pca", (figure) => {
  const { dataset, datasets, element, params, store } = figure;
  figure.on(["lit"], lightElements(element, store));
  for (const chart of Object.values(figure.charts)) lightMarks({ chart, store });

  /** @param {Py.group_pca.Band} band the last one's name is worded again, since the CSV needs it in English */
  function nameOf({ feature, name, order }) {
    const others = dataset.names.length - order;
    return feature < 0 ? npgettext("the other features or components", "{count} more", "{count} more", others) : name;
  }

  figure.tables = () =>
    [datasets.bands0, datasets.bands1].map((bands, side) =>
      dataTable(params.sideNames[side], bands, [
        [gettext("Component"), ({ pc }) => componentName(pc - 1)],
        [gettext("Share of the variance (%)"), ({ share }) => 100 * share],
        [gettext("Feature"), nameOf],
        [gettext("Contribution (%)"), ({ contribution }) => 100 * contribution],
      ]),
    );
});
