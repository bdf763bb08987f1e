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
    ),
    Scaler(
        "center",
        0,
        # Translators: Set off by a comma, as "standardized" is.
        deferred.gettext("centered"),
        deferred.gettext("Centered"),
        None,
    ),
)
