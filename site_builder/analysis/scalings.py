"""The scalings that a reader can choose between. Everything else, the page's script included, follows this list."""

from dataclasses import dataclass

from site_builder.pca import Scaling


@dataclass(frozen=True)
class Scaler:
    name: Scaling  # as an option, in a URL, and for `pca`
    power: float  # each centered feature is divided by its standard deviation to this power
    adjective: str  # "4 features, standardized"
    label: str  # on its button
    divisor: str | None  # in the sum that rebuilds a value: "mean + deviation × (…)"

    @property
    def standardizes(self) -> bool:
        """Whether every feature gets a variance of 1, as the eigenvalue-one rule and parallel analysis assume."""
        return self.power == 1


SCALINGS = (
    Scaler("standard", 1, "standardized", "Standardized", "deviation"),
    Scaler("center", 0, "centered", "Centered", None),
)
