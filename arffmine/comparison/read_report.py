"""A report that Weka printed, as a result like any other."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

import numpy as np

from arffmine.comparison.diff.alignment import value_of
from arffmine.comparison.diff.rounding import printed
from arffmine.comparison.exercise import Exercise
from arffmine.comparison.explain.causes import unread_lines
from arffmine.comparison.explain.recount import Recounter, recounter_for
from arffmine.comparison.explain.replay import replays
from arffmine.comparison.miners.registry import GUESSERS
from arffmine.comparison.parse.items import ItemSplitter
from arffmine.comparison.parse.printed import Report
from arffmine.comparison.parse.schemes import stated_options
from arffmine.comparison.submissions import one_report
from arffmine.comparison.with_data import best_fit, spellings
from arffmine.engine.budget import Budget
from arffmine.errors import DataError, note
from arffmine.filters.prepare import PrepareOptions
from arffmine.io.options import ReadOptions
from arffmine.io.text.source import rereadable
from arffmine.keywords import takes
from arffmine.mining.applying.mined import Mined
from arffmine.model.csr import CSR
from arffmine.model.dataset import Dataset
from arffmine.model.itemsets import Itemsets
from arffmine.model.origin import Origin
from arffmine.model.rules import Rules
from arffmine.options import Settings
from arffmine.results.listing import Listing
from arffmine.results.printed import UNKNOWN, PrintedRules, PrintedSequences
from arffmine.results.saved.columns import as_steps
from arffmine.weka.miners.options import METRICS


@takes(ReadOptions, PrepareOptions)
def read_report(source: Any, data: Any = None, **options: Any) -> Mined:
    """The patterns in a report that Weka printed, as a result like any other.

    `data` settles where one item ends and the next begins, and makes every measure exact.
    """
    settings = Settings(options, ReadOptions, PrepareOptions)
    report = one_report(source, settings[ReadOptions].encoding)
    if report.model.miner not in GUESSERS:
        raise DataError("This is a result already. Use read_result.", source=report.source)
    for found in unread_lines(report):
        text, *_, line = found.differences[0]
        problem = f"Cannot read {text!r}. Mend or delete it."
        raise DataError(problem, source=report.source, line=line)
    mined = None
    if data is None:
        listing = _as_printed(report, ItemSplitter([report]))
    else:
        exercise = Exercise(rereadable(data), settings[ReadOptions], settings[PrepareOptions])
        listing, mined = (_recounted if report.model.kind.can_recount else _mined)(report, exercise)
    origin = Origin((), report.source, listing.found.total, _facts(report), data=mined)
    return Mined.of(replace(listing, origin=origin))


def _as_printed(report: Report, splitter: ItemSplitter) -> Listing:
    model, parser = report.model, GUESSERS[report.model.miner].parser
    patterns = [parser.itemsets(model, splitter.sides(entry, model)) for entry in model.patterns]
    if splitter.guesses:
        note(
            f"{report.source}: The report does not show where an item ends in "
            f"{splitter.guesses[0]!r}. Its first word is taken as a label. Give the data."
        )
    shown = {name: printed(model.patterns, name) for name in model.kind.figures}
    shown = {name: column for name, column in shown.items() if not np.isnan(column).all()}
    unknown, total = np.full(len(patterns), UNKNOWN), _total(report)
    count, size = (shown.get(name, unknown).astype(np.int64) for name in parser.counts(model))
    extra = {column: shown[name] for column, name in parser.columns(model).items() if name in shown}
    if model.kind.noun == "sequence":
        labels, steps = as_steps(patterns, ())
        return Listing(PrintedSequences.from_paths(steps, count, labels, UNKNOWN))
    labels, steps = as_steps([(side,) for sides in patterns for side in sides], ())
    members = CSR(steps.indptr, steps.values >> 1)
    if members.rows == len(patterns) > 0:
        return Listing(Itemsets.from_paths(members, count, labels, total), extra)
    premise, consequence = (
        Itemsets.from_paths(members.take(np.arange(side, members.rows, 2)), counts, labels, total)
        for side, counts in enumerate([size, unknown])
    )
    measures = {METRICS[name]: shown[name] for name in list(METRICS)[1:] if name in shown}
    is_counted = "count" in model.kind.figures
    rules = PrintedRules(premise, consequence, count, measures, counted=is_counted)
    derived = [*["support"] * bool(total), "confidence"] * is_counted
    return Listing(rules, extra, measures=[*derived, *measures])


def _total(report: Report) -> int:
    """The rows that were mined, if the report gives their number. The Explorer counts them before
    FilteredAssociator's filter, and before FPGrowth's -transactions."""
    preamble, facts = report.preamble, report.model.facts
    loses_rows = "transactions with" in facts or (
        preamble.filter_scheme and re.search(r"\.instance\.|-c [^-].* -W", str(preamble.scheme))
    )
    stated = facts.get("total population") or (not loses_rows and preamble.instances) or ""
    total = int(stated) if stated.isdecimal() and len(stated) < 16 else UNKNOWN
    most = np.nanmax(printed(report.model.patterns, "premise count"), initial=0)
    return total if total >= most else UNKNOWN


def _recounted(report: Report, exercise: Exercise) -> tuple[Listing, Dataset]:
    recounter, data = _recounter(report, exercise)
    listing, total = _as_printed(report, recounter.splitter), recounter.counter.total
    rules = cast(Rules, listing.found)
    count = recounter.shown_counts.b.astype(np.int64)
    premise, consequence = (
        replace(rules.premise, total=total),
        replace(rules.consequence, total=total),
    )
    exact = Rules(premise, replace(consequence, count=count), rules.count)
    return Listing(exact, listing.extra, measures=["support", *METRICS.values()]), data


def _recounter(report: Report, exercise: Exercise) -> tuple[Recounter, Dataset]:
    for loaded, raw in spellings(report, exercise):
        for state in replays(report, exercise.prepared(raw, report.model.miner)):
            if (recounter := recounter_for(report, state.mined)).holds.all():
                exercise.show_notes(loaded)
                return recounter, state.mined
    raise _other_data(report, exercise)


def _mined(report: Report, exercise: Exercise) -> tuple[Listing, Dataset]:
    """Patterns that cannot be recounted one by one are taken from a rerun that has them all."""
    with Budget() as budget:
        fit = best_fit(report, exercise, stated_options(report), budget, exercise.is_stated)
    run, rest = fit.attempt.run, fit.attempt.rest
    if run is None or rest.changes or rest.only_saved:
        raise _other_data(report, exercise)
    place = {id(entry): row for row, entry in enumerate(rest.other.patterns)}
    rows = np.array([place[id(pair.other)] for pair in rest.pairs], np.intp)
    return Listing(run.patterns, run.columns(), measures=run.measures).take(rows), fit.rerun.data


def _other_data(report: Report, exercise: Exercise) -> DataError:
    return DataError(
        f"Its counts are not those of {exercise.name}. `arffmine compare` shows where they differ; "
        "or read it without data.",
        source=report.source,
    )


def _facts(report: Report) -> Mapping[str, str | int | float]:
    """The header's figures and the Explorer's lines."""
    scheme, relation, instances, *_ = report.preamble
    said = {"miner": report.model.miner, **report.model.facts}
    said |= {"scheme": scheme or "", "relation": relation or "", "instances": instances or ""}
    named = {"_".join(re.findall(r"\w+", name.lower())): text for name, text in said.items()}
    return {name: _typed(text) for name, text in named.items() if text}


def _typed(text: str) -> str | int | float:
    value = value_of(text)
    return text if not np.isfinite(value) else int(value) if text.isdigit() else value
