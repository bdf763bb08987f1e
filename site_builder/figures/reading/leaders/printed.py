import numpy as np

from site_builder.analysis.ties import by_size
from site_builder.charts.plane import Plane
from site_builder.charts.printing import PrintedForm
from site_builder.figures.reading.leaders import Content
from site_builder.locales import format_number, ngettext
from site_builder.text.wording import component_name


def lines(content: Content, plane: Plane) -> list[list[str]]:
    """The component's name and the place of zero; then each feature's name, number and bar, or the count left out.

    Places and lengths are shares of the bars' column. script.js ranks alike, and a browser test holds the two equal.
    """
    selection, asked, is_weight = plane.selection, content.params.component - 1, content.params.measure == "weights"
    component = asked if 0 <= asked < selection.available else plane.axes[0]
    values = selection.eigenvectors[component] if is_weight else selection.correlations(component)
    used = np.flatnonzero(selection.used)
    values = values[used] * (-1 if component in plane.flips else 1)
    order, count = np.argsort(-values, kind="stable"), min(content.data.most, len(used))
    positive, negative = (min(content.data.fewest_at_an_end, int(side.sum())) for side in (values > 0, values < 0))
    top = int(np.clip((values[by_size(values)[:count]] >= 0).sum(), positive, count - negative))

    low, high = min(values.min(), 0), max(values.max(), 0)
    decimals = 2 if max(-low, high) >= 0.1 else 3
    if not is_weight:
        low, high = np.sign([low, high])
    listed = [
        [
            plane.analysis.full_names[used[at]],
            format_number(values[at], f"{'+' if round(values[at], decimals) else 'z'}.{decimals}f"),
            f"{values[at] / (high - low):.4f}",
        ]
        for at in (*order[:top], *order[len(order) - count + top :])
    ]
    if rest := len(used) - count:
        listed.insert(top, [ngettext("{count} more feature", "{count} more features", rest)])
    return [[component_name(component), f"{-low / (high - low):.4f}"], *listed]


PRINTED = PrintedForm(lines=lines)
