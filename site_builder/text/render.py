"""One slide's text to HTML. Math, code and values are set aside as tokens, so that no step rereads another's output."""

import re
import traceback
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from html import escape
from numbers import Integral
from typing import NoReturn

from jinja2 import StrictUndefined, TemplateSyntaxError
from jinja2.exceptions import SecurityError
from jinja2.sandbox import SandboxedEnvironment
from markdown import Markdown
from math_core import LatexError, LatexToMathML

from site_builder.analysis import Analysis
from site_builder.errors import InputError, suggest
from site_builder.lessons.slides import COMMENT, FENCE
from site_builder.locales import format_number, gettext
from site_builder.text.exercises import render_exercises
from site_builder.text.findings import Findings
from site_builder.text.live import Live, LiveText, Sentence
from site_builder.text.values import VALUES, Value

TOKEN = re.compile(r"<p>\ue002(\d+)\ue001</p>|[\ue000\ue002](\d+)\ue001")
# As in Pandoc, "$5 and $10" is not math: no space inside either dollar sign, and no digit after the second.
VERBATIM = re.compile(
    rf"(?P<code>{FENCE}|(?P<ticks>`+)[^`\n]+(?P=ticks))|(?P<comment>{COMMENT})|(?P<dollar>\\\$)"
    r"|(?P<jinja>\{\{.*?\}\}|\{%.*?%\})"
    r"|\$\$(?P<display>.+?)\$\$|\$(?P<inline>[^\s$](?:(?:(?!\n\n)[^$])*?[^\s$\\])?)\$(?!\d)",
    re.M | re.S,
)


class Unknown(StrictUndefined):
    def _fail_with_undefined_error(self, *_: object, **__: object) -> NoReturn:
        name = str(self._undefined_name)
        if self._undefined_exception is SecurityError:
            raise InputError(f'a slide may not use "{name}".')
        raise InputError(f'there is no value "{name}". {suggest(name, VALUES)}')

    __call__ = __getitem__ = __str__ = __bool__ = __iter__ = _fail_with_undefined_error


@cache
def _markdown() -> Markdown:
    return Markdown(extensions=["tables", "fenced_code", "sane_lists", "smarty"], output_format="html")


class Renderer:
    """Renders the text that belongs to one table, and collects its live values in `live`."""

    def __init__(self, analysis: Analysis) -> None:
        self.live, self._analysis = LiveText(), analysis
        self._kept: list[str | Live] = []
        self._jinja = SandboxedEnvironment(undefined=Unknown, finalize=self._print, keep_trailing_newline=True)
        self._jinja.globals |= {name: Value(name, analysis) for name in VALUES}
        self._jinja.globals |= {"when": partial(self._when, "yes"), "unless": partial(self._when, "no")}
        self._selection = analysis.opening.index

    def html(self, text: str, file: str, line: int, selection: int) -> str:
        """`text` starts on `line`. Its values are worded for `selection` until the page's script runs."""
        self._selection = selection
        code: dict[str, str] = {}
        source = VERBATIM.sub(lambda match: self._set_aside(match, code, file, line), text)
        try:
            filled = self._jinja.from_string(source).render() if "{" in source else source
            filled = render_exercises(filled, partial(self._to_html, code), self._keep_block, self._rightness)
            return self._restore(self._to_html(code, filled))
        except TemplateSyntaxError as error:
            raise InputError(f"{file}, line {line + error.lineno - 1}: {error.message}") from None
        except (InputError, SecurityError, TypeError, ArithmeticError) as error:
            lines = [
                at for frame, at in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == "<template>"
            ]
            raise InputError(f"{file}, line {line + (lines or [1])[-1] - 1}: {error}") from None

    def inline(self, text: str, file: str, line: int, selection: int) -> str:
        # The token keeps "1. Center" from becoming a list.
        return self.html(self._keep("") + text, file, line, selection).removeprefix("<p>").removesuffix("</p>")

    def printed(self, live: Live, selection: int) -> str:
        """One live value as HTML."""
        self._selection = selection
        return self._restore(self._keep(live))

    def _keep(self, html: str | Live, opening: str = "\ue000") -> str:
        self._kept.append(html)
        return f"{opening}{len(self._kept) - 1}\ue001"

    def _keep_block(self, html: str) -> str:
        return "\n\n" + self._keep(html, "\ue002") + "\n\n"

    def _set_aside(self, match: re.Match[str], code: dict[str, str], file: str, line: int) -> str:
        if match["jinja"]:
            return match[0]
        if tex := match["display"] or match["inline"]:
            place = f"{file}, line {line + match.string.count(chr(10), 0, match.start())}"
            token = self._keep(_mathml(tex, bool(match["display"]), place))
        else:
            token = self._keep("$" if match["dollar"] else "")
            if match["code"]:
                code[token] = match[0]
        # A Jinja comment holds the line ends, so that later mistakes are reported on their own lines.
        return ("" if match["comment"] else token) + "{#" + "\n" * match[0].count("\n") + "#}"

    def _print(self, result: object) -> str:
        if isinstance(result, Value):
            result = result()
        if isinstance(result, Live):
            return self._keep(result)
        if isinstance(result, Sentence):
            worded = Findings(self._analysis, self._analysis.selections[self._selection]).html(result)
            return self._keep(
                f'<span data-sentence="{result.name}" data-component="{result.component}">{worded}</span>'
            )
        if isinstance(result, str) and TOKEN.search(result):
            return result
        return self._keep(format_number(int(result)) if isinstance(result, Integral) else escape(str(result)))

    def _when(self, wanted: str, test: object, caller: Callable[[], str]) -> str:
        test = test() if isinstance(test, Value) else test
        if not isinstance(test, Live) or not test.condition:
            raise InputError("when and unless take a condition that follows the selection, such as has_component(2).")
        body, shown = caller(), test.at(self._selection) == wanted
        if test.constant:
            return body if shown else ""
        tag, keep = ("div", self._keep_block) if body.startswith("\n") else ("span", self._keep)
        opening = f'<{tag} data-when="{self.live.slot(test)}" data-is="{wanted}"{"" if shown else " hidden"}>'
        return keep(opening) + body + keep(f"</{tag}>")

    def _rightness(self, mark: str) -> str:
        if len(mark) == 1:
            return f'data-right="{"no" if mark == " " else "yes"}"'
        test = self._kept[int(mark[1:-1])]
        if not isinstance(test, Live) or not test.condition:
            raise InputError("a choice's brackets hold x, a space, or a condition such as {{ has_component(2) }}.")
        return f'data-right="{test.at(self._selection)}" data-right-when="{self.live.slot(test)}"'

    def _to_html(self, code: dict[str, str], text: str) -> str:
        return _markdown().reset().convert(TOKEN.sub(lambda match: code.get(match[0], match[0]), text))

    def _restore(self, html: str) -> str:
        def kept(match: re.Match[str]) -> str:
            item = self._kept[int(match[1] or match[2])]
            if not isinstance(item, Live):
                return self._restore(item) if match[1] else item
            if item.condition:
                item = replace(item, strings=(gettext("no"), gettext("yes")))
            wording = escape(item.at(self._selection))
            if item.constant:
                return wording
            if html.rfind("<", 0, match.start()) > html.rfind(">", 0, match.start()):
                raise InputError("a value that follows the selection cannot go in a link's address or an image's text.")
            return f'<span data-live="{self.live.slot(item)}">{wording}</span>'

        return TOKEN.sub(kept, html)


def _mathml(tex: str, display: bool, place: str) -> str:
    if any(name in VALUES for name in re.findall(r"\{\{\s*(\w+)\s*(?:\(|\}\})", tex)):
        raise InputError(f"{place}: a value cannot go inside math. Close the dollar signs before it.")
    try:
        return LatexToMathML().convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        raise InputError(f'{place}: the math "{tex}" cannot be read: {error} For a dollar sign, write \\$.') from None
