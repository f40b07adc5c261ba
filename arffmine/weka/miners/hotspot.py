"""Weka's HotSpot: a greedy tree of tests, each of which raises or lowers a target."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.errors import DataError
from arffmine.java import rounded
from arffmine.model.arrays import Array
from arffmine.model.dataset import Attribute, Dataset
from arffmine.model.items import every_item, item_name
from arffmine.model.itemsets import Itemsets
from arffmine.model.positions import attribute_index
from arffmine.model.rules import Rules
from arffmine.weka.associator import Facts, Run
from arffmine.weka.miners.encoding import (
    TABLE_FAULTS,
    named_itemsets,
    refuse_empty,
    repeated_rows,
    table_faults,
)
from arffmine.weka.miners.hotspot_splits import Figures, HotSpotOptions, Splitter, Target, Test
from arffmine.weka.miners.hotspot_ties import heap_order
from arffmine.wording import counted, shell_line

BYTES_PER_SEGMENT = 1000
LARGEST_TARGET = 1e150

FAULTS = {
    "numeric_sign": "Weka's HotSpot makes no numeric test whose result is worse than 0, so with -L "
    "it mostly finds none. Here the best one is made.",
    "negative_merit": "Under a negative average, Weka's HotSpot picks the worse segments. "
    "Here it picks the better ones.",
    "missing_target": "Weka's HotSpot counts a missing target as 0 in some of its figures. "
    "Here those rows are left out.",
    "zero_minimize": "With -Z -L, Weka's HotSpot still offers each first label, with an average "
    "of 0. Here it is left out.",
    "one_label": "Weka's HotSpot never tests an attribute of one label. Here it does.",
    **TABLE_FAULTS,
}


class Segment(NamedTuple):
    path: tuple[Test, ...]
    figures: Figures
    parent_merit: float


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class HotSpotRun(Run):
    options: HotSpotOptions
    attributes: Sequence[Attribute]
    target: int
    label: str | None  # of a nominal target
    root: Figures
    segments: Sequence[Segment]  # in the report's order
    share: float
    need: int
    lookups: int

    has_plain_items = False

    @cached_property
    def patterns(self) -> Rules | Itemsets:
        """For a numeric target, a segment is an itemset with an average."""
        names = [[self.test_name(test) for test in one.path] for one in self.segments]
        sizes = self._column("size").astype(np.int64)
        if self.label is None:
            return named_itemsets(names, sizes, self.root.size)
        target = item_name(self.attributes[self.target].name, self.label)
        counts, hits = (
            np.hstack([sizes, int(self.root.total)]),
            self._column("total").astype(np.int64),
        )
        sides = named_itemsets([*names, [target]], counts, self.root.size)
        return Rules(sides.take(slice(-1)), sides.take(np.full(len(names), -1)), hits)

    def test_name(self, test: Test, spaced: bool = False) -> str:
        name, _, labels, *_ = self.attributes[test.attribute]
        if test.relation != "=":
            return f"{name} {test.relation} {rounded(test.value, 4)}"
        label = labels[int(test.value)]
        return f"{name} = {label}" if spaced else item_name(name, label)

    def facts(self) -> Facts:
        share = self.need / self.root.size
        return {
            "target": self.attributes[self.target].name,
            "min_support": share,
            "min_count": self.need,
        }

    def explanation(self) -> Iterator[str]:
        name, options = self.attributes[self.target].name, self.options
        kind = "sum" if options.adds_up else "average"
        aim = f"the {kind} of {name}" if self.label is None else f"the share of {name}={self.label}"
        yield (
            f"HotSpot looks for segments of the rows where {aim} is "
            f"{'low' if options.minimize else 'high'}. In all the rows it is "
            f"{rounded(self.root.merit, 4)}. It takes the best tests, up to "
            f"{options.max_branching} (-M), and narrows each of their segments in the same way."
        )
        yield (
            f"A segment needs {counted(self.need, 'rows')}"
            f"{'' if self.label is None else ' with that label'} (-S). The search is greedy, so a "
            "better segment may lie under a test that was not taken."
        )

    def columns(self) -> Mapping[str, Array]:
        if self.label is not None:
            return {}
        total = self._column("total")
        expected = {"expected_sum": self._column("expected")} if self.options.sum else {}
        return {"average": total / self._column("size"), "sum": total, **expected}

    def _column(self, name: str) -> Array:
        return np.array([getattr(one.figures, name) for one in self.segments], float)


def mine_hotspot(
    data: Dataset, options: HotSpotOptions, budget: Budget, emulate: Collection[str] = ()
) -> HotSpotRun:
    """`emulate` names the FAULTS to make on purpose."""
    _refuse_unfit(data)
    faults = table_faults(data, every_item(data.attributes))
    data = repeated_rows(data, budget)
    run = _mined(data, options, budget, emulate)
    for fault in () if emulate else _possible_faults(data, run):
        if (
            fault == "missing_target"
            or _mined(data, options, budget, [fault]).segments != run.segments
        ):
            faults.append(fault)
    return replace(run, faults=tuple(faults))


def _refuse_unfit(data: Dataset) -> None:
    refuse_empty(len(data), data.source)
    for name, kind, *_ in data.attributes:
        if kind not in ("nominal", "numeric"):
            cure = shell_line(["arffmine", "hotspot", data.source, "--drop", name])
            problem = f"HotSpot needs nominal or numeric attributes, but {name!r} is {kind}."
            raise DataError(f"{problem} Leave it out: {cure}", source=data.source)


def _possible_faults(data: Dataset, run: HotSpotRun) -> list[str]:
    options, others = run.options, [a for at, a in enumerate(data.attributes) if at != run.target]
    is_negative = run.label is None and (data.column(run.target) < 0).any()
    possible = {
        "numeric_sign": (options.minimize or is_negative) and any(a.is_number for a in others),
        "negative_merit": is_negative,
        "missing_target": run.root.size < len(data),
        "zero_minimize": options.zero_as_missing and (options.minimize or is_negative),
        "one_label": any(len(attribute.labels) == 1 for attribute in others),
    }
    return [fault for fault in possible if possible[fault]]


def _mined(
    data: Dataset, options: HotSpotOptions, budget: Budget, emulate: Collection[str]
) -> HotSpotRun:
    index = _target_position(options.target, data.names)
    attribute, values = data.attributes[index], data.column(index)
    if attribute.is_number:
        is_known = ~np.isnan(values)
        label, target = None, Target(np.where(is_known, values, 0), is_known, False)
    else:
        code = attribute_index(options.target_value, attribute.labels, weka=True, noun="label")
        label, target = attribute.labels[code], Target((values == code) * 1.0, values >= 0, True)
        options = replace(options, sum=False, direct=False)
    known = target.is_known.nonzero()[0]
    if not len(known) or abs(target.y).max() > LARGEST_TARGET:
        problem = "has a value too large to add up" if len(known) else "is missing in every row"
        raise DataError(
            f"The target {attribute.name!r} {problem}. Name another with -c.", source=data.source
        )
    rows = np.arange(len(data)) if "missing_target" in emulate else known
    total = float(target.y[rows].cumsum()[-1])
    merit = total if options.adds_up else total / len(rows if target.is_nominal else known)
    root = Figures(merit, total, len(rows))
    tree = _Tree(Splitter(data, index, target, options, emulate), target, options, root, budget)
    segments = list(tree.grown(rows))
    if options.as_rules:
        segments.sort(key=lambda segment: tree.rank(segment.figures)[0])
    return HotSpotRun(
        options=options,
        attributes=data.attributes,
        target=index,
        label=label,
        root=root,
        segments=segments,
        share=tree.share,
        need=tree.need,
        lookups=tree.lookups,
    )


def _target_position(word: str, names: Sequence[str]) -> int:
    """As in Weka, text picks the first name that contains it; but a whole name comes first."""
    is_part = not (
        word.lower() in ("first", "last") or word.lstrip("-").isdecimal() or word in names
    )
    containing = next((name for name in names if is_part and word in name), None)
    return names.index(containing) if containing else attribute_index(word, names, weka=True)


class _Tree:
    def __init__(
        self,
        splitter: Splitter,
        target: Target,
        options: HotSpotOptions,
        root: Figures,
        budget: Budget,
    ) -> None:
        self._splitter, self._options, self._root, self._budget = splitter, options, root, budget
        self._is_nominal, self.lookups = target.is_nominal, 0
        self._accepted: set[frozenset[Test]] = set()
        given, support = options.min_support, self._support(root)
        self.share = given if given < 1 else given / support if support else math.inf
        self.need = max(math.floor(min(self.share * support if support else 0, 2**62) + 0.5), 1)
        if options.adds_up and options.heuristic:
            self.need = int(math.sqrt(root.size)) + 2
            self.share = self.need / root.size

    def rank(self, figures: Figures) -> tuple[float, float]:
        return -self._splitter.sign * figures.merit, -self._support(figures)

    def grown(self, rows: Array) -> Iterator[Segment]:
        """Depth first. A segment accepts all its children before it grows any."""
        stack = [(Segment((), self._root, 0), rows, self.need)]
        while stack:
            segment, rows, need = stack.pop()
            if segment.path:
                yield segment
            if len(segment.path) == self._options.max_length:
                continue
            if segment.path:
                rows = self._splitter.passing(segment.path[-1], rows)
            children, rows = self._children(segment, rows, need)
            if not children and self._options.force:
                need = self._forced_need(segment.figures)
                children, rows = self._children(segment, rows, need)
            stack += [(child, rows, need) for child in reversed(children)]
            self._budget.check(
                len(self._accepted) * BYTES_PER_SEGMENT, len(self._accepted), "rules"
            )

    def _children(self, parent: Segment, rows: Array, need: int) -> tuple[list[Segment], Array]:
        found, rows = self._splitter.candidates(rows, parent.figures.merit, need)
        ranked = heap_order(
            (self.rank(figures), Segment((*parent.path, test), figures, parent.figures.merit))
            for test, figures in found
        )
        return list(islice(filter(self._accept, ranked), self._options.max_branching)), rows

    def _accept(self, segment: Segment) -> bool:
        """Unless a path was accepted with the same latest test of each attribute."""
        key = frozenset({test.attribute: test for test in segment.path}.values())
        self.lookups, is_new = self.lookups + 1, key not in self._accepted
        self._accepted.add(key)
        return is_new

    def _forced_need(self, figures: Figures) -> int:
        least = 1 if self._options.adds_up else 2
        return max(math.floor(min(self.share, 2) * self._support(figures) + 0.5), least)

    def _support(self, figures: Figures) -> float:
        return figures.total if self._is_nominal else figures.size
