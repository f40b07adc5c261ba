"""FPGrowth's report, and the options and the mistakes of Weka's that could have given one."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from arffmine.comparison.diff.rounding import is_halfway, old_rounding, printed
from arffmine.comparison.explain.faults import misread
from arffmine.comparison.explain.rerun import Attempt, Emulation, Guesser, Rerun
from arffmine.comparison.explain.thresholds import (
    ROUND_METRICS,
    ROUND_SUPPORTS,
    lowest_count,
    lowest_metric,
    upper_supports,
    without_header,
)
from arffmine.comparison.parse.parser import (
    ALONE,
    COUNT,
    FOUR_MEASURES,
    Entries,
    HeaderLine,
    Parser,
    ranking_metric,
    rules,
)
from arffmine.comparison.parse.printed import RULE, Entry, Model
from arffmine.model.arrays import Array
from arffmine.model.dataset import MISSING, Dataset, SparseCells
from arffmine.weka.miners.options import METRICS, FPGrowthOptions
from arffmine.weka.miners.record import FAULTS

MOST_PROBES = 60
STRICT_METRIC = (
    "Weka 3.6's FPGrowth leaves out a rule whose metric is exactly -C. Later ones keep it."
)


class FPGrowthParser(Parser):
    miner, kind = "FPGrowth", RULE
    openings = "FPGrowth found", "No rules found" + ALONE
    header = (
        HeaderLine("No rules found" + ALONE, "()!?", "outcome"),
        HeaderLine(
            "FPGrowth found",
            rf" {COUNT} rules(?: \( displaying top {COUNT} \)|(?! \())",
            "rules found",
            "rules displayed",
        ),
        HeaderLine("Using only transactions that contain:", r"\s(.*\S)", "transactions with"),
        HeaderLine("Showing only rules that contain:", r"\s(.*\S)", "rules with"),
    )
    needed = frozenset({"rules found"})
    sign = re.compile(r"^\W{0,40}\d*\W{0,40}\[[^\n=]*=.*\]: ?\d", re.M)

    def entries(self, text: str, line: int) -> Entries:
        for one in rules(text, line, FOUR_MEASURES, RULE):
            yield (
                one._replace(sides=tuple(map(_unbracketed, one.sides)))
                if isinstance(one, Entry)
                else one
            )

    def completed(self, model: Model, head: str, listed: str, line: int) -> Model:
        return model._replace(metric=ranking_metric(listed), separators=(", ", ", "))


def _unbracketed(side: str) -> str:
    return side.strip().removeprefix("[").removesuffix(":").rstrip().removesuffix("]")


class FPGrowthGuesser(Guesser[FPGrowthOptions]):
    parser = FPGrowthParser()

    def guesses(self, rerun: Rerun, base: FPGrowthOptions) -> Iterator[FPGrowthOptions]:
        model, recounter = rerun.model, rerun.recounter
        base = replace(
            base,
            metric=model.metric,
            positive_index=recounter.positive_index,
            use_or=base.use_or or recounter.use_or,
            num_rules=max(int(model.facts.get("rules displayed", base.num_rules)), 1),
            find_all="rules found" in model.facts and "rules displayed" not in model.facts,
            rules_with=model.facts.get("rules with", ""),
            transactions_with=model.facts.get("transactions with", ""),
        )
        if not model.patterns:
            yield base
            return
        if not model.is_whole:
            yield from without_header(rerun, base)
            return
        found = int(model.facts.get("rules found", 0))
        misses = {}
        for options, count in _probes(rerun, base, found):
            if count == found:
                yield options
            misses[options] = abs(count - found)
        yield from sorted(misses, key=misses.__getitem__)[:2]

    def narrowed(self, rerun: Rerun, lacking: Sequence[Entry]) -> Iterator[FPGrowthOptions]:
        if "rules with" in rerun.model.facts:
            yield FPGrowthOptions(use_or=True)
        shown, hidden = (
            max((sum(map(len, rerun.recounter.sides(rule))) for rule in listed), default=0)
            for listed in (rerun.model.patterns, lacking)
        )
        if 0 < shown < hidden:
            yield FPGrowthOptions(max_items=shown)
        yield from (FPGrowthOptions(max_support=share) for share in upper_supports(rerun, lacking))

    def removable(self, rerun: Rerun, attempt: Attempt, names: list[str]) -> list[str]:
        return names if attempt.rest.facts or not rerun.model.is_whole else []

    def meaning(self, data: Dataset, found: FPGrowthOptions, asked: FPGrowthOptions) -> str:
        if found.positive_index == asked.positive_index:
            return ""
        return " So it takes the other label as present, and mines absent items."

    def emulations(
        self, rerun: Rerun, attempt: Attempt, asked: FPGrowthOptions | None
    ) -> Iterator[Emulation]:
        data, options = rerun.data, attempt.options
        if isinstance(data.cells, SparseCells) and data.sparse_rows is not None:
            listed = _listed_as_present(
                data, data.cells, data.sparse_rows, asked or FPGrowthOptions()
            )
            yield misread(FAULTS["sparse_entries"], rerun.on(replace(data, cells=listed)), asked)
        if "transactions with" in rerun.model.facts:
            yield misread(
                FAULTS["transactions"],
                _on_all_rows(rerun),
                asked and replace(asked, transactions_with=""),
            )
        if options is not None and _may_be_old(rerun, attempt):
            above = replace(options, min_metric=math.nextafter(options.least_metric, math.inf))
            yield Emulation("weka_version", STRICT_METRIC, rerun, rerun.attempt(above))


def _probes(
    rerun: Rerun, base: FPGrowthOptions, found: int
) -> Iterator[tuple[FPGrowthOptions, int]]:
    """Thresholds that admit every rule shown, and how many rules each finds.

    Lower ones only find more, so each descent ends once there are enough.
    """
    fewest, total = lowest_count(rerun), rerun.recounter.counter.total
    least = lowest_metric(rerun)
    metrics = [metric for metric in ROUND_METRICS if metric <= least]
    supports = [s for s in ROUND_SUPPORTS if math.ceil(s * total - 1e-9) <= fewest]
    probes = 0

    def probe(**thresholds: float) -> tuple[FPGrowthOptions, int, float]:
        options = replace(base, **thresholds)  # type: ignore[arg-type]
        last = rerun.mine(options).cycles[-1]
        return options, last.rules, last.support

    if base.min_support in supports and base.least_metric in metrics:
        yield probe()[:2]
    for delta in (0.05, 0.1):
        for metric in metrics:
            counts = []
            for support in supports[: MOST_PROBES - probes]:
                options, count, reached = probe(min_metric=metric, min_support=support, delta=delta)
                probes += 1
                counts.append(count)
                yield options, count
                if count >= found or reached > support + 1e-9:
                    break
            if not counts or counts[0] > found or (reached - 1e-9) * total > fewest:
                break
    if found == len(rerun.model.patterns):  # no rule is hidden, so any thresholds are a fair test
        rows = fewest if fewest > 1 else 0.5 / total
        yield probe(min_metric=math.floor(least * 1000) / 1000, min_support=rows)[:2]


def _on_all_rows(rerun: Rerun) -> Rerun:
    facts = {name: fact for name, fact in rerun.model.facts.items() if name != "transactions with"}
    report = rerun.report._replace(models=[rerun.model._replace(facts=facts)])
    return Rerun(report, rerun.guesser, rerun.data, rerun.budget)


def _may_be_old(rerun: Rerun, attempt: Attempt) -> bool:
    """Whether rules are lacking, and no figure is rounded as only the later versions do."""
    if rerun.is_refuted or attempt.has_same_patterns:
        return False
    counts, rules = rerun.recounter.shown_counts, rerun.model.patterns
    for name, measure in METRICS.items():
        exact = counts.measure(measure)
        halfway = is_halfway(exact).nonzero()[0].tolist()
        if (printed([rules[row] for row in halfway], name) != old_rounding(exact[halfway])).any():
            return False
    return True


def _listed_as_present(
    data: Dataset, cells: SparseCells, is_sparse: Array, options: FPGrowthOptions
) -> SparseCells:
    """A sparse row drops first labels as it is read, and FPGrowth takes all that is left."""
    label = np.zeros(len(data.attributes), cells.values.dtype)
    for item in options.items(data.attributes):
        label[item.attribute] = item.label
    taken = np.where(cells.values == 0, MISSING, label[cells.attributes.values])
    values = np.where(is_sparse[cells.attributes.row_of_each()], taken, cells.values)
    return SparseCells(cells.attributes, values, np.full_like(cells.fill, MISSING))
