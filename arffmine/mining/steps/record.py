"""What the steps of a search found, and the forms in which they print."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from arffmine.mining.steps.drawing import boxes
from arffmine.mining.steps.sections import Section, as_latex, as_markdown, as_text
from arffmine.results.notation import itemset_text, sequence_text
from arffmine.results.result import Chunks, Result

STEPS_VERSION = 1  # of the fields that the working adds to a JSON result
SEE_MORE = "To see them, raise the minimum support, or raise --step-limit."
Names = tuple[str, ...]
Pattern = Names | tuple[Names, ...]  # an itemset, or a sequence's elements


class ShownSearch(NamedTuple):
    """One search whose working is wanted."""

    items: Sequence[int]  # in sorted order
    min_count: int
    max_length: int | None
    limit: int  # the most lines that a step lists


@dataclass(frozen=True)
class Candidate:
    """It was either counted, or pruned because of an infrequent subset."""

    items: Pattern
    count: int | None = None
    pruned_by: Pattern | None = None


@dataclass(frozen=True)
class Step:
    """One size of a level-wise search. Past the limit it has its totals and no `candidates`."""

    size: int
    min_count: int
    joined: int
    pruned: int | None  # None if there were too many to try
    frequent: int
    candidates: Sequence[Candidate]
    level: int | None = None  # in a hierarchy


class Steps(Result):
    """The working. It has an entry for each step, and prints as the command shows it.

    `details` has the rest by the names that JSON gives it, such as `details["fp_tree"]`.
    """

    formats = ("text", "json", "markdown", "latex")
    template, boxes = "mining/steps/steps.html", staticmethod(boxes)  # for a page

    def __init__(
        self, entries: Sequence[Any], sections: Sequence[Section], details: Mapping[str, Any]
    ) -> None:
        self.entries, self.sections, self.details = entries, sections, details

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, index: int) -> Any:
        return self.entries[index]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.entries)

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return "".join(map(str, self.render("markdown")))

    def render(self, format: str) -> Chunks:
        if format == "json":
            return ["{\n", ",\n".join(self.json_fields()), "\n}\n"]
        write = {"text": as_text, "markdown": as_markdown, "latex": as_latex}[format]
        return (chunk for section in self.sections for chunk in write(section))

    def json_fields(self) -> Iterator[str]:
        import json

        fields = {"steps_version": STEPS_VERSION, "steps": self.entries, **self.details}
        for name, value in fields.items():
            yield f' "{name}": {json.dumps(value, default=_known_fields)}'


def _known_fields(record: Any) -> dict[str, Any]:
    return asdict(record, dict_factory=lambda pairs: {k: v for k, v in pairs if v is not None})


def pattern_text(pattern: Pattern) -> str:
    """`{beer, bread}` or `<{30}{40,70}>`."""
    elements = [part for part in pattern if not isinstance(part, str)]
    return sequence_text(elements) if elements else itemset_text(map(str, pattern))


def sorted_items(items: Sequence[int], labels: Sequence[str]) -> list[int]:
    """As a person sorts their names: I2 comes before I10."""
    import re

    def key(item: int) -> tuple[list[tuple[int, str]], str]:
        parts = re.split(r"([0-9]+)", labels[item].casefold())
        digits_at_odd_places = enumerate(parts)
        return [(len(p.lstrip("0")) * (at % 2), p) for at, p in digits_at_odd_places], labels[item]

    return sorted(items, key=key)
