"""A report's patterns as the columns that every other result has."""

import re
from dataclasses import replace

import numpy as np

from arffmine.comparison.diff.alignment import value_of
from arffmine.comparison.diff.rounding import printed
from arffmine.comparison.explain.recount import Recounter, recounter_for
from arffmine.comparison.explain.replay import replays
from arffmine.comparison.parse.items import ItemSplitter
from arffmine.comparison.parse.printed import Report
from arffmine.errors import DataError, note
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.dataset import Dataset
from arffmine.model.itemsets import Itemsets
from arffmine.model.rules import Rules
from arffmine.model.sequences import Sequences
from arffmine.results.printed import UNKNOWN, PrintedRules, PrintedSequences
from arffmine.results.saved.columns import as_steps
from arffmine.weka.miners.options import METRICS


def patterns_of(report: Report, data: Dataset | None) -> tuple[Rules | Sequences, list[str]]:
    """The patterns, and the measures that are known for them."""
    if report.model.unit == "sequences":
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
    members = CSR(steps.indptr, steps.values >> 1)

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
        if (text := getattr(report.preamble, name))
    }
    return {"_".join(re.findall(r"\w+", name.lower())): _typed(text) for name, text in said.items()}


def _typed(text: str) -> str | int | float:
    value = value_of(text)
    return text if not np.isfinite(value) else int(value) if text.isdigit() else value
