"""The one error that users see, and the wording that its messages share."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """A fault in what the user gave. The message names the file, the place, the cause and the fix."""


def suggest(name: str, valid: Iterable[str]) -> str:
    """A sentence that offers the valid name nearest to a mistyped one."""
    by_folded = {choice.casefold(): choice for choice in valid}
    nearest = get_close_matches(name.casefold(), by_folded, n=1, cutoff=0)
    return f'Did you mean "{by_folded[nearest[0]]}"?' if nearest else "There are none to choose from."
