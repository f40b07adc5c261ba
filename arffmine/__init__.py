"""Association mining with Weka's options and reports, without Weka.

Names are imported when first used, so that a command loads only what it runs. Editors and type
checkers read them from the stub beside this file, which tests/test_typing.py writes.
"""

from importlib import import_module

__version__ = "0.2.0"

_NAMES_BY_MODULE = {
    "errors": "ArffmineError AmbiguityError DataError LimitError OptionError Reading",
    "model.dataset": "Attribute Dataset",
    "model.transactions": "Events Transactions",
    "model.itemsets": "Itemset",
    "model.rules": "Rule",
    "model.sequences": "SequencePattern SequenceRule",
    "results.result": "Result",
    "results.patterns": "Patterns",
    "mining.applying.mined": "Mined read_result",
    "mining.applying.recommend": "recommend",
    "mining.applying.recommendations": "Recommendation Recommendations",
    "mining.steps.record": "Steps",
    "data.convert": "read write to_liac",
    "data.check": "check Check",
    "mining.associations": "itemsets",
    "mining.sequential.sequences": "sequences",
    "correlation.correlate": "correlate Correlation",
    "classifier.classify": "classify",
    "classifier.result": "Classification",
    "weka.result": "WekaResult",
    "weka.apriori": "apriori",
    "weka.fpgrowth": "fpgrowth",
    "weka.gsp": "gsp",
    "weka.predictive": "predictive",
    "weka.hotspot": "hotspot",
    "weka.tertius": "tertius",
    "comparison.compare": "compare",
    "comparison.read_report": "read_report",
    "comparison.result": "ComparisonResult Mark",
    # These two take a Weka report as well as data.
    "comparison.convert": "convert",
    "comparison.rules": "rules",
    "cli.main": "run",
}
_HOMES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names.split()}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'arffmine' has no attribute {name!r}")
    return getattr(import_module(f"arffmine.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
