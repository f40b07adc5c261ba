"""GSP's report, and the options and the mistakes of Weka's that could have given one."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from arffmine.comparison.diff.rounding import printed
from arffmine.comparison.explain.faults import misread
from arffmine.comparison.explain.rerun import Attempt, Emulation, Guesser, Rerun
from arffmine.comparison.explain.thresholds import ROUND_SUPPORTS
from arffmine.comparison.parse.parser import COUNT, Entries, HeaderLine, Parser, leftovers
from arffmine.comparison.parse.pasting import one_line
from arffmine.comparison.parse.printed import Entry, EntryKind, Items, Model
from arffmine.engine.budget import Budget, TrialBudget
from arffmine.model.arrays import run_starts
from arffmine.model.dataset import MISSING, Dataset
from arffmine.weka.miners.gsp import FAULTS, GspOptions

SEQUENCE = EntryKind("sequence", ("count", "length"), lambda sides: "<{" + "}{".join(sides) + "}>")
LISTED = re.compile(
    r"- *([0-9]{1,5})-sequences"
    r"|(?:\[([0-9]{1,10})\]\s{0,40})?<\{((?:(?!<\{).)*?)\}>\s{0,40}\(([0-9]{1,15})\)",
    re.S,
)
SPARE_SEQUENCES = 10_000


class GspParser(Parser):
    miner, kind = "GeneralizedSequentialPatterns", SEQUENCE
    openings = ("Total number of frequent sequences",)
    title = rf"(?:{miner}\s+===+\s*)?(?:Number of cycles performed : \d+\s*)?"
    header = (
        HeaderLine("Number of cycles performed :", f" {COUNT}", "cycles"),
        HeaderLine("Total number of frequent sequences :", f" {COUNT}", "sequences found"),
        HeaderLine("Frequent Sequences Details", r" (?:\(filtered\))? :?"),
    )
    needed = frozenset({"sequences found"})
    sign, suspect = re.compile(r"\}>"), re.compile(r"<\{|\}>|^\[\d+\]")

    def entries(self, text: str, line: int) -> Entries:
        start, length = 0, None
        for match in LISTED.finditer(text):
            yield from leftovers(text[start : match.start()], line)
            line += text.count("\n", start, match.start())
            if match[1]:
                length = match[1]
            else:
                elements = tuple(re.split(r"\} ?\{", one_line(match[3])))
                number = int(match[2]) if match[2] else None
                size = len(elements) + match[3].count(",")
                yield Entry(SEQUENCE, line, number, elements, (match[4], length or str(size)))
            line += match[0].count("\n")
            start = match.end()
        yield from leftovers(text[start:], line)

    def completed(self, model: Model, head: str, listed: str, line: int) -> Model:
        return model._replace(split=_labels)


def _labels(element: str) -> Items:
    """GSP prints labels without their attributes."""
    return tuple(map(str.strip, element.split(",")))


class GspGuesser(Guesser[GspOptions]):
    parser = GspParser()

    def guesses(self, rerun: Rerun, base: GspOptions) -> Iterator[GspOptions]:
        """The lowest count shown is the threshold, unless it is false or -F hid lower ones."""
        model, total = rerun.model, max(len(np.unique(rerun.data.column(0))), 1)
        counts = np.unique(printed(model.patterns, "count")).tolist()
        supports = [_support(count, total) for count in counts[:2]] or [base.min_support, 1.0]
        if int(model.facts.get("sequences found", 0)) > len(model.patterns):
            below = {math.floor(s * total + 0.5): s for s in ROUND_SUPPORTS if s < supports[0]}
            for support, required in product([supports[0], *below.values()][:4], _filters(rerun)):
                yield replace(base, min_support=support, filter_attributes=required)
        yield from (replace(base, min_support=support) for support in supports)

    def trial_budget(self, rerun: Rerun) -> Budget:
        if (stated := rerun.model.facts.get("sequences found")) is None:
            return rerun.budget
        return TrialBudget(rerun.budget, 4 * int(stated) + SPARE_SEQUENCES)

    def emulations(
        self, rerun: Rerun, attempt: Attempt, asked: GspOptions | None
    ) -> Iterator[Emulation]:
        data = rerun.data
        index = (asked or GspOptions()).id_position(data)
        if 0 < len(data.attributes[index].labels) < len(run_starts(data.column(index))):
            yield misread(FAULTS["rows_apart"], rerun.on(_first_runs(data, index)), asked)
        if index and asked:
            mislabelled = rerun.on(_mislabelled(data, index))
            yield misread(FAULTS["id_position"], mislabelled, replace(asked, id_index="0"))


def _support(count: float, total: int) -> float:
    shares = [0.9, *(round(count / total, digits) for digits in range(1, 16))]
    return next((share for share in shares if math.floor(share * total + 0.5) == count), 1.0)


def _filters(rerun: Rerun) -> list[str]:
    """The attributes that have a label in every element shown: all of them, then each."""
    elements = {side for pattern in rerun.model.patterns for side in rerun.recounter.sides(pattern)}
    always = [
        str(position)
        for position, attribute in enumerate(rerun.data.attributes[1:])
        if not any(map(set(attribute.labels).isdisjoint, elements))
    ]
    return list(dict.fromkeys([",".join(always), *always[:1]])) if always else []


def _first_runs(data: Dataset, index: int) -> Dataset:
    """GSP takes one run of adjacent rows for each declared id, and stops."""
    starts = run_starts(data.column(index))
    read = data.take(slice(int(starts[len(data.attributes[index].labels)])))
    columns = [read.column(at) for at in range(len(data.attributes))]
    columns[index] = starts.searchsorted(np.arange(len(read)), "right") - 1
    return replace(read, cells=tuple(columns))


def _mislabelled(data: Dataset, index: int) -> Dataset:
    """GSP takes the id out of the rows, but the first attribute out of the header."""
    order = [index, *(at for at in range(len(data.attributes)) if at != index)]
    attributes = (data.attributes[index], *data.attributes[1:])
    columns = [
        np.where(values < len(attribute.labels), values, MISSING)
        for attribute, values in zip(attributes, map(data.column, order), strict=True)
    ]
    return replace(data, attributes=attributes, cells=tuple(columns))
