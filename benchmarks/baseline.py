"""What a user would write without this project: scikit-learn for each subset, inlined in one offline Altair page.

`python baseline.py TABLE LABEL OUT.html`. It has one scaling, three charts and no text. In the page, `window.view` is
the drawn view, whose signal `subset` is the bit mask of the features.
"""

import sys
from pathlib import Path

import altair as alt
import numpy as np
import pandas as pd
from sklearn.decomposition import PCA

table, label, output = sys.argv[1:]
measurements = pd.read_csv(table)
groups = measurements.pop(label)
bits = 1 << np.arange(measurements.shape[1])

points, totals, weights = [], [], []
for mask in range(1, bits.sum() + 1):
    columns = measurements.loc[:, (mask & bits) > 0]
    fit = PCA()
    plane = np.pad(fit.fit_transform(columns), ((0, 0), (0, 1)))[:, :2].round(4)
    points.append(pd.DataFrame(plane, columns=["x", "y"]).assign(group=groups, key=mask))
    totals += [(mask, pc, share) for pc, share in enumerate(fit.explained_variance_ratio_.cumsum().round(4), 1)]
    for pc, vector in enumerate(fit.components_[:2].round(4), 1):
        weights += [(mask, pc, *pair) for pair in zip(columns, vector, strict=True)]

subset = alt.param("subset", value=int(bits.sum()), bind=alt.binding_range(min=1, max=int(bits.sum()), step=1))
frames = (
    pd.concat(points),
    pd.DataFrame(totals, columns=["key", "pc", "share"]),
    pd.DataFrame(weights, columns=["key", "pc", "name", "weight"]),
)
scatter, line, bars = (alt.Chart(frame).transform_filter(alt.datum.key == subset) for frame in frames)
charts = (
    scatter.mark_point().encode(x="x:Q", y="y:Q", color="group:N")
    | line.mark_line(point=True).encode(x="pc:O", y="share:Q")
    | bars.mark_bar().encode(x="pc:O", y="weight:Q", xOffset="name:N", color="name:N")
)
with alt.data_transformers.disable_max_rows():
    html = charts.resolve_scale(color="independent").add_params(subset).to_html(inline=True)
Path(output).write_text(html.replace("embedOpt)", "embedOpt).then((done) => (window.view = done.view))"), "utf-8")
