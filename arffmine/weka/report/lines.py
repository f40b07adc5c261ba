"""Rules and itemsets as the lines of Weka's reports, a block at a time."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from arffmine.io.text.numerals import number_strings
from arffmine.io.text.strings import StringArray, beside
from arffmine.model.arrays import Array
from arffmine.model.itemsets import Itemsets
from arffmine.model.rules import Rules
from arffmine.weka.miners.options import METRICS, AprioriOptions

BLOCK_ROWS = 1 << 13
FIELD = "#"  # in a line's pattern, where a cell goes
LEVERAGE_IN_ROWS = "leverage in rows"
APRIORI_FIGURES = ("confidence", "lift", "leverage", LEVERAGE_IN_ROWS, "conviction")
HEADINGS = (
    *("Number", "Premise", "Premise Support", "Consequence", "Consequence Support"),
    *("Confidence", "Lift", "Leverage", "LeverageT", "Conviction"),
)


def apriori_lines(rules: Rules, options: AprioriOptions) -> Iterator[bytes]:
    figures = APRIORI_FIGURES[:1] if options.car else APRIORI_FIGURES
    if options.is_delimited:
        headings = HEADINGS[: 5 + len(figures)]
        yield ",".join(headings).encode() + b"\n"  # with commas, whatever -B says
        after = [options.delimiters[0]] * (len(headings) - 1) + [""]
    elif options.car:
        after = ". # # ==> # #    conf:(#)".split(FIELD)
    else:
        parts = dict(zip(METRICS, ["conf:(#)", "lift:(#)", "lev:(#) [#]", "conv:(#)"], strict=True))
        gap = " " * (options.metric != "confidence")
        parts[options.metric] = f"<{gap}{parts[options.metric]}>"
        after = (". # # ==> # #    " + " ".join(parts.values())).split(FIELD)
    between_items = options.delimiters[1] if options.is_delimited else " "
    yield from rule_lines(
        rules, options.num_rules, between_items, metric_cells(rules, figures), after
    )


def itemset_lines(itemsets: Itemsets) -> Iterator[bytes]:
    names = _Names(itemsets.labels, " ")
    for rows in _blocks(len(itemsets)):
        block = itemsets.take(rows)
        yield beside(names.of(block), number_strings(block.count, before=" "), "\n").text()


def class_pair_lines(pairs: Rules, first_class: int) -> Iterator[bytes]:
    """Two lines each: the premise, then its class label's index, with their counts."""
    names = _Names(pairs.premise.labels, " ")
    for rows in _blocks(len(pairs)):
        block = pairs.take(rows)
        label = block.consequence.members().values - first_class
        cells = [
            names.of(block.premise),
            *map(number_strings, (block.premise.count, label, block.count)),
        ]
        yield _lines(cells, [" ", "\n", "  ", ""])


def rule_lines(
    rules: Rules,
    widest: int,
    between_items: str,
    figures: Callable[[slice], Iterable[StringArray]],
    after: Sequence[str],
) -> Iterator[bytes]:
    """`after` has the text that follows each cell: number, sides with counts, and `figures`."""
    width = number_width(widest)
    indents = StringArray.of(" " * (width - digits) for digits in range(1, width + 1))
    names = _Names(rules.premise.labels, between_items)
    for rows in _blocks(len(rules)):
        block, numbers = rules.take(rows), np.arange(rows.start, rows.stop) + 1
        indent = indents.take((10.0 ** np.arange(1, width)).searchsorted(numbers, "right"))
        cells = [
            beside(indent, number_strings(numbers)),
            names.of(block.premise),
            number_strings(block.premise.count),
            names.of(block.consequence),
            number_strings(block.count),
            *figures(rows),
        ]
        yield _lines(cells, after)


def number_width(widest: int) -> int:
    """As Weka works it out: 3 for 1000."""
    return int(math.log(widest) / math.log(10) + 1)


def metric_cells(rules: Rules, names: Iterable[str]) -> Callable[[slice], list[StringArray]]:
    return lambda rows: [number_strings(_figure(rules.take(rows), name), 2) for name in names]


def _figure(rules: Rules, name: str) -> Array:
    if name == LEVERAGE_IN_ROWS:
        return (rules.measure("leverage") * rules.total).astype(np.int64)
    return rules.measure(METRICS[name])


def _lines(cells: Sequence[StringArray], after: Sequence[str]) -> bytes:
    texts = [*after[:-1], after[-1] + "\n"]
    return beside(*(part for pair in zip(cells, texts, strict=True) for part in pair)).text()


def _blocks(length: int) -> Iterator[slice]:
    return (slice(at, min(at + BLOCK_ROWS, length)) for at in range(0, length, BLOCK_ROWS))


class _Names:
    """Joins the names of each set's items."""

    def __init__(self, labels: Sequence[str], between: str) -> None:
        self._pieces = StringArray.of(text for label in labels for text in (label + between, label))

    def of(self, itemsets: Itemsets) -> StringArray:
        indptr, items = itemsets.members()
        codes = 2 * items
        codes[indptr[1:] - 1] += 1
        return self._pieces.take(codes).grouped(indptr)
