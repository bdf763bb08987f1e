"""Cross-validated accuracy against the number of components, beside the variance that they keep."""

from site_builder.analysis import Analysis
from site_builder.analysis.prediction import prediction
from site_builder.charts.contracts import records
from site_builder.charts.figure import Content, Figure, FigureOptions


def content(analysis: Analysis, options: FigureOptions) -> Content:
    found = prediction(analysis)
    tested, counts = found.tested, found.tested.counts.tolist()
    tried = records(step=range(len(counts)), components=counts, accuracy=tested.accuracy, variance=found.variance)
    return {
        "datasets": {"tried": tried},
        "params": {"counts": counts, "allFeatures": tested.all_features, "baseline": tested.baseline},
        "template": {"tested": tested, "rows": found.rows},
    }


FIGURE = Figure(
    title="Prediction from components",
    description=(
        "Cross-validated accuracy against the number of components. It is {{ prediction_accuracy(1) }} with one, "
        "{{ prediction_accuracy }} with all the features, and {{ prediction_baseline }} by guessing the largest group."
    ),
    charts=("main",),
    content=content,
    needs=("rows", "groups"),
    follows_selection=False,
)
