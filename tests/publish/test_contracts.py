"""What the build sends is what it declares, and the scripts are checked against those declarations."""

import re
import shutil
import subprocess

import msgspec
import pytest

from site_builder.building import make_page, read_source
from site_builder.charts.contracts import fields_of
from site_builder.charts.datasets import SharedDatasets, SharedParams
from site_builder.charts.figure import SECTIONS
from site_builder.figures import NAMES, figure_specs
from site_builder.publish.contracts import Shard, TablePack
from site_builder.publish.packs import table_packs, view_pack
from site_builder.resources import CONTENT, ROOT
from tests.making import lesson_page, random_frame, write_lesson
from tools.declarations import declarations


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    slides = '## A {figure="about rebuild raw_variance | checks links rows leaders"}'
    wide = write_lesson(tmp_path_factory.mktemp("wide"), slides, "image = [28, 25]", random_frame(150, 700))
    rotated = write_lesson(
        tmp_path_factory.mktemp("rotated"), '## A {figure="pattern rotation adequacy | resamples intervals"}'
    )
    return [*map(make_page, read_source(CONTENT, {})), lesson_page(wide), lesson_page(rotated)]


def test_every_figure_sends_the_sections_that_it_declares_and_nothing_else(pages):
    views = [view for page in pages for view in page.views]
    assert {view.name for view in views} == set(NAMES)
    for view in views:
        fields = [(each.name, each.type) for each in msgspec.structs.fields(view.figure.content_type)]
        declared = msgspec.defstruct(
            "Pack", [each for each in fields if each[0] in SECTIONS], forbid_unknown_fields=True
        )
        pack = msgspec.json.decode(view_pack(view), type=declared)
        assert [type(getattr(pack, name)) for name in SECTIONS] == [
            type(getattr(view.content, name)) for name in SECTIONS
        ]


def test_every_table_sends_what_it_declares(pages):
    for page in pages:
        for name, analysis in page.analyses.items():
            table, *shards = (text for _, text in table_packs(name, analysis, page.renderers[name].live))
            assert msgspec.json.decode(table, type=TablePack).dataset.features == list(analysis.dataset.features)
            assert sum(len(msgspec.json.decode(shard, type=Shard).ranks) for shard in shards) == len(
                analysis.selections
            )


def test_a_chart_reads_only_data_sets_that_exist_and_no_figure_hides_a_shared_name(pages):
    for view in (view for page in pages for view in page.views):
        own, shared = set(fields_of(view.content.datasets)), set(SharedDatasets.__struct_fields__)
        assert not own & shared
        assert not fields_of(view.content.params).keys() & fields_of(SharedParams()).keys()
        for chart in view.charts:
            data = figure_specs(view.name, chart).vega["data"]
            assert {each["name"] for each in data if "source" not in each and "values" not in each} <= own | shared


def test_a_field_renamed_in_python_fails_the_type_check_of_its_script(tmp_path):
    for name in ("static", "site_builder", "types"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("*.py*"))
    for name in ("package.json", "tsconfig.json"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "types/contracts.d.ts").write_text(declarations().replace("tooMany:", "tooManyRows:"), encoding="utf-8")
    tsc = ["node", ROOT / "node_modules/typescript/bin/tsc", "--pretty", "false"]
    found = subprocess.run(tsc, cwd=tmp_path, capture_output=True, text=True).stdout
    assert re.findall(r"(\w+/\w+\.js).*error.*?'(\w+)'", found) == [("outliers/script.js", "tooMany")]


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text(encoding="utf-8")
