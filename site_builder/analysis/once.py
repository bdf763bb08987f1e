"""Results that only some pages need are computed on first use, and live as long as their Analysis."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from site_builder.analysis.analysis import Analysis

T = TypeVar("T")


def once_per_analysis(compute: Callable[[Analysis], T]) -> Callable[[Analysis], T]:
    """The result must not refer to the Analysis, or neither is ever freed."""
    results: WeakKeyDictionary[Analysis, T] = WeakKeyDictionary()

    @wraps(compute)
    def remembered(analysis: Analysis) -> T:
        if analysis not in results:
            results[analysis] = compute(analysis)
        return results[analysis]

    return remembered
