"""Compare a saved report with what its data gives."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from arffmine.comparison.diff.alignment import Difference
from arffmine.comparison.diff.verdict import Comparison, Finding
from arffmine.comparison.explain.causes import unread_lines
from arffmine.comparison.explain.explanation import explain
from arffmine.comparison.explain.inference import best_attempt
from arffmine.comparison.explain.replay import Replayed, preamble_differences, replays
from arffmine.comparison.explain.rerun import Attempt, Rerun
from arffmine.comparison.miners.registry import GUESSERS
from arffmine.comparison.parse.printed import Report
from arffmine.comparison.parse.schemes import chosen_options, short_scheme
from arffmine.engine.budget import Budget
from arffmine.errors import DataError, OptionError
from arffmine.model.dataset import Dataset
from arffmine.weka.associator import AssociatorOptions
from arffmine.wording import counted

FRAGMENT = "A fragment: without its header, only what it shows can be checked, not what it lacks."
OTHER_PREAMBLE = "Other data: the report lists other rows or attributes than the data has."


class Fit(NamedTuple):
    """How one state of the data suits the report."""

    replayed: Replayed
    rerun: Rerun
    attempt: Attempt
    mismatches: list[Difference]  # in the report's preamble

    @property
    def distance(self) -> tuple[int, int]:
        unknown = len(self.rerun.recounter.unknown_items)
        return unknown, self.attempt.rest.size + len(self.mismatches)


def compare_with_data(
    report: Report, data: Dataset, given: Mapping[str, Any], budget: Budget
) -> Comparison:
    asked, origin = chosen_options(report, given)
    fit = _best_fit(report, data, asked, budget)
    findings = [*unread_lines(report), *_differences(fit, asked)]
    if (
        asked is None
        and "outcome" in report.model.facts
        and findings
        and findings[0].cause == "unknown"
    ):
        raise OptionError(
            "A report with no rules does not show its options, and the defaults give some rules. "
            "Give Weka's flags, such as -M 0.5.",
            source=report.source,
        )
    if not report.model.is_whole:
        findings.append(Finding("layout", FRAGMENT))
    findings += [found for found in fit.attempt.harmless if not findings or found.cause != "layout"]

    filters, options = fit.replayed.filters, fit.attempt.options
    facts = {"filters replayed": "; ".join(filters)} if filters else {}
    if options is not None:
        nearest = "" if asked or fit.attempt.agrees else ", as near as it allows"
        facts["options"] = f"{short_scheme(options)} ({origin}{nearest})"
    shown = counted(len(report.model.patterns), report.model.unit)
    how = "recounted" if options is None else "against a rerun"
    facts["checked"] = f"{shown}, {how} on {counted(len(fit.replayed.mined), 'rows')}"
    return Comparison(report.source, data.source, facts, findings, fit.attempt.rest)


def _best_fit(
    report: Report, data: Dataset, asked: AssociatorOptions | None, budget: Budget
) -> Fit:
    fits: list[Fit] = []
    failures = []
    for replayed in replays(report, data):
        rerun = Rerun(report, GUESSERS[report.model.miner], replayed.mined, budget)
        try:
            attempt = best_attempt(rerun, asked)
        except DataError as failure:  # another state may suit the miner
            failures.append(failure)
            continue
        fits.append(Fit(replayed, rerun, attempt, preamble_differences(report.preamble, replayed)))
        if not any(fits[-1].distance):
            break
    if not fits:
        raise failures[-1]
    return min(reversed(fits), key=lambda fit: fit.distance)


def _differences(fit: Fit, asked: AssociatorOptions | None) -> list[Finding]:
    rest, unread = fit.attempt.rest, sum(len(model.unread) for model in fit.rerun.report.models)
    if fit.mismatches:
        return [Finding("other_data", OTHER_PREAMBLE, fit.mismatches + rest.differences())]
    if len(rest.only_other) == rest.size <= unread:  # they may be the lines that were not read
        return []
    return [Finding(*explain(fit.rerun, fit.attempt, asked), rest.differences())]
