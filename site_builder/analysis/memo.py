"""Results that only some pages need are computed on first use, and live as long as their Analysis."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from site_builder.analysis.analysis import Analysis

T = TypeVar("T")


def memoized(compute: Callable[[Analysis], T]) -> Callable[[Analysis], T]:
    """Make a function of an Analysis run at most once for each."""
    return wraps(compute)(lambda analysis: analysis.remembered(compute))
