"""What a Weka report says, as it says it. Figures stay text, since their rounding is evidence."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

Items = tuple[str, ...]

METRICS = ("confidence", "lift", "leverage", "conviction")  # in the order of Weka's -T
RULE_COUNTS = ("premise count", "count")


@dataclass(frozen=True, eq=False)
class EntryKind:
    noun: str
    figures: tuple[str, ...]  # the names of what is printed beside it
    spell: Callable[[tuple[str, ...]], str] = " ==> ".join

    @property
    def can_recount(self) -> bool:
        return self.figures[:2] == RULE_COUNTS


RULE = EntryKind("rule", (*RULE_COUNTS, *METRICS[:3], "leverage count", METRICS[3]))
ITEMSET = EntryKind("itemset", ("count", "class label", "count with the class"))


class Entry(NamedTuple):
    """One rule, itemset or sequence."""

    kind: EntryKind
    line: int
    number: int | None
    sides: tuple[str, ...]  # premise and consequence, or the elements; not yet split into items
    figures: tuple[str | None, ...]  # beside those of the kind; None where the text has none

    def figure(self, name: str) -> str | None:
        names = self.kind.figures
        return self.figures[names.index(name)] if name in names else None

    def __str__(self) -> str:
        return f"{self.kind.noun} {self.kind.spell(self.sides)}"


class Unread(NamedTuple):
    line: int
    text: str


class Model(NamedTuple):
    """One miner's output. Apriori's -V prints one for each cycle."""

    miner: str  # its class, without the package
    kind: EntryKind  # of the patterns
    facts: dict[str, str]  # the header's figures, such as "cycles" and "size of L(2)"
    is_whole: bool  # whether the header is there; if not, this is a fragment
    patterns: list[Entry]
    unread: list[Unread]
    itemsets: list[Entry]
    metric: str = ""  # the figure that ranks the patterns, if one does
    separators: tuple[str, str] = (" ", " ")  # between the items of each side
    split: Callable[[str], Items] | None = None  # a side's items, where the text leaves no doubt
    delimiter: str = ""  # between the fields of -B
    is_recount: bool = False  # these are another model's patterns, with the data's figures
    number_width: int | None = None  # of the rule numbers, if their alignment has survived

    @property
    def unit(self) -> str:
        return self.kind.noun + "s"

    @property
    def last_number(self) -> int:
        """How many patterns the run had, at the least."""
        return max([len(self.patterns), *(entry.number or 0 for entry in self.patterns[-1:])])


class Preamble(NamedTuple):
    """What the Explorer and FilteredAssociator say about the run and the data."""

    scheme: str | None = None
    relation: str | None = None
    instances: str | None = None
    attribute_count: str | None = None
    attribute_names: tuple[str, ...] = ()
    miner_scheme: str | None = None  # FilteredAssociator's inner miner, with its options
    filter_scheme: str | None = None
    filtered_header: str | None = None


class Report(NamedTuple):
    source: str
    preamble: Preamble
    models: list[Model]  # the last is the result
    body: str  # the text of the models, without what frames them
    number: int = 0  # from 1, if the text holds several reports

    @property
    def name(self) -> str:
        return f"{self.source}, report {self.number}" if self.number else self.source

    @property
    def model(self) -> Model:
        return self.models[-1]
