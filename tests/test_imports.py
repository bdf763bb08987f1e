"""The common path stays light. `make lint` checks the order of the layers."""

import subprocess
import sys

from site_builder.resources import ROOT


def test_a_warm_build_of_a_csv_loads_no_heavy_library(tmp_path):
    code = (
        "import sys; from site_builder.cli import main;"
        f"main(['build', 'content/iris/iris.csv', '-o', {str(tmp_path)!r}]);"
        "heavy = 'pandas', 'altair.vegalite', 'scipy.stats', 'vl_convert', 'babel';"
        "print([name for name in heavy if name in sys.modules])"
    )
    outputs = [subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) for _ in range(2)]
    assert outputs[1].splitlines()[-1] == "[]"
