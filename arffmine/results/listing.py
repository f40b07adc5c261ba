"""Patterns with the columns to show for them: what every table, file and page is made from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

import numpy as np

from arffmine.errors import OptionError
from arffmine.model.arrays import Array, batches, indptr_of
from arffmine.model.csr import CSR
from arffmine.model.itemsets import Itemsets
from arffmine.model.origin import Origin
from arffmine.model.rules import Rules
from arffmine.model.sequences import SequenceRules, Sequences
from arffmine.results.garbage import collector_paused
from arffmine.results.printed import PrintedRules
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
LENGTHS = ("length", "premise_length", "consequence_length")
LEADING = ("basket", "item", "segment")  # extra columns that say what a row is about
BLOCK_ROWS = 1 << 14
BLOCK_CELLS = 1 << 17
NO_ORIGIN = Origin((), "", 0, {})


@dataclass(frozen=True, eq=False)
class Listing:
    found: Found
    extra: Mapping[str, Array] = field(default_factory=dict)  # what does not follow from the counts
    origin: Origin = NO_ORIGIN  # while the patterns are still being chosen
    measures: Sequence[str] | None = None  # of rules; None for the usual ones

    def __len__(self) -> int:
        return len(self.found)

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(block.rows() for block in self.blocks(4))

    @collector_paused()
    def rows(self) -> list[Any]:
        """An object for each pattern."""
        return self.found.rows(self.extra)

    @property
    def count(self) -> Array:
        return self.found.count

    @property
    def lengths(self) -> Array:
        return np.asarray(sum(side.lengths.astype(np.int32) for side in self.sides.values()))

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
        return bool(self.found.total) and not isinstance(self.found, PrintedRules)

    @property
    def sides(self) -> dict[str, Side]:
        """The columns that hold items."""
        found = self.found
        if isinstance(found, Side):
            return {"items" if isinstance(found, Itemsets) else "sequence": found}
        return {"premise": found.premise, "consequence": found.consequence}

    @property
    def labels(self) -> Sequence[str]:
        return next(iter(self.sides.values())).labels

    def item_counts(self) -> Array | None:
        """The origin's, but 0 for each item that a file or a chart must not name.

        A rare item may be somebody's address, so only those that reach the support are shown.
        Where there is no support, those in the patterns are.
        """
        counts = self.origin.item_counts
        if counts is None:
            return None
        if isinstance(least := self.origin.facts.get("min_count"), int | float):
            return np.where(counts >= least, counts, 0)
        used = np.concatenate([steps(side).values >> 1 for side in self.sides.values()])
        return np.where(np.bincount(used, minlength=len(counts)), counts, 0)

    def figures(self) -> dict[str, Array]:
        """The other columns: counts, measures and extras."""
        found = self.found
        columns = {"count": found.count}
        if isinstance(found, Side):
            columns |= {"support": found.support} if found.total else {}
            return columns | dict(self.extra)
        columns["premise_count"] = found.premise.count
        if isinstance(found, PrintedRules) and not found.counted:
            columns.clear()
        if self.has_counts:
            columns["consequence_count"] = found.consequence.count
        names = USUAL_MEASURES if self.measures is None else self.measures
        columns |= {name: found.measure(name) for name in names if name not in self.extra}
        return columns | dict(self.extra)

    def columns(self) -> dict[str, Side | Array]:
        """The sides and the figures, in the order in which they are written."""
        leading = {name: self.extra[name] for name in LEADING if name in self.extra}
        return {**leading, **self.sides, **self.figures()}

    @property
    def header(self) -> list[str]:
        return list(self.head(0).columns())

    def with_columns(self, columns: Mapping[str, Array]) -> "Listing":
        return replace(self, extra={**self.extra, **columns})

    def column(self, name: str) -> Array:
        if name in self.extra:
            return self.extra[name]
        if name == "count":
            return self.count
        if name == "length":
            return self.lengths
        if name in LENGTHS:
            side = self.sides.get(name.removesuffix("_length"))
            if side is None:
                raise OptionError(f"Only rules have a {name}. Use length.")
            return side.lengths
        if isinstance(self.found, Side):
            return self.found.support
        if name == "consequence_count":
            return self.found.consequence.count
        values = self.found.measure(name)
        # A leverage is a whole number of 1 / n^2, but for the rounding in its subtraction.
        square = float(self.found.total) ** 2
        return np.round(values * square) / square if name == "leverage" else values

    def take(self, rows: Array | slice) -> "Listing":
        extra = {name: column[rows] for name, column in self.extra.items()}
        return replace(self, found=self.found.take(rows), extra=extra)

    def head(self, rows: int) -> "Listing":
        return self.take(slice(rows))

    def blocks(self, scale: int = 1) -> Iterator["Listing"]:
        """Runs of rows with about `scale` times BLOCK_CELLS cells. Every item counts as a cell."""
        cells = indptr_of(self.lengths + len(self.header))
        return map(self.take, list(batches(cells, scale * BLOCK_CELLS)))

    def summary(self) -> str:
        """`1,204 rules in 9,835 baskets`"""
        among = f" in {counted(self.found.total, self.unit)}" if self.found.total else ""
        return counted(len(self.found), self.noun) + among


def steps(side: Side) -> CSR:
    """Each pattern as a sequence's steps. An itemset's items all join one element."""
    if not isinstance(side, Itemsets):
        return side.steps()
    indptr, items = side.members()
    return CSR(indptr, 2 * items + 1)


def widened(column: Array) -> Array:
    """A copy, whose counts do not overflow in the user's arithmetic."""
    return column.astype(np.int64 if column.dtype.kind in "iu" else column.dtype)
