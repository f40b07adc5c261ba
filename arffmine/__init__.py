"""Association mining with Weka's options and reports, without Weka.

Names are imported when first used, so that a command loads only what it runs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from arffmine.classifier.classify import classify as classify
    from arffmine.cli.main import run as run
    from arffmine.comparison.compare import compare as compare, read_report as read_report
    from arffmine.correlation.correlate import correlate as correlate
    from arffmine.data.check import check as check
    from arffmine.data.convert import (
        convert as convert,
        read as read,
        to_liac as to_liac,
        write as write,
    )
    from arffmine.errors import (
        ArffmineError as ArffmineError,
        DataError as DataError,
        LimitError as LimitError,
        OptionError as OptionError,
    )
    from arffmine.mining.associations import itemsets as itemsets, rules as rules
    from arffmine.mining.sequential.sequences import sequences as sequences
    from arffmine.model.dataset import Attribute as Attribute, Dataset as Dataset
    from arffmine.model.transactions import Transactions as Transactions
    from arffmine.results.saved.read import read_result as read_result
    from arffmine.weka.associate import apriori as apriori, fpgrowth as fpgrowth
    from arffmine.weka.gsp import gsp as gsp

__version__ = "0.1.0"

_HOMES = {
    "ArffmineError": "errors",
    "DataError": "errors",
    "LimitError": "errors",
    "OptionError": "errors",
    "Attribute": "model.dataset",
    "Dataset": "model.dataset",
    "Transactions": "model.transactions",
    "read": "data.convert",
    "write": "data.convert",
    "convert": "data.convert",
    "to_liac": "data.convert",
    "check": "data.check",
    "apriori": "weka.associate",
    "fpgrowth": "weka.associate",
    "gsp": "weka.gsp",
    "itemsets": "mining.associations",
    "rules": "mining.associations",
    "correlate": "correlation.correlate",
    "sequences": "mining.sequential.sequences",
    "classify": "classifier.classify",
    "compare": "comparison.compare",
    "read_report": "comparison.compare",
    "read_result": "results.saved.read",
    "run": "cli.main",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'arffmine' has no attribute {name!r}")
    return getattr(import_module(f"arffmine.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
