"""Run one command in the user's Weka and in arffmine, and compare what they print."""

import sys
from collections.abc import Sequence
from itertools import pairwise
from shlex import join

from arffmine.comparison.diff.verdict import Comparison, Finding
from arffmine.comparison.exercise import Exercise
from arffmine.comparison.explain.rerun import Rerun
from arffmine.comparison.installation import Finished, failure_of, find_weka, run_timed
from arffmine.comparison.miners.registry import GUESSERS, PARSERS
from arffmine.comparison.parse.printed import Report
from arffmine.comparison.parse.reader import parse_reports
from arffmine.comparison.parse.schemes import stated_options
from arffmine.comparison.with_data import compare_with_data
from arffmine.engine.budget import Budget
from arffmine.errors import ArffmineError, OptionError, note
from arffmine.filters.prepare import PrepareOptions
from arffmine.io.load import load_weka
from arffmine.io.options import ReadOptions
from arffmine.launcher import without_launcher
from arffmine.weka.registry import FILTERED, PACKAGE

CLASSES = [*(PACKAGE + miner for miner in GUESSERS), FILTERED]
# The faults that stop Weka, each with what its failure then says.
FATAL_FAULTS = {
    "class_first": "Invalid class index",
    "row_weights": "instance weights",
    "missing_values": "missing values",
    "missing_id": "missing values",
    "id_type": "Cannot handle",
    "unused_id": "IndexOutOfBounds",
    "zero_threshold": "stopped after",
}


def compare_live(
    words: Sequence[str], weka_jar: str | None, time_limit: float, budget: Budget
) -> Comparison:
    words = without_launcher(words, lambda: CLASSES)
    train = dict(pairwise(words)).get("-t")
    if not words or words[0] not in CLASSES or train is None:
        raise OptionError(
            "--live needs a Weka command: one of "
            f"{', '.join(CLASSES)}, then -t FILE and its options."
        )
    weka = find_weka(weka_jar)
    note(f"Weka {weka.version} is {weka.jar}.")
    ours = _run_arffmine(words, time_limit)
    theirs = weka.run(words, time_limit)
    name, data = f"Weka {weka.version}", load_weka(train)
    facts = {
        "time": f"Weka {theirs.seconds:.2f} s, arffmine {ours.seconds:.2f} s",
    }
    if failure := failure_of(theirs):
        report = _with_command(parse_reports(ours.out, "arffmine", PARSERS)[-1], words)
        fault = _fatal_fault(
            failure, Rerun(report, GUESSERS[report.model.miner], data, budget), name
        )
        return Comparison(name, "arffmine", facts, [fault], None)
    report = _with_command(parse_reports(theirs.out, name, PARSERS)[-1], words)
    compared = compare_with_data(report, Exercise(data, ReadOptions(), PrepareOptions()), budget)
    return compared._replace(against="arffmine", facts=facts, sides=("Weka", "arffmine"))


def _run_arffmine(words: Sequence[str], time_limit: float) -> Finished:
    """In a process of its own, so that both times include starting up."""
    ours = run_timed([sys.executable, "-m", "arffmine", *words], time_limit)
    if ours.status is None:
        raise ArffmineError(f"arffmine was stopped after {time_limit:g} s. Raise --time-limit.")
    if ours.status:
        raise ArffmineError(ours.err.strip().removeprefix("arffmine: "))
    return ours


def _with_command(report: Report, words: Sequence[str]) -> Report:
    """As if the report had a Scheme line."""
    at = words.index("-t")
    return report._replace(
        preamble=report.preamble._replace(scheme=join([*words[:at], *words[at + 2 :]]))
    )


def _fatal_fault(failure: str, rerun: Rerun, name: str) -> Finding:
    options = stated_options(rerun.report)
    run = options and not rerun.report.preamble.filter_scheme and rerun.attempt(options).run
    for fault in run.faults if run else ():
        if fault in FATAL_FAULTS and FATAL_FAULTS[fault] in failure:
            explanation = rerun.associator.faults[fault]
            return Finding("weka_fault", f"A Weka fault: {explanation} Weka failed: {failure}")
    hints = {
        "load main class": " Since 3.7, this is a package that must be installed.",
        "stopped after": " Raise --time-limit.",
    }
    hint = "".join(text for sign, text in hints.items() if sign in failure)
    raise ArffmineError(f"{name} gave no result to compare: {failure.rstrip('.')}.{hint}")
