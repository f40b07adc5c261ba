"""Mining a hierarchy from the top down (Han and Fu 1995): what each level looks at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from arffmine.mining.constraints import both
from arffmine.mining.levels import Levels
from arffmine.mining.steps.record import SEE_MORE, Names, sorted_items
from arffmine.mining.steps.sections import Section
from arffmine.model.arrays import Array
from arffmine.results.notation import quote_name
from arffmine.wording import counted


@dataclass(frozen=True)
class Skipped:
    item: str
    infrequent_parents: Names  # or parents that were not examined themselves


@dataclass(frozen=True)
class Level:
    level: int
    min_count: int
    not_examined: Sequence[Skipped]


def levels_of(
    levels: Levels, min_counts: Sequence[int], allowed: Array | None
) -> Iterator[tuple[Level, Array | None]]:
    """Each level, with the items that its search takes."""
    hierarchy, parents = levels.hierarchy, levels.hierarchy.parents.tolist()
    labels = hierarchy.labels
    for depth, min_count, examined, frequent in levels.descent(min_counts):
        passed_over = (hierarchy.level == depth) & ~examined & (levels.item_counts > 0)
        skipped = [
            Skipped(labels[item], tuple(labels[p] for p in parents[item] if not frequent[p]))
            for item in sorted_items(passed_over.nonzero()[0].tolist(), labels)
        ]
        yield Level(depth, min_count, skipped), both(allowed, examined | frequent & levels.crossing)


def level_section(level: Level, limit: int) -> Section:
    text, skipped = f"The minimum count at this level is {level.min_count:,}.", level.not_examined
    if skipped:
        text += (
            f" Not examined, because a parent is not frequent: {counted(len(skipped), 'items')}."
        )
    if len(skipped) > limit:
        return Section(f"Level {level.level}", f"{text} {SEE_MORE}")
    rows = [(quote_name(s.item), ", ".join(map(quote_name, s.infrequent_parents))) for s in skipped]
    return Section(f"Level {level.level}", text, ("not examined", "its parent"), rows)
