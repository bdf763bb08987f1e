"""A message and a list, each worded in the active language when it is printed."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real

from site_builder.locales.catalog import SLOT, active_catalog, in_language
from site_builder.locales.numbers import format_number


def slot_text(value: object) -> str:
    return format_number(value) if isinstance(value, Real) else str(value)


def fill(pattern: str, slots: Mapping[str, object]) -> str:
    """Unlike `str.format`, this gives a translation no way to reach into a value, and a stray brace is only text."""
    return SLOT.sub(lambda slot: slot_text(slots[slot[1]]), pattern)


@dataclass(frozen=True)
class Message:
    context: str | None
    singular: str
    plural: str | None
    count: int  # picks the plural form
    slots: tuple[tuple[str, object], ...]

    @property
    def pattern(self) -> str:
        """In the active language, with its slots unfilled."""
        return active_catalog().pattern(self.context, self.singular, self.plural, self.count)

    def __str__(self) -> str:
        return fill(self.pattern, dict(self.slots))

    @property
    def english(self) -> str:
        with in_language(None):
            return str(self)
