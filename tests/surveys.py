"""A survey whose structure is known."""

import numpy as np
import pandas as pd


def survey(traits="abc", items=4, rows=400, name="{trait}{item}"):
    """Equal, unrelated traits, answered from 1 to 5. Each one's first item is strongest, and its last reversed."""
    random, columns = np.random.default_rng(4), {}
    # Exactly uncorrelated, so that the unrotated components are nearly tied.
    levels = np.linalg.qr(random.normal(size=(rows, len(traits)))).Q.T * np.sqrt(rows)
    for trait, level in zip(traits, levels, strict=True):
        for item in range(1, items + 1):
            answer = (-level if item == items else level) + random.normal(size=rows) * (0.3 if item == 1 else 0.8)
            columns[name.format(trait=trait, item=item)] = (3 + answer).round().clip(1, 5).astype(int)
    return pd.DataFrame(columns)
