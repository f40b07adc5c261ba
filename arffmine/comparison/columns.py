"""A report's patterns as the columns that every other result has."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from arffmine.comparison.alignment import value_of
from arffmine.comparison.items import ItemSplitter
from arffmine.comparison.printed import GSP, Report
from arffmine.comparison.recount import Recounter, recounter_for
from arffmine.comparison.replay import replays
from arffmine.comparison.rounding import printed
from arffmine.errors import DataError, note
from arffmine.miners.options import METRICS
from arffmine.model.dataset import Dataset
from arffmine.model.itemsets import Itemsets
from arffmine.model.ragged import Array, Ragged
from arffmine.model.rules import Rule, Rules
from arffmine.model.sequences import Sequences
from arffmine.report.saved.columns import as_steps

UNKNOWN = 0  # for the total and a consequence's count, which Weka does not print


@dataclass(frozen=True, slots=True)
class PrintedRule(Rule):
    printed: Mapping[str, float] = field(repr=False, compare=False)

    def __getattr__(self, measure: str) -> float:
        if measure != "printed" and measure in self.printed:
            return self.printed[measure]
        value = Rule.__getattr__(self, measure)
        return value if self.consequence_count or measure == "confidence" else float("nan")


@dataclass(frozen=True, eq=False, repr=False)
class PrintedRules(Rules):
    """Rules whose measures cannot be derived, and so are those that the report shows."""

    printed: Mapping[str, Array]

    def __iter__(self) -> Iterator[Rule]:
        sides = zip(self.premise, self.consequence, self.count.tolist(), strict=True)
        for row, (left, right, count) in enumerate(sides):
            shown = {name: float(column[row]) for name, column in self.printed.items()}
            yield PrintedRule(
                left.items, right.items, left.count, UNKNOWN, count, self.total, shown
            )

    def measure(self, name: str) -> Array:
        if name == "confidence" or (name == "support" and self.total):
            return super().measure(name)
        return self.printed.get(name, np.full(len(self), np.nan))

    def take(self, rows: Array | slice) -> "PrintedRules":
        shown = {name: column[rows] for name, column in self.printed.items()}
        return replace(super().take(rows), printed=shown)


class PrintedSequences(Sequences):
    @property
    def support(self) -> Array:
        return np.full(len(self), np.nan)


def patterns_of(report: Report, data: Dataset | None) -> tuple[Rules | Sequences, list[str]]:
    """The patterns, and the measures that are known for them."""
    if report.model.miner == GSP:
        return _sequences(report), []
    if data is None:
        rules = _rules(report, ItemSplitter([report]))
        return rules, ["confidence", *rules.printed]
    recounter = _recounter(report, data)
    rules, counts = _rules(report, recounter.splitter), recounter.shown_counts
    premise = replace(rules.premise, total=recounter.counter.total)
    consequence = replace(rules.consequence, count=counts.b.astype(np.int64), total=premise.total)
    return Rules(premise, consequence, rules.count), ["support", *METRICS.values()]


def _recounter(report: Report, data: Dataset) -> Recounter:
    for state in replays(report, data):
        if (recounter := recounter_for(report, state.mined)).holds.all():
            return recounter
    raise DataError(
        f"Its counts are not those of {data.source}. `arffmine compare` shows where they differ; "
        "or read it without data.",
        source=report.source,
    )


def _rules(report: Report, splitter: ItemSplitter) -> PrintedRules:
    entries = report.model.patterns
    sides = [splitter.sides(rule, report.model) for rule in entries]
    if splitter.guesses:
        note(
            f"{report.source}: The report does not show where an item ends in "
            f"{splitter.guesses[0]!r}. Its first word is taken as a label. Give the data."
        )
    labels, steps = as_steps([(side,) for both in sides for side in both], ())
    members = Ragged(steps.offsets, steps.values >> 1)

    def itemsets(which: int, count: Array) -> Itemsets:
        own = members.take(np.arange(which, members.rows, 2))
        return Itemsets.from_paths(own, count.astype(np.int64), labels, UNKNOWN)

    shown = {METRICS[name]: printed(entries, name) for name in list(METRICS)[1:]}
    return PrintedRules(
        itemsets(0, printed(entries, "premise count")),
        itemsets(1, np.full(len(entries), UNKNOWN)),
        printed(entries, "count").astype(np.int64),
        {name: column for name, column in shown.items() if not np.isnan(column).all()},
    )


def _sequences(report: Report) -> Sequences:
    splitter, entries = ItemSplitter([]), report.model.patterns
    patterns = [splitter.sides(entry, report.model) for entry in entries]
    labels, steps = as_steps(patterns, ())
    count = printed(entries, "count").astype(np.int64)
    return PrintedSequences.from_paths(steps, count, labels, UNKNOWN)


def facts_of(report: Report) -> dict[str, str | int | float]:
    """The header's figures and the Explorer's lines."""
    said = {"miner": report.model.miner, **report.model.facts}
    said |= {
        name: text
        for name in ("scheme", "relation", "instances")
        if (text := getattr(report.frame, name))
    }
    return {"_".join(re.findall(r"\w+", name.lower())): _typed(text) for name, text in said.items()}


def _typed(text: str) -> str | int | float:
    value = value_of(text)
    return text if not np.isfinite(value) else int(value) if text.isdigit() else value
