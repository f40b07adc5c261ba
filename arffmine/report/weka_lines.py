"""Rules and itemsets as the lines of Weka's reports, a block at a time."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from arffmine.java import rounded
from arffmine.miners.options import METRICS, AprioriOptions, FPGrowthOptions
from arffmine.model.itemsets import Itemsets
from arffmine.model.ragged import Array
from arffmine.model.rules import Rules

BLOCK_ROWS = 1 << 16
Columns = list[Sequence[Any]]


def apriori_lines(rules: Rules, options: AprioriOptions) -> Iterator[str]:
    shown = ["confidence"] if options.car else list(METRICS)
    if options.is_delimited:
        field, item = options.delimiters[0], options.delimiters[1]
        headings = ["Number", "Premise", "Premise Support", "Consequence", "Consequence Support"]
        headings += ["Confidence", "Lift", "Leverage", "LeverageT", "Conviction"]
        headings = headings[: 6 if options.car else None]
        yield ",".join(headings) + "\n"  # with commas, whatever -B says
        line = (field.replace("%", "%%") + "%s") * (len(headings) - 1)
    else:
        item = " "
        parts = {"confidence": "conf:(%s)", "lift": "lift:(%s)", "leverage": "lev:(%s) [%s]"}
        parts["conviction"] = "conv:(%s)"
        if not options.car:
            gap = " " * (options.metric != "confidence")
            parts[options.metric] = f"<{gap}{parts[options.metric]}>"
        line = ". %s %s ==> %s %s    " + " ".join(parts[name] for name in shown)

    def figures(block: Rules) -> Columns:
        columns = _metrics(block, shown)
        if not options.car:
            columns.insert(3, (block.measure("leverage") * block.total).astype(np.int64).tolist())
        return columns

    yield from _rule_lines(rules, options.num_rules, line, item, figures)


def fpgrowth_lines(rules: Rules, options: FPGrowthOptions) -> Iterator[str]:
    parts = dict(zip(METRICS, ["conf:(%s)", "lift:(%s)", "lev:(%s)", "conv:(%s)"], strict=True))
    parts[options.metric] = f"<{parts[options.metric]}>"
    line = ". [%s]: %s ==> [%s]: %s   " + " ".join(parts.values()) + " "
    widest = min(options.num_rules, len(rules))
    return _rule_lines(rules, widest, line, ", ", lambda block: _metrics(block, list(METRICS)))


def itemset_lines(itemsets: Itemsets) -> Iterator[str]:
    for rows in _blocks(len(itemsets)):
        block = itemsets.take(rows)
        yield _filled("%s %s\n", [_item_lists(block, " "), block.count.tolist()])


def class_pair_lines(pairs: Rules, first_class: int) -> Iterator[str]:
    """Two lines each: the premise, then its class label's index, with their counts."""
    for rows in _blocks(len(pairs)):
        block = pairs.take(rows)
        labels = block.consequence.members().values - first_class
        counts = (column.tolist() for column in (block.premise.count, labels, block.count))
        yield _filled("%s %s\n%s  %s\n", [_item_lists(block.premise, " "), *counts])


def _rule_lines(
    rules: Rules, widest: int, line: str, between_items: str, figures: Callable[[Rules], Columns]
) -> Iterator[str]:
    width = int(math.log(widest) / math.log(10) + 1)  # Weka's own sum: 3 for 1000
    for rows in _blocks(len(rules)):
        block = rules.take(rows)
        columns: Columns = [
            range(rows.start + 1, rows.stop + 1),
            _item_lists(block.premise, between_items),
            block.premise.count.tolist(),
            _item_lists(block.consequence, between_items),
            block.count.tolist(),
        ]
        yield _filled(f"%{width}d{line}\n", columns + figures(block))


def _filled(line: str, columns: Columns) -> str:
    """`line % row` for each row, in one call."""
    cells: list[Any] = [None] * (len(columns) * len(columns[0]))
    for position, column in enumerate(columns):
        cells[position :: len(columns)] = column
    return line * len(columns[0]) % tuple(cells)


def _blocks(length: int) -> Iterator[slice]:
    return (slice(at, min(at + BLOCK_ROWS, length)) for at in range(0, length, BLOCK_ROWS))


def _metrics(rules: Rules, names: Sequence[str]) -> Columns:
    counts = rules.counts
    return [_two_decimals(counts.measure(METRICS[name])) for name in names]


def _two_decimals(values: Array) -> list[str]:
    """Values that round alike are spelled once. One that is nearly a tie is rounded exactly."""
    nearly_tied = abs(abs(values) * 100 % 1 - 0.5) < 1e-4
    alike = np.where(nearly_tied, values, values.round(2))
    bits, which = np.unique(alike.view(np.int64), return_inverse=True)  # keeps -0 apart from 0
    texts = [rounded(value, 2) for value in bits.view(np.float64).tolist()]
    return list(np.array(texts, object).take(which).tolist())


def _item_lists(itemsets: Itemsets, between: str) -> list[str]:
    """Each set's item names, joined. Rules share their sides, so each is joined once."""
    nodes, which = np.unique(itemsets.node, return_inverse=True)
    offsets, items = members = itemsets.tree.paths(nodes).sorted()
    names = np.array(itemsets.labels, object).take(items)
    names[np.delete(np.arange(len(items)), offsets[1:] - 1)] += between
    return list(np.add.reduceat(names, members.offsets[:-1]).take(which).tolist())
