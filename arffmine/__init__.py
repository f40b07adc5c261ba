"""Association mining with Weka's options and reports, without Weka.

Names are imported when first used, so that a command loads only what it runs.
"""

from importlib import import_module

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
