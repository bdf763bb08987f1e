"""Data flows one way, and the common path stays light."""

import ast
import subprocess
import sys

from site_builder.resources import PACKAGE, ROOT

BASE = ("errors", "resources", "files")
FLOW = ("pca", "tables", "options", "analysis", "lessons", "text", "charts", "figures", "publish")


def test_each_package_imports_only_earlier_ones():
    backward = []
    for index, package in enumerate(FLOW):
        for path in [*PACKAGE.glob(f"{package}/**/*.py"), *PACKAGE.glob(f"{package}.py")]:
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.ImportFrom) and node.module.startswith("site_builder"):
                    imported = [*node.module.split("."), node.names[0].name][1]
                    if imported not in (*BASE, *FLOW[: index + 1]):
                        backward.append(f"{path.relative_to(PACKAGE)} imports {imported}")
    assert not backward


def test_a_warm_build_of_a_csv_loads_no_heavy_library(tmp_path):
    code = (
        "import sys; from site_builder.cli import main;"
        f"main(['build', 'content/iris/iris.csv', '-o', {str(tmp_path)!r}]);"
        "print([name for name in ('pandas', 'altair.vegalite', 'scipy.stats', 'vl_convert') if name in sys.modules])"
    )
    outputs = [subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) for _ in range(2)]
    assert outputs[1].splitlines()[-1] == "[]"
