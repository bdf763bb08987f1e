"""The scalings that a reader can choose between. Everything else, the page's script included, follows this list."""

from dataclasses import dataclass

from site_builder.locales import Message, deferred
from site_builder.pca import Scaling


@dataclass(frozen=True)
class Scaler:
    name: Scaling  # as an option, in a URL, and for `pca`
    power: float  # each centered feature is divided by its standard deviation to this power
    adjective: Message  # "4 features, standardized"
    label: Message  # on its button
    divisor: Message | None  # in the sum that rebuilds a value: "mean + deviation × (…)"
    step: Message  # a sentence on what is done to the columns
    on_request: bool = False  # built only where the page opens with it, since each scaling adds to the page

    @property
    def standardizes(self) -> bool:
        """Whether every feature gets a variance of 1, as the eigenvalue-one rule and parallel analysis assume."""
        return self.power == 1


SCALINGS = (
    Scaler(
        "standard",
        1,
        # Translators: Set off by a comma, after features, rows or a table. Choose a form that need not agree with them.
        deferred.gettext("standardized"),
        deferred.gettext("Standardized"),
        # Translators: The standard deviation, in the formula "mean + deviation × (…)".
        deferred.gettext("deviation"),
        deferred.gettext("PCA subtracts each column’s mean and divides by its standard deviation."),
    ),
    Scaler(
        "center",
        0,
        # Translators: Set off by a comma, as "standardized" is.
        deferred.gettext("centered"),
        deferred.gettext("Centered"),
        None,
        deferred.gettext("PCA subtracts each column’s mean."),
    ),
    Scaler(
        "pareto",
        0.5,
        # Translators: Set off by a comma, as "standardized" is.
        deferred.gettext("Pareto-scaled"),
        deferred.gettext("Pareto"),
        # Translators: The square root of the standard deviation, in the formula "mean + √deviation × (…)".
        deferred.gettext("√deviation"),
        deferred.gettext("PCA subtracts each column’s mean and divides by the square root of its standard deviation."),
        on_request=True,
    ),
)
# These put all the features in one unit, and standardizing would blow up those that hold only noise.
CENTERED_TRANSFORMS = ("counts", "clr", "hellinger", "snv")


def opening_scaling(named: Scaling | None, transform: str | None) -> Scaling:
    """The scaling that the user named, or else the one that suits the transform."""
    return named or ("center" if transform in CENTERED_TRANSFORMS else "standard")
