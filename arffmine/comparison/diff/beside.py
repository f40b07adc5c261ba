"""Two reports side by side, for the page."""

from typing import NamedTuple

from arffmine.comparison.diff.alignment import Alignment
from arffmine.comparison.parse.printed import ITEMSET, Entry


class Cell(NamedTuple):
    number: int | None
    text: str
    figures: dict[str, str]


class PairedRow(NamedTuple):
    saved: Cell | None
    other: Cell | None
    changed: set[str]  # the figures that differ

    @property
    def differs(self) -> bool:
        moved = self.saved and self.other and self.saved.number != self.other.number
        return bool(self.changed or moved or not (self.saved and self.other))


def side_by_side(alignment: Alignment, most: int) -> tuple[list[PairedRow], int]:
    """In the saved order, and how many there are in all. Rows that differ are the last to go."""
    changed: dict[Entry, set[str]] = {}
    for change in alignment.changes:
        changed.setdefault(change.pair.saved, set()).add(change.name)
    pairs = [*alignment.pairs, *((entry, None) for entry in alignment.only_saved)]
    rows = [
        PairedRow(_cell(saved), other and _cell(other), changed.get(saved, set()))
        for saved, other in sorted(pairs, key=lambda pair: (pair[0].kind is ITEMSET, pair[0].line))
    ]
    rows += [PairedRow(None, _cell(entry), set()) for entry in alignment.only_other]
    kept = sorted(range(len(rows)), key=lambda at: not rows[at].differs)[:most]
    return [rows[at] for at in sorted(kept)], len(rows)


def _cell(entry: Entry) -> Cell:
    named = zip(entry.kind.figures, entry.figures, strict=True)
    figures = {name: text for name, text in named if text is not None}
    return Cell(entry.number, entry.kind.spell(entry.sides), figures)
