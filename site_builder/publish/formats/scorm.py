"""A SCORM 1.2 package: the lesson's site, a script that reports to the course system, and a manifest."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from site_builder.files import digest
from site_builder.publish.formats.site import lesson_site
from site_builder.publish.html import templates
from site_builder.publish.page import Page
from site_builder.publish.writing import SIGNATURE
from site_builder.resources import STATIC

UNIX = 3
READABLE_FILE = 0o100644 << 16


def scorm_zip(page: Page) -> bytes:
    """The package, whose bytes are the same for the same lesson."""
    files = lesson_site(page, [STATIC / "page" / "scorm.js"])
    del files[".nojekyll"]
    # Named after the title alone, so that a corrected package keeps its students' records.
    title = page.lesson.title
    manifest = templates().get_template("imsmanifest.xml").render(title=title, key=digest(title.encode()), files=files)
    buffer = BytesIO()
    with ZipFile(buffer, "w") as package:
        package.comment = SIGNATURE
        for name, content in {"imsmanifest.xml": manifest.encode(), **files}.items():
            entry = ZipInfo(name)  # dated 1980, whenever it is built
            entry.create_system, entry.external_attr = UNIX, READABLE_FILE
            package.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()
