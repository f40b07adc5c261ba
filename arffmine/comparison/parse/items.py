"""Split a side of a rule into items. Weka does not quote them, and they may hold any character."""

from collections.abc import Iterable, Sequence

from arffmine.comparison.parse.pasting import squeezed
from arffmine.comparison.parse.printed import ITEMSET, Entry, Items, Model, Report

MAX_WORDS = 100  # in a label


class ItemSplitter:
    """Between two equals signs lies either the inside of one item, or a label and the next name.

    Which it is, and where the label ends, is settled by the items that are known: the data's,
    and those that begin and end the sides in the reports themselves.
    """

    def __init__(self, reports: Sequence[Report], known: Sequence[str] = ()) -> None:
        self._known = set(known)
        self._spelling = {squeezed(item): item for item in known}
        self._sides: dict[tuple[str, str], Items] = {}
        self._cuts: dict[tuple[str, str], tuple[str, str] | None] = {}
        self.guesses: list[str] = []  # the stretches that nothing settled
        pieces = [item.split("=") for item in self._spelling]
        pieces += [
            [*squeezed(n).split("="), ""] for r in reports for n in r.preamble.attribute_names
        ]
        self._insides = {piece for item in pieces for piece in item[1:-1]}
        if not known:
            pieces += [squeezed(side).split("=") for side in _every_side(reports)]
        self._names = {item[0] for item in pieces}
        self._labels = {item[-1] for item in pieces}

    def sides(self, entry: Entry, model: Model) -> tuple[Items, ...]:
        if model.split:
            return tuple(map(model.split, entry.sides))
        return tuple(
            map(self._items, entry.sides, " " if entry.kind is ITEMSET else model.separators)
        )

    def _items(self, side: str, separator: str) -> Items:
        if (items := self._sides.get((side, separator))) is None:
            first, *between = side.split("=")
            split = [first]
            for chunk in between[:-1]:
                label, *next_name = self._cut(chunk, separator) or [chunk]
                split[-1] += "=" + label
                split += next_name
            split[-1] += "".join("=" + last for last in between[-1:])
            items = self._sides[side, separator] = tuple(map(self._spelled, split))
        return items

    def _spelled(self, item: str) -> str:
        return item if item in self._known else self._spelling.get(squeezed(item), item.strip())

    def _cut(self, chunk: str, separator: str) -> tuple[str, str] | None:
        if (chunk, separator) not in self._cuts:
            self._cuts[chunk, separator] = self._best_cut(chunk, separator)
        return self._cuts[chunk, separator]

    def _best_cut(self, chunk: str, separator: str) -> tuple[str, str] | None:
        words = chunk.split(separator, MAX_WORDS)
        cuts = [
            (separator.join(words[:n]), separator.join(words[n:])) for n in range(1, len(words))
        ]
        evidence = {
            cut: (squeezed(cut[0]) in self._labels) + 2 * (squeezed(cut[1]) in self._names)
            for cut in cuts
            if cut[0].strip() and cut[1].strip()
        }
        best = max(evidence, key=evidence.__getitem__, default=None)
        if best is None or (evidence[best] < 3 and squeezed(chunk) in self._insides):
            return None
        if not evidence[best] and len(evidence) > 1:
            self.guesses.append(chunk)
        return best


def _every_side(reports: Iterable[Report]) -> set[str]:
    models = [model for report in reports for model in report.models]
    listed = [entry for model in models for entry in model.patterns + model.itemsets]
    return {side for entry in listed for side in entry.sides}
