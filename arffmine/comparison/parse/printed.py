"""What a Weka report says, as it says it. Figures stay text, since their rounding is evidence."""

from typing import Literal, NamedTuple

Miner = Literal["Apriori", "FPGrowth", "GeneralizedSequentialPatterns"]
Kind = Literal["rule", "itemset", "sequence"]

GSP: Miner = "GeneralizedSequentialPatterns"
METRICS = ("confidence", "lift", "leverage", "conviction")  # in the order of Weka's -T
FIGURES: dict[Kind, tuple[str, ...]] = {
    "rule": (
        "premise count",
        "count",
        "confidence",
        "lift",
        "leverage",
        "leverage count",
        "conviction",
    ),
    "itemset": ("count", "class label", "count with the class"),
    "sequence": ("count", "length"),
}


class Entry(NamedTuple):
    """One rule, itemset or sequence."""

    kind: Kind
    line: int
    number: int | None
    sides: tuple[str, ...]  # premise and consequence, or the elements; not yet split into items
    figures: tuple[str | None, ...]  # beside FIGURES[kind]; None where the text has none

    def figure(self, name: str) -> str | None:
        return self.figures[FIGURES[self.kind].index(name)]

    def __str__(self) -> str:
        if self.kind == "sequence":
            return "sequence <{" + "}{".join(self.sides) + "}>"
        return f"{self.kind} " + " ==> ".join(self.sides)


class Unread(NamedTuple):
    line: int
    text: str


class Model(NamedTuple):
    """One miner's output. Apriori's -V prints one for each cycle."""

    miner: Miner
    facts: dict[str, str]  # the header's figures, such as "cycles" and "size of L(2)"
    patterns: list[Entry]  # rules or sequences
    itemsets: list[Entry]
    unread: list[Unread]
    metric: str = "confidence"
    separator: str = " "  # between items
    delimiter: str = ""  # between the fields of -B
    number_width: int | None = None  # of the rule numbers, if their alignment has survived

    @property
    def unit(self) -> str:
        return "sequences" if self.miner == GSP else "rules"

    @property
    def is_whole(self) -> bool:
        """Whether the header is there. If not, this is a fragment."""
        needed = {
            "Apriori": {"minimum support", "minimum metric", "cycles"},
            "FPGrowth": {"rules found"},
            GSP: {"sequences found"},
        }
        return "outcome" in self.facts or needed[self.miner] <= self.facts.keys()


class Frame(NamedTuple):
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
    frame: Frame
    models: list[Model]  # the last is the result
    body: str  # the text of the models, without what frames them

    @property
    def model(self) -> Model:
        return self.models[-1]
