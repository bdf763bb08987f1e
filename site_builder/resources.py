"""Where the templates, static files and bundled lessons are."""

from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel holds them inside the package; a checkout, beside it.
ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
TEMPLATES = ROOT / "templates"
STATIC = ROOT / "static"
CONTENT = ROOT / "content"
