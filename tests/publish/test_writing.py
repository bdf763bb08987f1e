import errno
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from site_builder.cli import main
from site_builder.errors import InputError
from site_builder.publish.writing import MANIFEST, write_site
from site_builder.resources import ROOT
from tests.making import write_lesson, write_table


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def version(name):
    return {f"assets/{name}.js": name.encode() * 100, "index.html": f"assets/{name}.js".encode()}


def is_whole(site):
    asset = (site / "index.html").read_text()
    return (site / asset).read_bytes() == Path(asset).stem.encode() * 100


def test_a_rebuild_deletes_its_own_stale_files_and_no_others(tmp_path):
    write_site(tmp_path, version("old"))
    (tmp_path / "CNAME").write_text("example.org")
    (tmp_path / "assets" / "notes.pdf").write_text("mine")
    write_site(tmp_path, version("new"))
    assert set(contents(tmp_path)) == {MANIFEST, "CNAME", "assets/notes.pdf", "assets/new.js", "index.html"}


def test_a_users_file_is_never_replaced(tmp_path):
    write_site(tmp_path, version("old"))
    (tmp_path / "extra.html").write_text("mine")
    with pytest.raises(InputError, match="did not write"):
        write_site(tmp_path, {"extra.html": b"theirs"})
    assert (tmp_path / "extra.html").read_text() == "mine"


def test_a_manifest_cannot_reach_outside_the_site(tmp_path):
    site = tmp_path / "site"
    write_site(site, version("old"))
    (tmp_path / "thesis.txt").write_text("mine")
    (site / MANIFEST).write_text('{"files": ["../thesis.txt", "index.html"]}')
    write_site(site, version("new"))
    assert (tmp_path / "thesis.txt").exists()


@pytest.mark.parametrize("writes", range(3))
def test_a_full_disk_leaves_the_last_site(tmp_path, monkeypatch, writes):
    write_site(tmp_path, version("old"))
    allowed, write = iter(range(writes)), Path.write_bytes

    def filling(path, content):
        if next(allowed, None) is None:
            write(path, content[:3])
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, content)

    monkeypatch.setattr(Path, "write_bytes", filling)
    with pytest.raises(InputError, match="No space left"):
        write_site(tmp_path, version("new"))
    assert set(contents(tmp_path)) == {MANIFEST, "assets/old.js", "index.html"}
    assert is_whole(tmp_path)


KILLED = """
import os, sys
from pathlib import Path
from site_builder.publish.writing import write_site
steps = iter(range(int(sys.argv[2])))
sys.addaudithook(lambda event, _: event in ("os.rename", "os.remove") and next(steps, None) is None and os._exit(9))
write_site(Path(sys.argv[1]), {"assets/new.js": b"new" * 100, "index.html": b"assets/new.js"})
"""


@pytest.mark.parametrize("steps", range(5))
def test_a_killed_build_leaves_a_whole_site_and_the_next_tidies_up(tmp_path, steps):
    write_site(tmp_path, version("old"))
    assert subprocess.run([sys.executable, "-c", KILLED, tmp_path, str(steps)], cwd=ROOT).returncode == 9
    assert is_whole(tmp_path)
    write_site(tmp_path, version("next"))
    assert set(contents(tmp_path)) == {MANIFEST, "assets/next.js", "index.html"}


def test_builds_at_once_leave_one_whole_site(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: write_site(tmp_path, version(f"v{number}")), range(12)))
    assert is_whole(tmp_path)
    assert len(contents(tmp_path)) == 3


@pytest.mark.parametrize("output", [".", "lesson", "papers", "papers/essay.html", "lesson/table.csv"])
def test_an_output_that_is_not_ours_is_refused(tmp_path, capsys, output):
    lesson = write_lesson(tmp_path / "lesson", "## A")
    (tmp_path / "papers").mkdir()
    (tmp_path / "papers" / "essay.html").write_text("<p>Mine</p>")
    before = contents(tmp_path)
    assert main(["build", str(lesson), "-o", str(tmp_path / output)]) == 1
    assert "-o" in capsys.readouterr().err
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("text", "message"), [(None, "no such file"), ("a,b\nx,y\nz,w\nu,v\n", "numer|number"), ("a,b\n1,2\n3,5\n", "3")]
)
def test_bad_input_leaves_earlier_output_whole(tmp_path, capsys, text, message):
    site = tmp_path / "site"
    assert main(["build", str(write_table(tmp_path / "good.csv")), "-o", str(site)]) == 0
    before = contents(site)
    if text:
        (tmp_path / "bad.csv").write_text(text)
    assert main(["build", str(tmp_path / "bad.csv"), "-o", str(site)]) == 1
    error = capsys.readouterr().err
    assert "bad.csv" in error
    assert any(word in error for word in message.split("|"))
    assert contents(site) == before
