"""Questions written in plain Markdown: a task list is multiple choice, and an [!ANSWER] quote is hidden at first."""

import re
import textwrap
from collections.abc import Callable

from site_builder.errors import InputError

CHOICE = r"[-*+] \[(?P<mark>[ xX]|\ue000\d+\ue001)\] +(?P<answer>[^\n]+)\n(?P<feedback>(?:\n*[ \t]+[^\n]+\n)*)\n*"
QUESTION = re.compile(rf"^(?P<prompt>(?:(?![-*+] \[)[^\n]+\n)*)\n*(?P<choices>(?:{CHOICE})+)", re.M)
REVEAL = re.compile(r"^> ?\[!ANSWER\][ \t]*(?P<button>[^\n]*)\n(?P<answer>(?:>[^\n]*\n)*)", re.M | re.I)
REVEAL_PROMPT = "Show the answer"


def render_exercises(
    text: str, to_html: Callable[[str], str], keep: Callable[[str], str], rightness: Callable[[str], str]
) -> str:
    """`keep` hides finished HTML from Markdown. `rightness` gives the attributes for a choice's mark."""

    def reveal(match: re.Match[str]) -> str:
        answer = to_html(re.sub(r"^> ?", "", match["answer"], flags=re.M))
        button = _inline(to_html(match["button"] or REVEAL_PROMPT))
        usual = "" if match["button"] else " data-usual"  # a handout prints only a prompt that the author wrote
        return keep(f'<details class="reveal"><summary{usual}>{button}</summary>{answer}</details>')

    def question(match: re.Match[str]) -> str:
        choices = list(re.finditer(CHOICE, match["choices"]))
        if not match["prompt"].strip() or all(choice["mark"] == " " for choice in choices):
            raise InputError("a list of choices needs a question above it, and a right answer marked [x].")
        items = "".join(
            f'<li {rightness(choice["mark"])}><button type="button">{_inline(to_html(choice["answer"]))}</button>'
            f'<div class="feedback">{to_html(textwrap.dedent(choice["feedback"]))}</div></li>'
            for choice in choices
        )
        prompt = _inline(to_html(match["prompt"]))
        return keep(
            f'<fieldset class="question"><legend>{prompt}</legend><ul aria-live="polite">{items}</ul></fieldset>'
        )

    return QUESTION.sub(question, REVEAL.sub(reveal, text + "\n"))


def _inline(html: str) -> str:
    return html.removeprefix("<p>").removesuffix("</p>")
