"""`rules`, which also takes a report that Weka printed."""

from typing import Any

from arffmine.comparison.piped import kept_if_report
from arffmine.errors import WekaReportError, note
from arffmine.keywords import groups_of, takes
from arffmine.mining import associations as plain
from arffmine.mining.applying.mined import Mined
from arffmine.model.rules import Rule


@takes(*groups_of(plain.rules))
def rules(data: Any, *, total: int | None = None, **options: Any) -> Mined[Rule]:
    """The rules that reach `min_confidence`, and `min_support` or `min_count`.

    `data` is a path or several, a table, baskets, frequent itemsets, or the rules to filter: an
    earlier result, or a report that Weka printed. With mlxtend's frame of itemsets, `total` is the
    number of baskets behind it.
    """
    data = kept_if_report(data)
    try:
        return plain.rules(data, total=total, **options)
    except WekaReportError as failure:
        if isinstance(data, list | tuple):
            raise
        note(f"{failure.source}: This is a Weka report, so these are the rules in it.")
    from arffmine.comparison.read_report import read_report

    return plain.rules(
        read_report(data, encoding=options.pop("encoding", None)), total=total, **options
    )
