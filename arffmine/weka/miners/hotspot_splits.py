"""HotSpot's options, and the tests that may narrow a segment of the rows.

Sums are added in Weka's order, since their last bit can split a tie.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from arffmine.model.arrays import Array, run_starts
from arffmine.model.csr import CSR
from arffmine.model.dataset import Dataset
from arffmine.model.items import Item, every_item, to_transactions
from arffmine.options import option
from arffmine.weka.associator import AssociatorOptions
from arffmine.weka.miners.hotspot_ties import quicksort_order

MOST_ROWS_IN_WEKA_ORDER = 20_000  # of a segment whose sums depend on the order of adding


class HotSpotOptions(AssociatorOptions):
    """HotSpot"""

    weka_class = "weka.associations.HotSpot"
    echo_order = "-c -V -L -S -M -length -I -D -R -Z -sum -direct -force -heuristic"

    target: str = option(
        "-c",
        "last",
        "The target: first, last, a position from 1, or a part of its name.",
        metavar="ATTRIBUTE",
    )
    target_value: str = option(
        "-V",
        "first",
        "The label of a nominal target: first, last, a position from 1, or the label.",
        metavar="LABEL",
    )
    minimize: bool = option("-L", False, "Look for a low target, not a high one.")
    min_support: float = option(
        "-S",
        0.33,
        "Minimum segment size: a fraction of the rows, or a count if 1 or more. "
        "For a nominal target, only rows with the label count.",
        above=0,
    )
    max_branching: int = option("-M", 2, "The most tests under each test.", at_least=1)
    max_length: int = option("-length", 3, "The most tests in a rule; -1 for any number.")
    min_improvement: float = option(
        "-I", 0.01, "By what share a test must improve on the one above it."
    )
    as_rules: bool = option("-R", False, "Print rules, not a tree.")
    zero_as_missing: bool = option("-Z", False, "Make no test of each attribute's first label.")
    sum: bool = option("-sum", False, "Judge a numeric target by its sum over the expected sum.")
    direct: bool = option("-direct", False, "Judge a numeric target by its sum itself.")
    heuristic: bool = option(
        "-heuristic", False, "With sums, work out -S from the square root of the rows."
    )
    force: bool = option("-force", False, "Where no test is found, apply -S to that segment alone.")
    debug: bool = option("-D", False, "Also print how many repeated rules were skipped.")

    @property
    def adds_up(self) -> bool:
        return self.sum or self.direct

    def echoed(self) -> Mapping[str | None, object]:
        return {"-S": repr(self.min_support).removesuffix(".0")}


class Test(NamedTuple):
    attribute: int
    relation: str  # "=", "<=" or ">"
    value: float  # a label's position, or a number


class Figures(NamedTuple):
    merit: float
    total: float  # the sum of the target; for a nominal one, the rows with its label
    size: int
    expected: float = 0.0  # with -sum: the total of an average label


class Target(NamedTuple):
    y: Array  # for a nominal target, 1 in the rows that have its label
    is_known: Array
    is_nominal: bool

    def support(self, total: Array, size: Array) -> Array:
        return total if self.is_nominal else size


class _Labels(NamedTuple):
    """Nominal attributes with no numeric one between them. They are counted together."""

    items: Sequence[Item]
    baskets: CSR
    attribute_of: Array  # beside `items`
    is_first: Array


class Splitter:
    """Finds each attribute's candidates. `emulate` names the faults to make on purpose."""

    def __init__(
        self,
        data: Dataset,
        skipped: int,
        target: Target,
        options: HotSpotOptions,
        emulate: Collection[str],
    ) -> None:
        self._data, self._target, self._options, self._emulate = data, target, options, emulate
        self.sign = -1 if options.minimize else 1
        self._is_exact = (target.y == np.round(target.y)).all() and abs(target.y).sum() < 2**53
        self._parts: list[_Labels | tuple[int, Array]] = []
        others = [at for at in range(len(data.attributes)) if at != skipped]
        for is_number, run in groupby(others, lambda at: data.attributes[at].is_number):
            if not is_number:
                self._parts.append(self._labels(set(run)))
            elif not options.adds_up:
                self._parts += [(at, data.column(at)) for at in run]

    def _labels(self, chosen: set[int]) -> _Labels:
        if "one_label" in self._emulate:
            chosen = {at for at in chosen if len(self._data.attributes[at].labels) > 1}
        items = [item for item in every_item(self._data.attributes) if item.attribute in chosen]
        attribute_of, labels = np.array([item[:2] for item in items], np.intp).reshape(-1, 2).T
        return _Labels(items, to_transactions(self._data, items).baskets, attribute_of, labels == 0)

    def candidates(
        self, rows: Array, merit: float, need: int
    ) -> tuple[list[tuple[Test, Figures]], Array]:
        """In the order of the attributes; and the rows, in the order that sorting left them."""
        found: list[tuple[Test, Figures]] = []
        with np.errstate(divide="ignore", invalid="ignore"):
            for part in self._parts:
                if isinstance(part, _Labels):
                    found += self._label_tests(part, rows, merit, need)
                else:
                    rows = rows[self._order(part[1][rows])]
                    found += self._best_cut(*part, rows, merit, need)
        return found, rows

    def passing(self, test: Test, rows: Array) -> Array:
        values = self._data.column(test.attribute)[rows]
        compare = {"=": np.equal, "<=": np.less_equal, ">": np.greater}[test.relation]
        return np.asarray(rows[compare(values, test.value)])

    def _order(self, values: Array) -> Array:
        if self._is_exact or len(values) > MOST_ROWS_IN_WEKA_ORDER:
            return values.argsort()
        return np.array(quicksort_order(np.nan_to_num(values, nan=np.inf).tolist()), np.intp)

    def _label_tests(
        self, part: _Labels, rows: Array, parent: float, need: int
    ) -> Iterator[tuple[Test, Figures]]:
        options, held = self._options, part.baskets.take(rows)
        size = np.bincount(held.values, minlength=len(part.items))
        y = self._target.y[rows].repeat(held.lengths)
        total = np.bincount(held.values, y, len(part.items)).astype(float)
        dropped = part.is_first & options.zero_as_missing
        total[dropped] = 0
        if options.adds_up:
            own = part.attribute_of
            expected = np.bincount(own, total)[own] / np.bincount(own)[own]
            merit, is_good = self._judged_sums(total, expected)
        else:
            expected, merit = np.zeros(len(total)), total / size
            is_good = self._improves(merit, parent)
        is_good &= self._target.support(total, size) >= need
        is_good &= ~dropped | ("zero_minimize" in self._emulate)
        for at in is_good.nonzero()[0].tolist():
            figures = Figures(*(column[at].item() for column in (merit, total, size, expected)))
            yield Test(part.items[at].attribute, "=", part.items[at].label), figures

    def _judged_sums(self, total: Array, expected: Array) -> tuple[Array, Array]:
        """Each label's merit, and whether it is a candidate."""
        options, least = self._options, self._options.min_improvement
        if options.direct:
            return total, total > 0
        if options.minimize:
            ratio, bar = expected / total, 1 / (1 - (0.99 if least >= 1 else least))
            return -ratio, (total != 0) & (ratio >= 1) & (ratio > bar)
        ratio = total / expected
        return ratio, (ratio >= 1) & (ratio > 1 + least)

    def _improves(self, merit: Array, parent: float) -> Array:
        scale = parent if "negative_merit" in self._emulate else abs(parent)
        gain = parent - merit if self._options.minimize else merit - parent
        return np.asarray(gain / scale >= self._options.min_improvement)

    def _best_cut(
        self, attribute: int, column: Array, rows: Array, parent: float, need: int
    ) -> Iterator[tuple[Test, Figures]]:
        """`rows` are sorted by the column. The arrays are [distinct value, <= or >]."""
        rows = rows[~np.isnan(column[rows]) & self._target.is_known[rows]]
        if len(rows) <= need:
            return
        values, y = column[rows], self._target.y[rows]
        last = np.hstack([run_starts(values)[1:], len(rows)]) - 1
        above = np.subtract.accumulate(np.hstack([y[::-1].cumsum()[-1], y]))[1:]
        total = np.column_stack([y.cumsum()[last], above[last]]).ravel()
        size = np.column_stack([last + 1, len(rows) - last - 1]).ravel()
        merit, support = total / size, self._target.support(total, size)
        allowed = support >= need
        if "numeric_sign" in self._emulate:
            allowed &= self.sign * merit >= 0
        if not allowed.any():
            return
        allowed &= self.sign * merit == (self.sign * merit[allowed]).max()
        at = int(np.where(allowed, support, -1).argmax())
        if self._improves(merit[at], parent):
            test = Test(attribute, ">" if at % 2 else "<=", float(values[last[at // 2]]))
            yield test, Figures(float(merit[at]), float(total[at]), int(size[at]))
