"""Questions written in plain Markdown: a task list is multiple choice, and an [!ANSWER] quote is hidden at first."""

import re
import textwrap
from collections.abc import Callable
from html import escape

from site_builder.errors import InputError
from site_builder.locales import gettext

CHOICE = r"[-*+] \[(?P<mark>[ xX]|\ue000\d+\ue001)\] +(?P<answer>[^\n]+)\n(?P<feedback>(?:\n*[ \t]+[^\n]+\n)*)\n*"
QUESTION = re.compile(rf"^(?P<prompt>(?:(?![-*+] \[)[^\n]+\n)*)\n*(?P<choices>(?:{CHOICE})+)", re.M)
REVEAL = re.compile(r"^> ?\[!ANSWER\][ \t]*(?P<button>[^\n]*)\n(?P<answer>(?:>[^\n]*\n)*)", re.M | re.I)


def render_exercises(
    text: str, to_html: Callable[[str], str], keep: Callable[[str], str], rightness: Callable[[str], str]
) -> str:
    """`keep` hides finished HTML from Markdown. `rightness` gives the attributes for a choice's mark."""

    def reveal(match: re.Match[str]) -> str:
        answer = to_html(re.sub(r"^> ?", "", match["answer"], flags=re.M))
        button = _inline(to_html(match["button"])) if match["button"] else escape(gettext("Show the answer"))
        usual = "" if match["button"] else " data-usual"  # a handout prints only a prompt that the author wrote
        return keep(f'<details class="reveal"><summary{usual}>{button}</summary>{answer}</details>')

    def question(match: re.Match[str]) -> str:
        choices = list(re.finditer(CHOICE, match["choices"]))
        if not match["prompt"].strip() or all(choice["mark"] == " " for choice in choices):
            raise InputError("a list of choices needs a question above it, and a right answer marked [x].")
        # The style sheet shows one of these, since which choice is right can follow the selection.
        # Translators: The reader's answer is correct.
        right, wrong = gettext("Right."), gettext("Not quite.")
        verdicts = f'data-if-right="{escape(right)}" data-if-wrong="{escape(wrong)}"'
        items = "".join(
            f'<li {rightness(choice["mark"])}><button type="button">{_inline(to_html(choice["answer"]))}</button>'
            f'<div class="feedback" {verdicts}>{to_html(textwrap.dedent(choice["feedback"]))}</div></li>'
            for choice in choices
        )
        prompt = _inline(to_html(match["prompt"]))
        return keep(
            f'<fieldset class="question"><legend>{prompt}</legend><ul aria-live="polite">{items}</ul></fieldset>'
        )

    return QUESTION.sub(question, REVEAL.sub(reveal, text + "\n"))


def _inline(html: str) -> str:
    return html.removeprefix("<p>").removesuffix("</p>")
