"""A value is a function of the Analysis. It returns a Live, or plain text or a number if it never changes."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn, TypeVar

from site_builder.analysis import Analysis
from site_builder.errors import InputError
from site_builder.text.live import Live, Sentence

F = TypeVar("F", bound=Callable[..., Any])
# The renderer marks its own tokens with these characters, so a table's text must not bring any.
NO_TOKENS = dict.fromkeys((0xE000, 0xE001, 0xE002), "\ufffd")
VALUES: dict[str, Callable[..., Any]] = {}


def value(function: F) -> F:
    """Offer a function to slides. Its docstring is its line in the manual."""
    VALUES[function.__name__] = function
    return function


def usage(name: str) -> str:
    """A value's name and arguments, as the manual and error messages give them."""
    parameters = list(inspect.signature(VALUES[name]).parameters.values())[1:]
    return f"{name}({', '.join(str(p.replace(annotation=p.empty)) for p in parameters)})"


def component_index(analysis: Analysis, component: object) -> int:
    """A component as a slide counts it, from 1, as an index."""
    most = analysis.selections.stored
    if not isinstance(component, int) or not 1 <= component <= most:
        raise InputError(f"there is no component {component!r}. Use a number from 1 to {most}.")
    return component - 1


@dataclass(frozen=True)
class Value:
    """A value as a slide calls it. Jinja's sandbox hides names that start with an underscore."""

    _name: str
    _analysis: Analysis

    def __call__(self, *given: Any, features: Any = None, scaling: Any = None, **named: Any) -> Any:
        """`features` and `scaling` pin a value to one subset or one scaling, whatever the reader selects."""
        analysis, function = self._analysis, VALUES[self._name]
        try:
            inspect.signature(function).bind(analysis, *given, **named)
        except TypeError:
            raise InputError(f"{self._name} does not take these arguments. Write {usage(self._name)}.") from None
        result = analysis.remembered(function, *given, **named)
        if isinstance(result, str):
            return result.translate(NO_TOKENS)
        if isinstance(result, Sentence) and (features is not None or scaling is not None):
            raise InputError(f"{self._name} follows the map. Put features and scaling in the slide's heading instead.")
        if not isinstance(result, Live) or (features is None and scaling is None):
            return result
        subset = None if features is None else analysis.subset(features)
        return result.following(analysis.selections.pinned(subset, scaling))

    def __bool__(self) -> NoReturn:
        raise InputError(f"in a condition, {self._name} needs its parentheses. Write {usage(self._name)}.")

    __str__ = __bool__
