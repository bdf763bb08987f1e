"""A chart's Vega-Lite spec, and the Vega that the page runs. Neither holds data, so both are cached."""

import json
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.metadata import version
from typing import Any

import msgspec

from site_builder.charts.contracts import Contract
from site_builder.charts.theme import light_colors
from site_builder.files import cached, digest
from site_builder.locales import active_catalog
from site_builder.resources import PACKAGE

Spec = dict[str, Any]  # in Vega-Lite's or Vega's own schema


class ChartSpecs(Contract):
    lite: Spec  # the chart as it stands on its own
    vega: Spec  # as the page draws it


def chart_specs(module: str, function: str) -> ChartSpecs:
    """The chart that a module's function draws, in the active language.

    The module, and so Altair, is imported only if the cache lacks it.
    """
    return _chart_specs(_cache_name(module, function, "json"), module, function)


@cache
def _chart_specs(name: str, module: str, function: str) -> ChartSpecs:
    return msgspec.json.decode(cached(name, lambda: json.dumps(_compile(_draw(module, function)))), type=ChartSpecs)


def lite_spec(module: str, function: str) -> Spec:
    """The Vega-Lite alone, which is quicker to make, of a chart that the page does not run."""
    spec: Spec = json.loads(
        cached(_cache_name(module, function, "vl.json"), lambda: json.dumps(_draw(module, function)))
    )
    del spec["usermeta"]
    return spec


def with_data(lite: Spec, datasets: Mapping[str, object], values: Mapping[str, object]) -> Spec:
    """The spec with these data sets, and with these values for those of its parameters that they name."""
    params = [p | {"value": values[p["name"]]} if p["name"] in values else p for p in lite["params"]]
    return lite | {"datasets": datasets, "params": params}


@cache
def _fingerprint() -> str:
    """Changes with anything that a chart can depend on: any module of the package, the colors, or a compiler."""
    code = b"".join(bytes(path.relative_to(PACKAGE)) + path.read_bytes() for path in sorted(PACKAGE.rglob("*.py")))
    return digest(code + repr((version("altair"), version("vl-convert-python"), light_colors())).encode())


def _cache_name(module: str, function: str, ending: str) -> str:
    return f"charts-{_fingerprint()}-{active_catalog().fingerprint}/{module.partition('.')[2]}.{function}.{ending}"


def _draw(module: str, function: str) -> Spec:
    from altair.utils.schemapi import debug_mode

    # The tests validate every spec, which is most of Altair's time.
    with debug_mode(False):
        spec: Spec = getattr(import_module(module), function)()
    return spec


def _compile(lite: Spec) -> dict[str, Spec]:
    from vl_convert import get_vega_version, vegalite_to_vega

    placement = lite.pop("usermeta")
    vega: Spec = vegalite_to_vega(lite)
    for unneeded in ("$schema", "legends", "background"):
        vega.pop(unneeded, None)
    marks = {mark.get("name"): mark for mark in vega["marks"]}
    # Scripts find a layer's marks by this name. If Vega-Lite ever gives another, the build stops, and not the page.
    named = {layer["name"]: marks[f"{layer['name']}_marks"] for layer in lite.get("layer", ()) if "name" in layer}
    for layer, key in placement["keys"].items():
        named[layer]["key"] = key
    padding = dict(zip(("top", "right", "bottom", "left"), placement["margin"], strict=True))
    usermeta = {key: placement[key] for key in ("renderer", "label")}
    usermeta["vegaVersion"] = get_vega_version()  # that of the page's runtime
    vega |= {"autosize": "none", "padding": padding, "usermeta": usermeta}
    return {"lite": lite, "vega": vega}
