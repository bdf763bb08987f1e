"""The calls of `deferred`, worded at once."""

from collections.abc import Callable
from typing import ParamSpec

from site_builder.locales import deferred

Arguments = ParamSpec("Arguments")


def _worded(make: Callable[Arguments, object]) -> Callable[Arguments, str]:
    return lambda *given, **slots: str(make(*given, **slots))


gettext = _worded(deferred.gettext)
pgettext = _worded(deferred.pgettext)
ngettext = _worded(deferred.ngettext)
npgettext = _worded(deferred.npgettext)
listing = _worded(deferred.listing)
