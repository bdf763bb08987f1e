"""Cross-validated accuracy against the number of components, beside the variance that they keep."""

from site_builder.analysis import Analysis
from site_builder.analysis.prediction import prediction
from site_builder.charts.contracts import Contract, records
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.lessons import prose
from site_builder.locales import deferred
from site_builder.pca.prediction import Accuracy


class Step(Contract):
    step: int
    components: int
    accuracy: float
    variance: float


class Datasets(Contract):
    tried: list[Step]


class Params(Contract):
    counts: list[int]
    all_features: float  # the accuracy with no PCA
    baseline: float


class Content(FigureContent):
    params: Params
    datasets: Datasets
    tested: Accuracy
    rows: int


def content(analysis: Analysis, options: FigureOptions) -> Content:
    found = prediction(analysis)
    tested, counts = found.tested, found.tested.counts.tolist()
    tried = records(Step, step=range(len(counts)), components=counts, accuracy=tested.accuracy, variance=found.variance)
    params = Params(counts, tested.all_features, tested.baseline)
    return Content(params=params, datasets=Datasets(tried), tested=tested, rows=found.rows)


def describe(analysis: Analysis) -> str:
    return prose.gettext(
        "Cross-validated accuracy against the number of components. It is {accuracy} with one, "
        "{full_accuracy} with all the features, and {baseline} by guessing the largest group.",
        accuracy="{{ prediction_accuracy(1) }}",
        full_accuracy="{{ prediction_accuracy }}",
        baseline="{{ prediction_baseline }}",
    )


FIGURE = Figure(
    title=deferred.gettext("Prediction from components"),
    describe=describe,
    charts=("main",),
    content=content,
    needs=("rows", "groups"),
    follows_selection=False,
)
