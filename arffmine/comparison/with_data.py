"""Compare a saved report with what its data gives, and find the cause of any difference."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from arffmine.comparison import causes
from arffmine.comparison.alignment import value_of
from arffmine.comparison.bench import Attempt, Bench
from arffmine.comparison.faults import mistakes
from arffmine.comparison.inference import best_attempt, inferred
from arffmine.comparison.printed import GSP, Entry, Report
from arffmine.comparison.replay import Replayed, frame_differences, replays
from arffmine.comparison.rounding import HALF_A_DIGIT
from arffmine.comparison.schemes import RunOptions, chosen_options, flags_unlike, short_scheme
from arffmine.comparison.verdict import Cause, Comparison, Difference, Finding
from arffmine.engine.budget import Budget, OverBudget
from arffmine.errors import ArffmineError, DataError
from arffmine.miners.options import METRICS
from arffmine.miners.record import WekaRun
from arffmine.model.dataset import Dataset
from arffmine.model.ragged import Array
from arffmine.report.listing import counted

FRAGMENT = (
    "A fragment: without its header, only what it shows can be checked, and not what it lacks."
)
ADVICE = " If the run had options that its report does not print, give them."


def compare_with_data(
    report: Report, data: Dataset, given: Mapping[str, Any], budget: Budget
) -> Comparison:
    asked, origin = chosen_options(report, given)
    replayed, bench, attempt = _closest(report, data, asked, budget)
    mismatches = frame_differences(report.frame, replayed)
    findings = [*causes.unread_lines(report), *_explained(bench, attempt, asked, mismatches)]
    if not report.model.is_whole:
        findings = [found for found in findings if found.cause != "layout"]
        findings.append(Finding("layout", FRAGMENT))
    facts = {"filters replayed": "; ".join(replayed.filters)} if replayed.filters else {}
    if attempt.options is not None:
        nearest = "" if asked or attempt.agrees else ", as near as it allows"
        facts["options"] = f"{short_scheme(attempt.options)} ({origin}{nearest})"
    shown = counted(
        len(report.model.patterns), "sequences" if bench.model.miner == GSP else "rules"
    )
    how = "recounted" if attempt.options is None else "compared with a rerun"
    facts["checked"] = f"{shown}, {how} on {counted(len(replayed.mined), 'rows')}"
    return Comparison(report.source, data.source, facts, findings)


def _closest(
    report: Report, data: Dataset, asked: RunOptions | None, budget: Budget
) -> tuple[Replayed, Bench, Attempt]:
    """The state of the data that best suits the report. A file may be from after its filters."""
    tried, failures = [], []

    def states() -> Iterator[Replayed]:
        replayed = None
        try:
            for replayed in replays(report.frame, data):  # noqa: UP028
                yield replayed
        except ArffmineError as failure:
            problem = f"Cannot replay its filters. Give the filtered data instead. {failure}"
            failures.append(DataError(problem, source=report.source))
        if replayed is None or replayed.filters:
            yield Replayed(data, data)

    for state in states():
        bench = Bench(report, state.mined, budget)
        try:
            attempt = best_attempt(bench, asked)
        except DataError as failure:
            failures.append(failure)
            continue
        distance = attempt.rest.size + len(frame_differences(report.frame, state))
        if not distance:
            return state, bench, attempt
        tried.append((len(bench.recounter.unknown_items), distance, (state, bench, attempt)))
    if failures and not any(outcome[0].filters for *_, outcome in tried):
        raise failures[0]
    return min(tried, key=lambda one: one[:2])[2]


def _explained(
    bench: Bench, attempt: Attempt, asked: RunOptions | None, mismatches: list[Difference]
) -> list[Finding]:
    rest, unread = attempt.rest, sum(len(model.unread) for model in bench.report.models)
    if len(rest.only_other) == rest.size <= unread and not mismatches:
        return (
            [found for found in attempt.harmless if found.cause != "layout"]
            if unread
            else attempt.harmless
        )
    if mismatches:
        problem = "Other data: the report lists other rows or attributes than the data has."
        cause, explanation = "other_data", problem
    else:
        cause, explanation = next((c, text) for c, text in _causes(bench, attempt, asked) if text)
    harmless = [found for found in attempt.harmless if found.cause != "layout"]
    return [Finding(cause, explanation, mismatches + rest.differences()), *harmless]


def _causes(
    bench: Bench, attempt: Attempt, asked: RunOptions | None
) -> Iterator[tuple[Cause, str | None]]:
    """Possible causes, each with its explanation if a check bears it out."""
    rest = attempt.rest
    yield "unknown", causes.self_contradiction(rest)
    yield "other_data", _unknown_items(bench)
    try:
        for cause, explanation, imitation in mistakes(bench, attempt, asked):
            title = "A Weka fault" if cause == "weka_fault" else "A Weka version"
            yield cause, f"{title}: {explanation}" if imitation.agrees else None
    except OverBudget:  # a mistake too costly to imitate stays unchecked
        pass
    yield "other_data", _other_counts(bench, attempt) or _other_total(bench)
    yield "tie_at_cut", causes.tie_at_cut(rest, lambda rules: _metric(bench, attempt, rules))
    if asked is None or bench.report.frame.scheme:
        yield "cut_short", causes.cut_short(rest)
    yield "option", _other_options(bench, attempt)
    yield "cut_short", causes.cut_short(rest)
    yield "unknown", causes.UNKNOWN + ADVICE * (asked is None and not rest.changes)


def _unknown_items(bench: Bench) -> str | None:
    if not (unknown := bench.recounter.unknown_items):
        return None
    more = f", nor {len(unknown) - 3:,} more" * (len(unknown) > 3)
    return f"Other data: the data has no item {' or '.join(map(repr, unknown[:3]))}{more}."


def _other_counts(bench: Bench, attempt: Attempt) -> str | None:
    if bench.model.miner == GSP or "transactions with" in bench.model.facts:
        return causes.other_counts(attempt.rest)
    if false := int((~bench.recounter.holds).sum()):
        return f"Other data: a recount gives other counts for {counted(false, 'rules')}."
    return causes.other_counts(attempt.rest)


def _other_total(bench: Bench) -> str | None:
    """Apriori's header gives the support as a share and as a count, and so the rows, roughly."""
    share, count = (value_of(bench.model.facts.get(f"minimum {n}")) for n in ("support", "count"))
    if not share > 0:
        return None
    total = bench.recounter.counter.total
    if abs(count - share * total) <= HALF_A_DIGIT * total + 0.5:
        return None
    return f"Other data: {count:.0f} instances are not a support of {share:g} in {total:,} rows."


def _metric(bench: Bench, attempt: Attempt, rules: Sequence[Entry]) -> Array:
    """NaN for a rule that the run could not have kept."""
    counts = bench.recounter.counts(rules)
    metric = counts.measure(METRICS[attempt.rest.other.metric])
    if isinstance(attempt.run, WekaRun):
        metric[counts.ab < attempt.run.cycles[-1].min_count] = float("nan")
    return metric


def _other_options(bench: Bench, attempt: Attempt) -> str | None:
    found = inferred(bench, eager=True)
    if not found.agrees or found.options is None or attempt.options is None:
        return None
    theirs, ours = (
        flags_unlike(found.options, attempt.options),
        flags_unlike(attempt.options, found.options),
    )
    return (
        f"Another option: a run {f'with {theirs}' if theirs else f'without {ours}'} gives the report"
        + (f", but this one had {ours}." if theirs and ours else ".")
    )
