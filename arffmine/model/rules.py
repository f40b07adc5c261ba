"""Rules as columns: two sides and the count of both. Every measure is derived."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import repeat
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

import numpy as np

from arffmine.model.arrays import Array
from arffmine.model.itemsets import Itemsets, TreePatterns
from arffmine.model.measures import MEASURES, Counts

Side = TypeVar("Side", bound=TreePatterns)
Value = TypeVar("Value")
COUNTS = ("premise_count", "consequence_count", "count", "total")
FIELDS = ("premise", "consequence", *COUNTS)


class _Block(dict[str, list[Any]]):
    """The columns of a run of rules, as lists. Each is made when a rule first needs it."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.arrays = arrays

    def __missing__(self, name: str) -> list[Any]:
        if name in self.arrays:
            return self.setdefault(name, self.arrays[name].tolist())
        if name in MEASURES:
            counts = Counts.of(*(self.arrays[count] for count in COUNTS))
            return self.setdefault(name, counts.measure(name).tolist())
        raise AttributeError(f"This rule's result has no measure or column {name!r}")


class _Column(Generic[Value]):
    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, rule: "AnyRule[Any] | None", owner: type) -> Value:
        return self if rule is None else rule._block[self._name][rule._row]  # type: ignore


class AnyRule(Generic[Value]):
    """A row of a block. It is several times quicker to make than an object with its own values."""

    __slots__ = ("_block", "_row")
    __match_args__ = ("premise", "consequence")

    premise, consequence = _Column[Value](), _Column[Value]()
    count, total = _Column[int](), _Column[int]()
    premise_count, consequence_count = _Column[int](), _Column[int]()
    support, confidence, lift = _Column[float](), _Column[float](), _Column[float]()

    def __init__(self, block: _Block, row: int) -> None:
        self._block, self._row = block, row

    if not TYPE_CHECKING:  # which would then accept any name

        def __getattr__(self, name: str) -> Any:
            return self._block[name][self._row]

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *MEASURES, *self._block.arrays})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AnyRule) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map('{}={!r}'.format, FIELDS, self._values()))})"

    def __reduce__(self) -> tuple[Any, ...]:
        row = slice(self._row, self._row + 1)
        return type(self), (_Block({n: column[row] for n, column in self._block.arrays.items()}), 0)

    def _values(self) -> tuple[Any, ...]:
        return tuple(self._block[name][self._row] for name in FIELDS)


class Rule(AnyRule[tuple[str, ...]]):
    """One rule. Every measure, and every other column of its result, is an attribute."""

    __slots__ = ()

    coverage: float
    confidence_low: float
    leverage: float
    conviction: float
    weka_conviction: float
    chi_square: float
    chi_square_p: float
    fisher_p: float
    all_confidence: float
    max_confidence: float
    cosine: float
    kulczynski: float
    imbalance_ratio: float
    jaccard: float
    phi: float
    odds_ratio: float
    odds_ratio_low: float
    odds_ratio_high: float
    relative_risk: float
    relative_risk_low: float
    relative_risk_high: float
    certainty: float
    zhang: float
    # These are there if the result has them as columns.
    fisher_p_bonferroni: float
    fisher_p_bh: float
    improvement: float
    level: int
    restates_ancestor: bool
    test_count: int
    test_support: float
    test_confidence: float
    test_lift: float
    productive_p: float
    item: str
    segment: str
    difference: float
    difference_p: float
    supporting: str

    def __str__(self) -> str:
        return f"{{{', '.join(self.premise)}}} => {{{', '.join(self.consequence)}}}"


@dataclass(frozen=True, eq=False, repr=False)
class TwoSided(Generic[Side]):
    """Rules between itemsets, or between sequences."""

    premise: Side
    consequence: Side
    count: Array

    row_type: ClassVar[type[AnyRule[Any]]]

    def __len__(self) -> int:
        return len(self.count)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.rows({}))

    def rows(self, extra: Mapping[str, Array]) -> list[Any]:
        """An object for each rule, with the `extra` columns among its attributes."""
        sides = self.premise.shared_names(), self.consequence.shared_names()
        counts = self.premise.count, self.consequence.count, self.count
        columns = zip(FIELDS, (*sides, *counts, np.full(len(self), self.total)), strict=True)
        block = _Block({**extra, **dict(columns)})
        return list(map(self.row_type, repeat(block), range(len(self))))

    @property
    def total(self) -> int:
        return self.premise.total

    @property
    def counts(self) -> Counts:
        return Counts.of(self.premise.count, self.consequence.count, self.count, self.total)

    def measure(self, name: str) -> Array:
        return self.counts.measure(name)

    def take(self, rows: Array | slice) -> Self:
        premise, consequence = self.premise.take(rows), self.consequence.take(rows)
        return replace(self, premise=premise, consequence=consequence, count=self.count[rows])


class Rules(TwoSided[Itemsets]):
    """`count` has the baskets that hold both sides."""

    row_type = Rule
