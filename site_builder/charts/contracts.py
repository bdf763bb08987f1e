"""The data that the build hands to a chart."""

from typing import Any

import numpy as np
from msgspec import Struct

Records = list[dict[str, Any]]


def records(**columns: Any) -> Records:
    """Columns of equal length as the rows of a data set."""
    lists = [column.tolist() if isinstance(column, np.ndarray) else column for column in columns.values()]
    return [dict(zip(columns, row, strict=True)) for row in zip(*lists, strict=True)]


class Contract(Struct, rename="camel", forbid_unknown_fields=True):
    """A structure that the browser receives."""
