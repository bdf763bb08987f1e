"""Where a page's scripts, styles and images go: into files beside it, or into the page itself."""

import base64
import mimetypes
import re
from dataclasses import dataclass, field
from html import escape, unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markupsafe import Markup

from site_builder.files import digest
from site_builder.lessons import Lesson

HTML_ADDRESS = re.compile(r"""(<(img|a|video|audio|source)\b[^>]*?\s(?:src|href)=)(["'])(.*?)\3""")
CSS_ADDRESS = re.compile(r"""url\(\s*(["']?)(.*?)\1\s*\)""")


class InlineAssets:
    inline = True

    def address(self, name: str, content: bytes) -> str:
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        return f"data:{kind};base64,{base64.b64encode(content).decode()}"


@dataclass
class SiteAssets:
    """Named by their content, so that writing a new build never disturbs the one being read."""

    root: str = ""  # the way from the page to the top of the site
    files: dict[str, bytes] = field(default_factory=dict)
    inline = False

    def address(self, name: str, content: bytes) -> str:
        stem, suffix = (re.sub(r"[^A-Za-z0-9.]+", "-", part) for part in (Path(name).stem, Path(name).suffix))
        path = f"assets/{stem.strip('.')[:40]}-{digest(content)}{suffix}"
        self.files[path] = content
        return self.root + path


Assets = InlineAssets | SiteAssets


def _local(address: str) -> str | None:
    parts = urlsplit(address)
    return None if parts.scheme or parts.netloc or not parts.path else unquote(parts.path)


def link_files(html: str, lesson: Lesson, assets: Assets, place: str) -> Markup:
    """Publish the lesson's own files that a slide shows or links to."""

    def linked(match: re.Match[str]) -> str:
        name, is_link = _local(unescape(match[4])), match[2] == "a"
        # A link may also lead to another page of the course.
        if name is None or (is_link and name.startswith(("../", "/"))):
            return match[0]
        path = lesson.file(name, place)
        download = f' download="{escape(path.name)}"' if is_link else ""
        return f'{match[1]}"{assets.address(path.name, path.read_bytes())}"{download}'

    return Markup(HTML_ADDRESS.sub(linked, html))


def inline_css_files(css: str, lesson: Lesson, name: str) -> str:
    """The lesson's CSS joins the page's, away from its fonts and images, so it carries them along."""

    def embedded(match: re.Match[str]) -> str:
        if (local := _local(match[2])) is None:
            return match[0]
        path = lesson.file(str(Path(name).parent / local), name)
        return f'url("{InlineAssets().address(path.name, path.read_bytes())}")'

    return CSS_ADDRESS.sub(embedded, css)
