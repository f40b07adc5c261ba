"""Patterns with the columns to show for them: what every table, file and page is made from."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from arffmine.model.arrays import Array
from arffmine.model.itemsets import Itemsets
from arffmine.model.origin import Origin
from arffmine.model.rules import Rules
from arffmine.model.sequences import SequenceRules, Sequences
from arffmine.wording import counted

Side = Itemsets | Sequences
Found = Side | Rules | SequenceRules

KINDS: dict[type, str] = {
    Itemsets: "itemsets",
    Rules: "rules",
    Sequences: "sequences",
    SequenceRules: "sequence rules",
}
USUAL_MEASURES = ("support", "confidence", "lift")
SIDE_COUNTS = ("premise_count", "consequence_count")
BLOCK_ROWS = 1 << 14


class Listing(NamedTuple):
    found: Found
    origin: Origin
    measures: Sequence[str] | None  # of rules; None for the usual ones
    extra: Mapping[str, Array]  # columns that do not follow from the counts

    @property
    def kind(self) -> str:
        return next(name for kind, name in KINDS.items() if isinstance(self.found, kind))

    @property
    def noun(self) -> str:
        """What to call the patterns, beside the `unit`."""
        return {"sequences": "patterns", "sequence rules": "rules"}.get(self.kind, self.kind)

    @property
    def unit(self) -> str:
        """What the counts count."""
        return "sequences" if self.kind.startswith("sequence") else "baskets"

    @property
    def has_counts(self) -> bool:
        """Whether measures follow from counts. A report that Weka printed lacks some of them."""
        return bool(self.found.total) and not hasattr(self.found, "printed")

    @property
    def sides(self) -> dict[str, Side]:
        """The columns that hold items."""
        found = self.found
        if isinstance(found, Side):
            return {"items" if isinstance(found, Itemsets) else "sequence": found}
        return {"premise": found.premise, "consequence": found.consequence}

    def figures(self) -> dict[str, Array]:
        """The other columns: counts, measures and extras."""
        found = self.found
        columns = {"count": found.count}
        if isinstance(found, Side):
            columns |= {"support": found.support} if found.total else {}
            return columns | dict(self.extra)
        columns["premise_count"] = found.premise.count
        if self.has_counts:
            columns["consequence_count"] = found.consequence.count
        names = USUAL_MEASURES if self.measures is None else self.measures
        columns |= {name: found.measure(name) for name in names if name not in self.extra}
        return columns | dict(self.extra)

    def take(self, rows: Array | slice) -> "Listing":
        extra = {name: column[rows] for name, column in self.extra.items()}
        return self._replace(found=self.found.take(rows), extra=extra)

    def head(self, rows: int) -> "Listing":
        return self.take(slice(rows))

    def blocks(self) -> Iterator["Listing"]:
        starts = range(0, len(self.found), BLOCK_ROWS)
        return (self.take(slice(start, start + BLOCK_ROWS)) for start in starts)

    def summary(self) -> str:
        """`1,204 rules in 9,835 baskets`"""
        among = f" in {counted(self.found.total, self.unit)}" if self.found.total else ""
        return counted(len(self.found), self.noun) + among


def distinct(side: Side) -> tuple[Side, Array]:
    """Each pattern once, and which of them each row is. Rules share their sides many times."""
    nodes, which = np.unique(side.node, return_inverse=True)
    a_row_of = np.empty(len(nodes), np.intp)
    a_row_of[which] = np.arange(len(which))
    return side.take(a_row_of), which
