"""Tables of unusual shape get an explainer whose every slide draws, for the first and the smallest selection."""

import re

import numpy as np
import pandas as pd
import pytest

from tests.making import each_view, random_frame, write_table


def curves():
    positions = np.arange(400, 700, 3)
    heights = np.random.default_rng(0).uniform(1, 2, (25, 3))
    return pd.DataFrame(heights @ np.exp(-(((positions - [[450], [550], [620]]) / 30) ** 2)), columns=positions)


TABLES = {
    "one feature": (lambda: random_frame(features=1),),
    "two features, no label": (lambda: random_frame(features=2, groups=0),),
    "three rows": (lambda: random_frame(rows=3, groups=0),),
    "a copied column": (lambda: random_frame(features=2).assign(twice=lambda frame: frame["trait 1"] * 2),),
    "a one-row group": (lambda: random_frame().assign(kind=["odd"] + ["a", "b"] * 29 + ["a"]), "--label", "kind"),
    "30 groups": (lambda: random_frame(rows=240, groups=30),),
    "tiny and huge units": (lambda: random_frame(features=3, groups=0) * [1e-9, 1, 1e12], "--scaling", "center"),
    "more columns than rows": (lambda: random_frame(rows=12, features=40),),
    "curves": (curves,),
    "a sample": (lambda: random_frame(rows=6000, features=4, groups=2), "--compare", "kind 1", "kind 2"),
    "no rows": (random_frame, "--no-rows"),
    "a correlation matrix": (lambda: random_frame(groups=0).corr().round(2),),
}


@pytest.mark.parametrize("name", TABLES)
def test_every_slide_draws(tmp_path, built, visit, name):
    make, *flags = TABLES[name]
    page = visit(built(write_table(tmp_path / "table.csv", make()), *flags))
    for smallest in (False, True):
        if smallest:
            first = page.evaluate("explainer.current().features")[:1] if name != "curves" else ["400 to 472"]
            page.evaluate("(features) => explainer.select({ features })", first)
        for slide in each_view(page):
            assert not re.search(r"NaN|undefined|Infinity|\bnull\b|\bnan\b", page.locator("main").inner_text()), slide
