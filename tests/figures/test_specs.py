import altair as alt
import pytest

from site_builder.figures import NAMES, figure_specs, find_figure

CHARTS = [(name, chart) for name in NAMES for chart in find_figure(name).charts]


@pytest.mark.parametrize(("figure", "chart"), CHARTS)
def test_every_chart_is_valid_vega_lite(figure, chart):
    spec = figure_specs(figure, chart).lite
    assert "vega-lite" in spec["$schema"]
    (alt.LayerChart if "layer" in spec else alt.Chart).validate(spec)
