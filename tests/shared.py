"""Real tables and other programs' results, which are kept beside the checkout. Tests on them skip without."""

import json
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


def shared(name):
    path = SHARED / name
    if not path.exists():
        pytest.skip(f"no {name} beside the checkout")
    return path


def reference(name):
    return json.loads(shared(f"reference/{name}").read_text(encoding="utf-8"))
