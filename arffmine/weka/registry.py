"""Every associator. Each is imported only to run it, since a small job is mostly start-up."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from arffmine.weka.associator import Associator

PACKAGE = "weka.associations."
FILTERED = PACKAGE + "FilteredAssociator"
# Each short name is also a module of this folder, with `ASSOCIATOR` and a function of that name.
CLASSES = {
    "apriori": "Apriori",
    "fpgrowth": "FPGrowth",
    "gsp": "GeneralizedSequentialPatterns",
    "predictive": "PredictiveApriori",
    "hotspot": "HotSpot",
    "tertius": "Tertius",
}
SHORT_NAMES = {PACKAGE + title: name for name, title in CLASSES.items()}


def home(name: str) -> Any:
    """The module of an associator, by its short name or by its class, with the package or not."""
    short = SHORT_NAMES.get(PACKAGE + name.removeprefix(PACKAGE), name)
    return import_module(f"arffmine.weka.{short}")


def associator(name: str) -> "Associator[Any, Any]":
    found: Associator[Any, Any] = home(name).ASSOCIATOR
    return found
