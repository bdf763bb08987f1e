from pathlib import Path

import pytest

from site_builder.resources import CONTENT


@pytest.fixture(scope="session")
def course(built):
    """course("iris") is that lesson's page."""
    return lambda name: built(CONTENT).parent / name / "index.html"


@pytest.fixture(scope="session")
def measures():
    return Path(__file__).with_name("measures.js").read_text(encoding="utf-8")
