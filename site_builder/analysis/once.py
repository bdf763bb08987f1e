"""Results that only some pages need are computed on first use, and live as long as their Analysis."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from site_builder.analysis.analysis import Analysis

T = TypeVar("T")


def once_per_analysis(compute: Callable[[Analysis], T]) -> Callable[[Analysis], T]:
    return wraps(compute)(lambda analysis: analysis.remembered(compute))
