"""The joiner makes a script that works, or stops the build."""

import pytest

from site_builder.figures import NAMES
from site_builder.publish.joining import JoinError, join_modules
from site_builder.publish.scripts import page_script


def join(folder, main, **others):
    for name, code in {"main": main, **others}.items():
        (folder / f"{name}.js").write_text(code, encoding="utf-8")
    return join_modules([folder / "main.js"])


def test_aliases_and_exports_of_one_name_work_in_a_browser(tmp_path, browser):
    script = join(
        tmp_path,
        'import {\n  size as a,\n} from "./a.js";\nimport { size } from "./b.js";\n'
        "/** @type {any} */ (window).found = [a, size()];\n/** A comment that ends a line. */\n",
        a='// Its own.\nconst hidden = "// kept";\nexport const size = hidden;\n',
        b="const hidden = 2;\nexport function size() {\n  return hidden;\n}",
    )
    with browser.new_page() as page:
        page.add_script_tag(content=script)
        assert page.evaluate("window.found") == ["// kept", 2]


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ('import a from "./a.js";', "cannot be joined"),
        ('import * as a from "./a.js";', "cannot be joined"),
        ("import { a } from './a.js';", "cannot be joined"),
        ('const later = () => import("./a.js");', "cannot be joined"),
        ("const here = import.meta.url;", "cannot be joined"),
        ("export default 1;", "cannot be joined"),
        ("const b = 1;\nexport { b };", "cannot be joined"),
        ('export * from "./a.js";', "cannot be joined"),
        ("export let b = 1;", "cannot be joined"),
        ("export const { b } = window;", "cannot be joined"),
        ('import { "a" as b } from "./a.js";', "not a name"),
        ('import { b } from "./a.js";', "a.js does not export b"),
        ('import { a } from "./a.js";\nconst a = 2;', "a is declared twice"),
        ("export const b = 1;\nexport function b() {}", "b is declared twice"),
        ('import "./gone.js";', 'no module "./gone.js"'),
        ('import "vega";', 'no module "vega"'),
        ('import "./loop.js";', "imports itself"),
        ("if (window.later) {\n  await window.later;\n}", "cannot await"),
        ("const text = `one\n  // two`;", "must end on its own line"),
    ],
)
def test_what_cannot_be_joined_is_refused_with_its_file(tmp_path, code, complaint):
    with pytest.raises(JoinError, match=f"main.js: .*{complaint}"):
        join(tmp_path, code, a="export const a = 1;", loop='import "./main.js";')


def test_every_figures_script_joins_into_one_that_parses(browser):
    with browser.new_page() as page:
        assert page.evaluate("(script) => typeof new Function(script)", page_script(NAMES)) == "function"
