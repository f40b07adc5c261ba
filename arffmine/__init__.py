"""Association mining with Weka's options and reports, without Weka.

Names are imported when first used, so that a command loads only what it runs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from arffmine.api.check import check as check
    from arffmine.api.classify import classify as classify
    from arffmine.api.compare import compare as compare, read_report as read_report
    from arffmine.api.correlate import correlate as correlate
    from arffmine.api.data import (
        convert as convert,
        read as read,
        to_liac as to_liac,
        write as write,
    )
    from arffmine.api.gsp import gsp as gsp
    from arffmine.api.mining import itemsets as itemsets, rules as rules
    from arffmine.api.saved import read_result as read_result
    from arffmine.api.sequences import sequences as sequences
    from arffmine.api.weka import apriori as apriori, fpgrowth as fpgrowth
    from arffmine.cli.main import run as run
    from arffmine.errors import (
        ArffmineError as ArffmineError,
        DataError as DataError,
        LimitError as LimitError,
        OptionError as OptionError,
    )
    from arffmine.model.dataset import Attribute as Attribute, Dataset as Dataset
    from arffmine.model.transactions import Transactions as Transactions

__version__ = "0.1.0"

_HOMES = {
    "ArffmineError": "errors",
    "DataError": "errors",
    "LimitError": "errors",
    "OptionError": "errors",
    "Attribute": "model.dataset",
    "Dataset": "model.dataset",
    "Transactions": "model.transactions",
    "read": "api.data",
    "write": "api.data",
    "convert": "api.data",
    "to_liac": "api.data",
    "check": "api.check",
    "apriori": "api.weka",
    "fpgrowth": "api.weka",
    "gsp": "api.gsp",
    "itemsets": "api.mining",
    "rules": "api.mining",
    "correlate": "api.correlate",
    "sequences": "api.sequences",
    "classify": "api.classify",
    "compare": "api.compare",
    "read_report": "api.compare",
    "read_result": "api.saved",
    "run": "cli.main",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'arffmine' has no attribute {name!r}")
    return getattr(import_module(f"arffmine.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
