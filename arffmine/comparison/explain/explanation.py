"""Why a saved report differs from what its data gives. No cause is named unless it is checked."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from arffmine.comparison.diff.alignment import Difference, value_of
from arffmine.comparison.diff.rounding import HALF_A_DIGIT, printed
from arffmine.comparison.diff.verdict import Cause
from arffmine.comparison.explain import causes
from arffmine.comparison.explain.faults import emulations
from arffmine.comparison.explain.inference import true_attempt
from arffmine.comparison.explain.labels import BIN, shown_labels
from arffmine.comparison.explain.preparation import other_preparation
from arffmine.comparison.explain.rerun import Attempt, Rerun
from arffmine.comparison.parse.printed import Entry
from arffmine.comparison.parse.schemes import short_scheme, unlike
from arffmine.engine.budget import OverBudget
from arffmine.errors import DataError
from arffmine.model.arrays import Array
from arffmine.model.dataset import Dataset
from arffmine.weka.associator import AssociatorOptions
from arffmine.wording import counted

TITLES = {"weka_fault": "A Weka fault", "weka_version": "A Weka version"}
ADVICE = " If the run had options that its report does not print, give them."
GIVE_FILTERS = " If the exercise asked for that, add --bins, --drop or --filter."
OTHER_PREAMBLE = "Other data: the report lists other rows or attributes than the data has."
NO_RULES = (
    "Cause unknown: the report has no rules, and so does not show its options. The run gives some; "
    "a higher support or confidence would give none."
)


class Fit(NamedTuple):
    """How one state of the data suits the report."""

    raw: Dataset  # before any filter
    rerun: Rerun
    attempt: Attempt
    mismatches: list[Difference]  # in the report's preamble
    refusal: DataError | None = None  # of the miner, which cannot take this state


class Explanation(NamedTuple):
    cause: Cause
    sentence: str | None
    options: AssociatorOptions | None = None  # of the run that gives the report, if one was found
    filters: Sequence[str] | None = None  # and its filters, unless they are the fit's


def explain(fit: Fit, asked: AssociatorOptions | None) -> Explanation:
    return next(found for found in _checks(fit, asked) if found.sentence)


def _checks(fit: Fit, asked: AssociatorOptions | None) -> Iterator[Explanation]:
    """Possible causes, each with a sentence if a check bears it out."""
    _, rerun, attempt, mismatches, refusal = fit
    rest = attempt.rest
    yield Explanation("unknown", causes.self_contradiction(rest))
    if (foreign := _foreign_items(rerun)) or mismatches or refusal:
        yield _other_filters(fit, asked)
        yield Explanation("filter", _other_bins(rerun))
        if refusal and not foreign:
            raise refusal
        yield Explanation("other_data", OTHER_PREAMBLE if mismatches else foreign)
    with suppress(OverBudget):  # a mistake too costly to emulate stays unchecked
        yield from _mistakes(rerun, attempt, asked)
    if other := _other_counts(rerun, attempt) or _other_total(rerun):
        yield _other_filters(fit, asked)
        if not rerun.model.kind.can_recount:  # a segment's counts follow from the target
            yield _other_options(rerun, asked)
        yield Explanation("other_data", other)
    if attempt.has_same_patterns:
        yield Explanation("unknown", causes.UNKNOWN, attempt.options)
    yield Explanation("tie_at_cut", _tie_at_cut(rerun, attempt), attempt.options)
    lacking = Explanation("cut_short", causes.cut_short(rest, asked is None), attempt.options)
    has_own_size = asked is None and causes.is_prefix(rest)
    if has_own_size or not rerun.model.is_whole:
        yield lacking
    if "outcome" in rerun.model.facts and not rerun.report.preamble.scheme:
        yield Explanation("unknown", NO_RULES)
    yield _other_options(rerun, asked)
    yield lacking
    yield _other_filters(fit, asked)
    yield Explanation("weka_fault", _unproved_fault(rerun, attempt))
    yield Explanation("unknown", causes.UNKNOWN + ADVICE * (asked is None))


def _mistakes(
    rerun: Rerun, attempt: Attempt, asked: AssociatorOptions | None, made: Sequence[str] = ()
) -> Iterator[Explanation]:
    """The mistakes of Weka's that give the report, alone or together."""
    for cause, explanation, misled, emulation in emulations(rerun, attempt, asked):
        if explanation in made:
            continue
        said, options = f"{TITLES[cause]}: {explanation}", asked or attempt.options
        if emulation.agrees:
            yield Explanation(cause, said, options if misled is rerun else emulation.options)
        elif emulation.rest.size < attempt.rest.size:
            if tie := _tie_at_cut(misled, emulation):
                yield Explanation(cause, f"{said} {tie}", options)
            for more in _mistakes(
                misled, emulation, asked and emulation.options, [*made, explanation]
            ):
                yield Explanation(cause, f"{said} {more.sentence}", options)


def _unproved_fault(rerun: Rerun, attempt: Attempt) -> str | None:
    met = [name for name in rerun.guesser.unproved if attempt.run and name in attempt.run.faults]
    if not met or attempt.rest.changes:
        return None
    return f"A Weka fault, perhaps: {rerun.associator.faults[met[0]]}"


def _foreign_items(rerun: Rerun) -> str | None:
    if unknown := rerun.recounter.unknown_items:
        more = f", nor {len(unknown) - 3:,} more" * (len(unknown) > 3)
        return f"Other data: the data has no item {' or '.join(map(repr, unknown[:3]))}{more}."
    names_attributes = any("=" in entry.sides[0] for entry in rerun.model.patterns[:9])
    if names_attributes and not shown_labels(rerun.report, rerun.data.names):
        return "Other data: the report names none of the data's attributes."
    return None


def _other_bins(rerun: Rerun) -> str | None:
    """Data that is in bins already has lost the numbers that a rerun would need."""
    unknown = rerun.recounter.unknown_items
    binned = {
        item.name.rpartition("=")[0] for item in rerun.recounter.items if BIN.search(item.name)
    }
    if not unknown or not all(BIN.search(i) and i.rpartition("=")[0] in binned for i in unknown):
        return None
    sentence = f"Other bins: the report has {unknown[0]}, which is none of the data's bins."
    if stated := re.findall(
        r"Discretize[-A-Z]*-B([1-9][0-9]*)", rerun.report.preamble.relation or ""
    ):
        return f"{sentence} Its Relation line has Discretize -B {stated[-1]}."
    cure = " To learn how many it has, give the data before Discretize, and --bins."
    return sentence + cure * (not rerun.filters)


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


def _other_options(rerun: Rerun, asked: AssociatorOptions | None) -> Explanation:
    found = true_attempt(rerun, asked)
    if not found.agrees or found.options is None:
        return Explanation("option", None)
    if asked is None:
        sentence = f"Another option, perhaps: {short_scheme(found.options)} gives this report."
    else:
        sentence = f"Another option: the report is that of a run {unlike(found.options, asked)}."
        sentence += rerun.guesser.meaning(rerun.data, found.options, asked)
    return Explanation("option", sentence, found.options)


def _other_filters(fit: Fit, asked: AssociatorOptions | None) -> Explanation:
    if (found := other_preparation(fit.rerun, fit.raw, asked)) is None:
        return Explanation("filter", None)
    filters, absent, options = (
        found.state.filters,
        found.state.absent,
        found.attempt and found.attempt.options,
    )
    subject = "the report is that of" if options else "the report's counts are those of"
    state = f"after {' and '.join(filters)}" if filters else "with no filter"
    if absent:
        sentence = (
            f"Absent items: {subject} the data with {absent!r} for each item that a basket lacks"
            f"{f', and {state}' * bool(filters)}. With ? there, only what was bought is mined."
        )
    else:
        expected = " and ".join(fit.rerun.filters)
        instead = (
            f", where the exercise has {expected}" if expected and expected not in state else ""
        )
        sentence = f"Another filter: {subject} the data {state}{instead}."
        if not found.is_sure and options:
            sentence = (
                f"Another filter, perhaps: {short_scheme(options)} gives this report {state}."
            )
            return Explanation("filter", sentence)
    if options and asked and options.scheme() != asked.scheme():
        sentence += f" It was also run {unlike(options, asked)}."
    if not fit.rerun.filters and any(one.is_number for one in fit.raw.attributes):
        sentence += GIVE_FILTERS
    return Explanation("absent_items" if absent else "filter", sentence, options, filters)
