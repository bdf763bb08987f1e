"""Values from the experiments on how PCA is computed. They ignore the selection, and use at most 12 features."""

from site_builder.analysis import Analysis
from site_builder.analysis import computing as experiments
from site_builder.errors import InputError, suggest
from site_builder.lessons.prose import Noun
from site_builder.pca import Array, Method
from site_builder.text.values.registry import value
from site_builder.text.wording import counted, number, percent


def _check(given: object, valid: list[str], what: str) -> None:
    if str(given) not in valid:
        raise InputError(f'there is no {what} "{given}". {suggest(str(given), valid)}')


def _shared_digits(found: Array, analysis: Analysis) -> int:
    return int(experiments.agreeing_digits(found, experiments.reference_fit(analysis).whole.eigenvalues).min())


def _ratios(analysis: Analysis, method: Method) -> Array:
    _check(method, list(experiments.METHODS), "method")
    ratios: Array = experiments.flattening_ratios(analysis)[experiments.METHODS.index(method)]
    return ratios


@value
def route_digits(analysis: Analysis) -> int:
    """The number of digits to which the two methods agree on every eigenvalue."""
    return _shared_digits(experiments.routes(analysis)[1], analysis)


@value
def correct_digits(analysis: Analysis, method: Method, power: int) -> int:
    """The digits that a method gets right in the last eigenvalue, with the cloud pressed to 10⁻ᵖᵒʷᵉʳ of its length."""
    _check(power, [str(each) for each in experiments.POWERS], "power")
    ratio = _ratios(analysis, method)[experiments.POWERS.index(int(power))]
    return int(experiments.agreeing_digits(ratio, 1.0))


@value
def vanishing_power(analysis: Analysis, method: Method) -> int:
    """The first power of ten of flattening at which a method reports the last eigenvalue as 0."""
    return experiments.POWERS[int((_ratios(analysis, method) == 0).argmax())]


@value
def opposed_count(analysis: Analysis, noun: Noun = "") -> int | str:
    """The number of components to which the two methods' solvers give opposite signs."""
    count = len(experiments.opposed_components(analysis))
    return counted(count, noun) if noun else count


@value
def block_count(analysis: Analysis) -> int:
    """The number of blocks in the settling figure."""
    return len(experiments.settling(analysis)["file"].rows)


@value
def settling_share(analysis: Analysis, blocks: int, order: experiments.Order = "file") -> str:
    """PC1's share of the variance after so many blocks, in "file" or "shuffled" order."""
    runs = experiments.settling(analysis)
    _check(order, list(runs), "order")
    _check(blocks, [str(count + 1) for count in range(block_count(analysis))], "block")
    return percent(runs[order].explained[int(blocks) - 1, 0])


@value
def settling_digits(analysis: Analysis) -> int:
    """The number of digits to which the blocks, in either order, end up agreeing with the whole table."""
    return min(_shared_digits(run.eigenvalues[-1], analysis) for run in experiments.settling(analysis).values())


@value
def half_eigenvalue(analysis: Analysis, part: str) -> str:
    """PC1's variance in the "first" or "second" half, in both "stacked" without their gap, or in both "merged"."""
    parts = experiments.halves(analysis)
    _check(part, list(parts), "part")
    return number(parts[part][0])


@value
def merge_digits(analysis: Analysis) -> int:
    """The number of digits to which two merged halves agree with the whole table."""
    return _shared_digits(experiments.halves(analysis)["merged"], analysis)
