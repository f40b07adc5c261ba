"""The options that cut numbers into bins."""

from collections.abc import Iterable, Mapping
from typing import Any

from arffmine.filters.cuts import DEFAULT_BINS, MAX_BINS
from arffmine.options import Options, option

CUT_EXAMPLES = "age=34,51 or age=young,34,middle,51,old"


def _cut_words(cuts: Any) -> tuple[str, ...]:
    """Python may give `{"age": [34, 51]}` for `age=34,51`."""
    if isinstance(cuts, Mapping):
        cuts = [f"{name}={_listed(entries)}" for name, entries in cuts.items()]
    words = tuple(map(str, cuts if isinstance(cuts, list | tuple) else [cuts]))
    if not all("=" in word for word in words):
        raise ValueError(f"an attribute and its cut points, such as {CUT_EXAMPLES}")
    return words


def _listed(entries: Any) -> str:
    """As a line of CSV."""
    if isinstance(entries, str) or not isinstance(entries, Iterable):
        return str(entries)
    texts = map(str, entries)
    return ",".join('"' + t.replace('"', '""') + '"' if {*t} & {*',"'} else t for t in texts)


def bins_option(help: str) -> int | None:
    return option(None, None, help, at_least=1, at_most=MAX_BINS)


class BinOptions(Options):
    """Bins"""

    discretize: tuple[str, ...] = option(
        None, (), "Cut these numeric attributes, or all, into bins of equal width.", metavar="NAMES"
    )
    bins: int | None = bins_option(
        "How many bins of equal width. Without --discretize, it bins all numbers. "
        f"Default: {DEFAULT_BINS}."
    )
    cut: tuple[str, ...] = option(
        None,
        (),
        f"Choose an attribute's bins: {CUT_EXAMPLES}. A number on a cut goes below it.",
        metavar="NAME=CUTS",
        parse=_cut_words,
        accepts="str | Iterable[str] | Mapping[str, str | float | Iterable[str | float]]",
    )

    @property
    def asks_for_bins(self) -> bool:
        return bool(self.discretize or self.bins or self.cut)
