"""The same input builds the same bytes."""

import os
import shutil
import subprocess
import sys

from site_builder.resources import CONTENT, ROOT

SCRIPT = """
from site_builder.cli import main
builds = [("site", "site"), ("page.html", "html"), ("package.zip", "scorm"), ("handout.html", "handout")]
for name, kind in builds:
    assert main(["build", "lesson", "-o", f"out/{name}", "--format", kind]) == 0
assert main(["new", "out/new", "--data", "lesson/iris.csv", "--compare", "setosa", "virginica"]) == 0
assert main(["build", "out/new", "-o", "out/generated.html"]) == 0
"""


def test_every_format_is_the_same_in_another_process_folder_and_time_zone(tmp_path):
    outputs = []
    for name, seed, zone in (("here", "1", "UTC"), ("some/where else", "2", "Asia/Tokyo")):
        folder = tmp_path / name
        shutil.copytree(CONTENT / "iris", folder / "lesson", copy_function=shutil.copyfile)
        setting = {"PYTHONPATH": str(ROOT), "PYTHONHASHSEED": seed, "TZ": zone}
        # The second run starts with an empty cache.
        setting |= {"PCA_EXPLAINER_CACHE": str(folder / "cache")} if outputs else {}
        subprocess.run([sys.executable, "-c", SCRIPT], cwd=folder, env=os.environ | setting, check=True)
        files = [path for path in (folder / "out").rglob("*") if path.is_file()]
        outputs.append({str(path.relative_to(folder)): path.read_bytes() for path in files})
    first, second = outputs
    assert len(first) > 10
    assert [name for name in first | second if first.get(name) != second.get(name)] == []
