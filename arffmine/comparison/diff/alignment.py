"""Set two models side by side, by what their patterns hold and not by how they print."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from arffmine.comparison.parse.items import ItemSplitter
from arffmine.comparison.parse.pasting import squeezed
from arffmine.comparison.parse.printed import Entry, Model

NOT_SHOWN = "nothing"


class Difference(NamedTuple):
    subject: str  # a rule, or a line of the header
    aspect: str  # such as "count", "lift", "presence" or "position"
    saved: str
    other: str
    line: int | None = None  # in the saved report


class Pair(NamedTuple):
    saved: Entry
    other: Entry


class Change(NamedTuple):
    """A figure that a pair prints in two ways."""

    pair: Pair
    name: str

    @property
    def texts(self) -> tuple[str | None, str | None]:
        return self.pair.saved.figure(self.name), self.pair.other.figure(self.name)

    @property
    def gap(self) -> float:
        saved, other = map(value_of, self.texts)
        return abs(saved - other)

    def difference(self) -> Difference:
        saved, other = (text or NOT_SHOWN for text in self.texts)
        return Difference(str(self.pair.saved), self.name, saved, other, self.pair.saved.line)


class Alignment(NamedTuple):
    saved: Model
    other: Model
    pairs: list[Pair]  # in the saved order
    changes: list[Change]
    only_saved: list[Entry]
    only_other: list[Entry]
    facts: list[Difference]
    misplaced: list[Difference]

    def differences(self) -> list[Difference]:
        return [
            *(change.difference() for change in self.changes),
            *(Difference(str(e), "presence", "present", "absent", e.line) for e in self.only_saved),
            *(Difference(str(e), "presence", "absent", "present") for e in self.only_other),
            *self.misplaced,
            *self.facts,
        ]

    def joined(self, earlier: "Alignment") -> "Alignment":
        """With the differences of another pair of models too."""
        lists = {name: getattr(self, name) + getattr(earlier, name) for name in self._fields[3:]}
        return self._replace(**lists)

    @property
    def size(self) -> int:
        return sum(len(getattr(self, name)) for name in self._fields[3:])


def value_of(text: str | None) -> float:
    """A printed figure, or NaN."""
    try:
        return float((text or "").replace(",", "."))
    except ValueError:
        return float("nan")


def align(saved: Model, other: Model, splitter: ItemSplitter) -> Alignment:
    """A report is not blamed for having no -I."""
    both_list = bool(saved.itemsets and other.itemsets)
    mine = saved.patterns + saved.itemsets * both_list
    theirs = other.patterns + other.itemsets * both_list
    partners: dict[int, int] = {}
    for verbatim in (True, False):  # GSP can print two patterns alike, so counts come first
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        taken = set(partners.values())
        for index, entry in enumerate(theirs):
            if index not in taken:
                waiting[_key(entry, other, splitter, verbatim)].append(index)
        for index, entry in enumerate(mine):
            if index not in partners and (
                found := waiting.get(_key(entry, saved, splitter, verbatim))
            ):
                partners[index] = found.popleft()
    pairs = [Pair(mine[index], theirs[partners[index]]) for index in sorted(partners)]
    taken = set(partners.values())
    return Alignment(
        saved,
        other,
        pairs,
        list(_changes(pairs)),
        [entry for index, entry in enumerate(mine) if index not in partners],
        [entry for index, entry in enumerate(theirs) if index not in taken],
        list(_fact_differences(saved, other)),
        misplaced=[],
    )


def _key(entry: Entry, model: Model, splitter: ItemSplitter, verbatim: bool) -> Hashable:
    if verbatim:
        return entry.sides, entry.figures[:2]
    return tuple(tuple(sorted(map(squeezed, side))) for side in splitter.sides(entry, model))


def _changes(pairs: list[Pair]) -> Iterator[Change]:
    for pair in pairs:
        if pair.saved.figures != pair.other.figures or pair.saved.kind is not pair.other.kind:
            for name in dict.fromkeys(pair.saved.kind.figures + pair.other.kind.figures):
                if pair.saved.figure(name) != pair.other.figure(name):
                    yield Change(pair, name)


def _fact_differences(saved: Model, other: Model) -> Iterator[Difference]:
    all_count = saved.is_whole and other.is_whole and saved.miner == other.miner
    for name in saved.facts | other.facts:
        mine, theirs = saved.facts.get(name), other.facts.get(name)
        counts = (mine and theirs) or (all_count and name != "metric")
        if counts and mine != theirs and value_of(mine) != value_of(theirs):
            yield Difference(name, "value", mine or NOT_SHOWN, theirs or NOT_SHOWN)
    if saved.metric != other.metric and all(
        [saved.metric, other.metric, saved.patterns, other.patterns]
    ):
        yield Difference("ranking", "value", saved.metric, other.metric)
