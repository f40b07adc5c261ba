"""`convert`, which also turns a report that Weka printed into a result."""

from typing import Any

from arffmine.comparison.piped import kept_if_report
from arffmine.data import convert as plain
from arffmine.errors import OptionError, WekaReportError
from arffmine.io.text.guard import PathName
from arffmine.keywords import groups_of, takes


@takes(*groups_of(plain.convert))
def convert(source: Any, path: PathName = "-", **options: Any) -> None:
    """Read and then write. `layout` is the input's, unless that is ARFF and the output is not.

    A report that Weka printed gives its rules, as a result in the format of the extension.
    """
    source = kept_if_report(source)
    try:
        plain.convert(source, path, **options)
    except WekaReportError:
        _convert_report(source, path, **options)


def _convert_report(
    source: Any, path: PathName, encoding: str | None = None, **others: Any
) -> None:
    from arffmine.comparison.read_report import read_report

    for name in others:
        raise OptionError(f"This is a Weka report, so {name} has no meaning. Leave it out.")
    read_report(source, encoding=encoding).save(path, "csv" if path == "-" else None)
