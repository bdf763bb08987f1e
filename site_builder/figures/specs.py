"""A chart's Vega-Lite spec, and the Vega that the page runs. Neither holds data, so both are cached."""

import json
from functools import cache
from importlib.metadata import version
from typing import Any

from site_builder.figures import find_figure
from site_builder.figures.figure import Spec
from site_builder.figures.theme import alt, light_colors
from site_builder.files import cached, digest
from site_builder.resources import PACKAGE


@cache
def _fingerprint() -> str:
    code = b"".join(path.read_bytes() for path in sorted(PACKAGE.rglob("*.py")))
    return digest(code + repr((version("altair"), version("vl-convert-python"), light_colors())).encode())


@cache
def chart_specs(figure: str, chart: str) -> dict[str, Spec]:
    """{"lite": the chart as it stands on its own, "vega": as the page draws it}"""
    text = cached(f"charts-{_fingerprint()}/{figure}-{chart}.json", lambda: json.dumps(_compile(figure, chart)))
    specs: dict[str, Spec] = json.loads(text)
    return specs


def _compile(figure: str, chart: str) -> dict[str, Spec]:
    from vl_convert import vegalite_to_vega

    # The tests validate every spec, which is most of Altair's time.
    with alt.utils.schemapi.debug_mode(False):
        lite = find_figure(figure).charts[chart]()
    placement = lite.pop("usermeta")
    vega: dict[str, Any] = vegalite_to_vega(lite)
    for unneeded in ("$schema", "legends", "background"):
        vega.pop(unneeded, None)
    for mark in vega["marks"]:
        if key := placement["keys"].get(mark.get("name", "").removesuffix("_marks")):
            mark["key"] = key
    padding = dict(zip(("top", "right", "bottom", "left"), placement["margin"], strict=True))
    vega |= {"autosize": "none", "padding": padding, "usermeta": {"renderer": placement["renderer"]}}
    return {"lite": lite, "vega": vega}
