"""`arffmine correlate`, whose `--counts` takes every plain word and not only the one after it."""

from typing import Any

from arffmine.correlation import correlate as api
from arffmine.keywords import groups_of, takes
from arffmine.results.patterns import Patterns


@takes(*groups_of(api.correlate))
def correlate(*words: str, **options: Any) -> api.Correlation | Patterns:
    if "counts" in options:
        return api.correlate(**options | {"counts": " ".join([options["counts"], *words])})
    return api.correlate(*words, **options)
