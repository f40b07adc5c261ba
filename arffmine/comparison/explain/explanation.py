"""Why a saved report differs from what its data gives. No cause is named unless it is checked."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from arffmine.comparison.diff.alignment import value_of
from arffmine.comparison.diff.rounding import HALF_A_DIGIT, printed
from arffmine.comparison.diff.verdict import Cause
from arffmine.comparison.explain import causes
from arffmine.comparison.explain.faults import emulations
from arffmine.comparison.explain.inference import inferred
from arffmine.comparison.explain.rerun import Attempt, Rerun
from arffmine.comparison.parse.printed import Entry
from arffmine.comparison.parse.schemes import flags_unlike, short_scheme
from arffmine.engine.budget import OverBudget
from arffmine.model.arrays import Array
from arffmine.weka.associator import AssociatorOptions
from arffmine.wording import counted

TITLES = {"weka_fault": "A Weka fault", "weka_version": "A Weka version"}
ADVICE = " If the run had options that its report does not print, give them."


def explain(rerun: Rerun, attempt: Attempt, asked: AssociatorOptions | None) -> tuple[Cause, str]:
    return next((cause, text) for cause, text in _checks(rerun, attempt, asked) if text)


def _checks(
    rerun: Rerun, attempt: Attempt, asked: AssociatorOptions | None
) -> Iterator[tuple[Cause, str | None]]:
    """Possible causes, each with its explanation if a check bears it out."""
    rest = attempt.rest
    yield "unknown", causes.self_contradiction(rest)
    yield "other_data", _unknown_items(rerun)
    with suppress(OverBudget):  # a mistake too costly to emulate stays unchecked
        yield from _mistakes(rerun, attempt, asked)
    yield "other_data", _other_counts(rerun, attempt) or _other_total(rerun)
    if attempt.has_same_patterns:
        yield "unknown", causes.UNKNOWN
    yield "tie_at_cut", _tie_at_cut(rerun, attempt)
    if asked is None or rerun.report.preamble.scheme:  # then -N is the report's own
        yield "cut_short", causes.cut_short(rest)
    yield "option", _other_options(rerun, attempt, asked)
    yield "cut_short", causes.cut_short(rest)
    yield "unknown", causes.UNKNOWN + ADVICE * (asked is None)


def _mistakes(
    rerun: Rerun, attempt: Attempt, asked: AssociatorOptions | None, made: Sequence[str] = ()
) -> Iterator[tuple[Cause, str]]:
    """The mistakes of Weka's that give the report, alone or together."""
    for cause, explanation, misled, emulation in emulations(rerun, attempt, asked):
        if explanation in made:
            continue
        said = f"{TITLES[cause]}: {explanation}"
        if emulation.agrees:
            yield cause, said
        elif emulation.rest.size < attempt.rest.size:
            if tie := _tie_at_cut(misled, emulation):
                yield cause, f"{said} {tie}"
            further = _mistakes(
                misled, emulation, asked and emulation.options, [*made, explanation]
            )
            yield from ((cause, f"{said} {more}") for _, more in further)


def _unknown_items(rerun: Rerun) -> str | None:
    if not (unknown := rerun.recounter.unknown_items):
        return None
    more = f", nor {len(unknown) - 3:,} more" * (len(unknown) > 3)
    return f"Other data: the data has no item {' or '.join(map(repr, unknown[:3]))}{more}."


def _other_counts(rerun: Rerun, attempt: Attempt) -> str | None:
    if rerun.is_refuted:
        false = int((~rerun.recounter.holds).sum())
        return f"Other data: a recount gives other counts for {counted(false, 'rules')}."
    return causes.other_counts(attempt.rest)


def _other_total(rerun: Rerun) -> str | None:
    """Apriori's header gives the support as a share and as a count, and so the rows, roughly."""
    share, count = (value_of(rerun.model.facts.get(f"minimum {n}")) for n in ("support", "count"))
    if not share > 0:
        return None
    total = rerun.recounter.counter.total
    if abs(count - share * total) <= HALF_A_DIGIT * total + 0.5:
        return None
    return f"Other data: {count:.0f} instances are not a support of {share:g} in {total:,} rows."


def _tie_at_cut(rerun: Rerun, attempt: Attempt) -> str | None:
    def metric_of(rules: Sequence[Entry]) -> Array:
        """NaN for a rule that the run could not have kept."""
        metric = rerun.recounter.measure(rules, attempt.rest.other.metric)
        if attempt.run and attempt.run.cycles:
            metric[printed(rules, "count") < attempt.run.cycles[-1].min_count] = float("nan")
        return metric

    return causes.tie_at_cut(attempt.rest, metric_of)


def _other_options(rerun: Rerun, attempt: Attempt, asked: AssociatorOptions | None) -> str | None:
    found, used = inferred(rerun, eager=True), attempt.options
    if not found.agrees or found.options is None or used is None:
        return None
    if asked is None:
        return f"Another option, perhaps: {short_scheme(found.options)} gives this report."
    theirs, ours = flags_unlike(found.options, used), flags_unlike(used, found.options)
    if not theirs:
        return f"Another option: the report is that of a run without {ours}."
    return (
        f"Another option: the report is that of a run with {theirs}{f', not {ours}' * bool(ours)}."
    )
