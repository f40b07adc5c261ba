"""One of arffmine's own results as a report, so that it compares like any other."""

from dataclasses import replace

from arffmine.comparison.diff.alignment import value_of
from arffmine.comparison.parse.printed import (
    METRICS,
    RULE_COUNTS,
    Entry,
    EntryKind,
    Items,
    Model,
    Preamble,
    Report,
)
from arffmine.java import rounded
from arffmine.model.arrays import Array
from arffmine.results.listing import Listing, Side
from arffmine.results.notation import itemset_text

MINER = "arffmine"
SETTINGS = ("min_support", "min_count", "min_confidence")
AS_WEKA = {"weka conviction": "conviction", "conviction": "textbook conviction"}
THEN = "=>"  # a side of its own, between the elements of a sequence rule's two halves


def as_report(listing: Listing, source: str) -> Report:
    columns = {name.replace("_", " "): column for name, column in listing.figures().items()}
    names = sorted(columns, key=lambda name: RULE_COUNTS.index(name) if name in RULE_COUNTS else 2)
    noun = listing.kind.removesuffix("s")
    items: dict[str, Items] = {THEN: (THEN,)}
    kind = EntryKind(noun, tuple(AS_WEKA.get(name, name) for name in names), _SPELLING[noun])
    first, *second = (_sides(side, items) for side in listing.sides.values())
    between = (THEN,) * (noun == "sequence rule")
    sides = [(*a, *between, *b) for a, b in zip(first, *second, strict=True)] if second else first
    rows = zip(sides, zip(*(_texts(columns[name]) for name in names), strict=True), strict=True)
    entries = [Entry(kind, 0, None, *row) for row in rows]
    facts = {
        name.replace("min_", "minimum "): str(listing.origin.facts[name])
        for name in SETTINGS
        if name in listing.origin.facts
    }
    model = Model(MINER, kind, facts, False, entries, [], [], split=items.__getitem__)
    total = str(listing.found.total) if listing.found.total else None
    return Report(source, Preamble(instances=total), [model], "\n".join(map(str, entries)))


def _elements(sides: tuple[str, ...]) -> str:
    return "<" + "".join(sides).replace(THEN, f"> {THEN} <") + ">"


_SPELLING = {
    "itemset": "".join,
    "rule": " => ".join,
    "sequence": _elements,
    "sequence rule": _elements,
}


def _sides(side: Side, items: dict[str, Items]) -> list[tuple[str, ...]]:
    """Each pattern's itemsets as text. `items` gathers what each text stands for."""
    texts: dict[Items, str] = {}
    patterns = [(one[0],) if isinstance(one[0][0], str) else one[0] for one in side]
    for itemset in {itemset for pattern in patterns for itemset in pattern}:
        texts[itemset] = itemset_text(itemset)
        items[texts[itemset]] = itemset
    return [tuple(map(texts.__getitem__, pattern)) for pattern in patterns]


def _texts(column: Array) -> list[str]:
    """Twelve digits leave out the last bits, in which two ways to a measure may differ."""
    return [
        f"{value:.12g}" if isinstance(value, float) else str(value) for value in column.tolist()
    ]


def like_weka(report: Report, other: Report) -> Report:
    """A result that meets one of Weka's reports takes on its names and its rounding."""
    model = report.model
    if model.miner != MINER or other.model.miner == MINER or (split := model.split) is None:
        return report

    def named(side: str) -> Items:
        if other.model.kind.noun == "sequence":  # GSP prints labels alone
            return tuple(item.partition("=")[2] or item for item in split(side))
        return tuple(item if "=" in item else f"{item}=t" for item in split(side))

    places = {**dict.fromkeys(METRICS, 2), "accuracy": 5, "confirmation": 6}
    names = tuple(name for name in model.kind.figures if name in other.model.kind.figures)
    kind = replace(model.kind, figures=names)

    def figure(entry: Entry, name: str) -> str | None:
        text = entry.figure(name)
        return rounded(value_of(text), places[name]) if name in places else text

    entries = [
        e._replace(kind=kind, figures=tuple(figure(e, n) for n in names)) for e in model.patterns
    ]
    return report._replace(
        models=[model._replace(kind=kind, facts={}, patterns=entries, split=named)]
    )
