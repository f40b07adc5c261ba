"""Tertius's options, and the literals that they allow on each side of a rule."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from arffmine.engine.bitmaps import Bitmaps
from arffmine.errors import OptionError
from arffmine.model.arrays import Array, indptr_of
from arffmine.model.dataset import Attribute, Dataset
from arffmine.model.positions import attribute_index
from arffmine.options import option
from arffmine.weka.associator import AssociatorOptions
from arffmine.weka.miners.counting import EVERY_ROW

USUAL_VALUES, USUAL_LITERALS = 10, 4


class TertiusOptions(AssociatorOptions):
    """Tertius"""

    weka_class = "weka.associations.Tertius"
    echo_order = "-K -F -C -N -R -L -G -S -c -H -E -M -T -I -O -P"
    lacks = ("-p",)

    num_values: int | None = option(
        "-K", None, "Report the rules with this many best confirmations. Default: 10.", at_least=1
    )
    min_confirmation: float = option(
        "-C",
        0.0,
        "Report every rule with this confirmation, in place of -K.",
        at_least=0,
        at_most=1,
    )
    min_frequency: float = option(
        "-F",
        0.0,
        "Minimum fraction of rows in which the body is true, and in which the head is false.",
        at_least=0,
        at_most=1,
    )
    max_noise: float = option(
        "-N", 1.0, "The largest share of rows that may break a rule.", at_least=0, at_most=1
    )
    max_literals: int | None = option(
        "-L",
        None,
        "The most literals in a rule. Default: 4, but a long search stops with advice.",
        at_least=1,
    )
    negation: int = option(
        "-G",
        0,
        "Allow `not`: 0 nowhere, 1 in the body, 2 in the head, 3 in both.",
        at_least=0,
        at_most=3,
    )
    repeat_attributes: bool = option("-R", False, "Allow an attribute twice in a rule.")
    classification: bool = option("-S", False, "Mine only rules that predict the class.")
    class_index: str = option(
        "-c", "0", "The class: a position from 0, -1 for the last, or a name.", metavar="CLASS"
    )
    horn: bool = option("-H", False, "Allow only one literal in the head.")
    keep_equivalent: bool = option("-E", False, "Keep a rule that mirrors another.")
    keep_same_clauses: bool = option("-M", False, "Keep a rule that rearranges a better one.")
    keep_subsumed: bool = option("-T", False, "Keep a rule that a shorter one implies.")
    missing: int = option(
        "-I",
        0,
        "A missing value makes `x = label`: 0 neither true nor false, 1 false, "
        "2 false and `x = ?` true.",
        at_least=0,
        at_most=2,
    )
    roc: bool = option("-O", False, "Print each rule's true and false positive rates.")
    show_values: int = option(
        "-P", 0, "Weka's live output. Only 0 is available.", at_least=0, at_most=0
    )

    def check(self) -> None:
        if self.num_values and self.min_confirmation:
            raise OptionError("-K and -C each say how many rules to report. Keep one.")
        if self.horn and self.negation:
            raise OptionError("-H allows no negation. Leave out -H or -G.")

    @property
    def wanted(self) -> int | None:
        """How many distinct confirmations to report; None for all."""
        return None if self.min_confirmation else self.num_values or USUAL_VALUES

    @property
    def longest(self) -> int:
        return self.max_literals or USUAL_LITERALS

    def class_position(self, data: Dataset) -> int:
        word = "last" if self.class_index == "-1" else self.class_index
        return attribute_index(word, data.names, weka=True, start=0)

    def echoed(self) -> Mapping[str | None, object]:
        return {
            "-K": self.wanted or False,
            "-C": self.min_confirmation or False,
            "-L": self.longest,
        }


class Literal(NamedTuple):
    """A literal on one side of a rule.

    Its code is 4 * slot + 2 * (it is the slot's second) + (it is in the head). So codes rise in the
    order of the search, and `code ^ 3` is the opposite literal on the other side.
    """

    code: int
    attribute: int
    name: str
    label: str
    is_negated: bool

    @property
    def in_head(self) -> bool:
        return bool(self.code & 1)


class _Slot(NamedTuple):
    label: str
    opposite: str | None  # the other of two labels; None for `not label`
    true: Array  # bitmaps
    false: Array


def allowed_literals(
    data: Dataset, items: Bitmaps, options: TertiusOptions
) -> tuple[list[Literal], Bitmaps]:
    """With the rows in which each helps to break a rule: true in the body, or false in the head."""
    target, every_row = options.class_position(data), items.words[EVERY_ROW]
    first_item = indptr_of(np.array([len(attribute.labels) for attribute in data.attributes]))
    order = [*(at for at in range(len(data.attributes)) if at != target), target]
    slots = (
        (at, slot)
        for at in order
        for labels in [items.words[first_item[at] : first_item[at + 1]]]
        for slot in _slots(data.attributes[at], labels, every_row, options.missing)
    )
    literals, rows = [], []
    for number, (at, slot) in enumerate(slots):
        for kind in range(4):
            is_second, in_head = divmod(kind, 2)
            is_negated = bool(is_second) and slot.opposite is None
            if is_negated and not options.negation & (2 if in_head else 1):
                continue
            if options.classification and in_head != (at == target):
                continue
            label = slot.opposite if is_second and slot.opposite is not None else slot.label
            literals.append(
                Literal(4 * number + kind, at, data.attributes[at].name, label, is_negated)
            )
            rows.append(slot.true if is_second == in_head else slot.false)
    return literals, items._replace(words=np.array([*rows, every_row]))


def _slots(attribute: Attribute, labels: Array, every_row: Array, missing: int) -> Iterator[_Slot]:
    known = np.bitwise_or.reduce(labels, axis=0)
    missing_counts = missing > 0 and bool((known != every_row).any())
    if len(labels) == 2 and not missing_counts:
        yield _Slot(attribute.labels[0], attribute.labels[1], labels[0], labels[1])
        return
    for label, rows in zip(attribute.labels, labels, strict=True):
        yield _Slot(label, None, rows, (every_row if missing else known) & ~rows)
    if missing == 2 and missing_counts:
        yield _Slot("?", None, every_row & ~known, known)
