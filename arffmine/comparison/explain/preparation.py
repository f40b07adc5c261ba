"""Find another state of the data that gives the report: other bins, or fewer attributes."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from arffmine.comparison.explain.bins import as_range, class_for, labelling_filters
from arffmine.comparison.explain.inference import true_attempt
from arffmine.comparison.explain.labels import labels_in, shown_labels, with_absent_items
from arffmine.comparison.explain.replay import Replayed, described, preamble_differences, replays
from arffmine.comparison.explain.rerun import Attempt, Rerun
from arffmine.errors import ArffmineError
from arffmine.filters.base import Filter
from arffmine.filters.remove import Remove
from arffmine.model.dataset import Dataset
from arffmine.weka.associator import AssociatorOptions

MOST_TRIALS = 16  # states of the data, each with a rerun or a few
# Where the report does not pin its thresholds, leaving out attributes can excuse nearly any option
# that hides rules. So fewer states are tried, and one is sure only with the options asked for.
FEW_TRIALS = 3


class Prepared(NamedTuple):
    state: Replayed
    attempt: Attempt | None  # that agrees; None if only a recount bears the state out
    is_sure: bool = True


def other_preparation(
    rerun: Rerun, raw: Dataset, asked: AssociatorOptions | None
) -> Prepared | None:
    """`rerun` has the data that was expected, and `raw` that data before any preparing."""
    plausible = []
    if "outcome" in rerun.model.facts and not rerun.report.preamble.relation:
        return None  # countless states of the data give no rules
    for state in _states(rerun, raw):
        trial = rerun if state.mined is rerun.data else rerun.on(state.mined)
        if not (trial.recounter.unknown_items or trial.is_refuted):
            plausible.append((state, trial))
            if found := trial is not rerun and _proved(state, trial, asked):
                return found
    fewer = (one for state, trial in plausible for one in _removals(state, trial, asked))
    is_pinned = bool(rerun.report.preamble.scheme or "minimum support" in rerun.model.facts)
    trials = islice(fewer, MOST_TRIALS if is_pinned or asked else FEW_TRIALS)
    proofs = filter(None, (_proved(state, rerun.on(state.mined), asked) for state in trials))
    if found := next(proofs, None):
        left = found.state.mined.names
        others = (one.state.mined.names for one in proofs)
        has_rival = any(names != left and len(names) == len(left) for names in others)
        return found._replace(is_sure=not has_rival and (is_pinned or _is_as_asked(found, asked)))
    is_false = rerun.recounter.unknown_items or rerun.is_refuted
    return Prepared(plausible[0][0], None) if plausible and is_false else None


def _proved(state: Replayed, trial: Rerun, asked: AssociatorOptions | None) -> Prepared | None:
    if preamble_differences(trial.report.preamble, state):
        return None
    attempt = _attempt(trial, asked)
    return Prepared(state, attempt) if attempt and attempt.agrees and attempt.options else None


def _is_as_asked(found: Prepared, asked: AssociatorOptions | None) -> bool:
    options = found.attempt and found.attempt.options
    return bool(options and options.scheme() == (asked or type(options)()).scheme())


def _attempt(trial: Rerun, asked: AssociatorOptions | None) -> Attempt | None:
    with suppress(ArffmineError):  # the miner refuses this state, or it is too costly
        return true_attempt(trial, asked)
    return None


def _states(rerun: Rerun, raw: Dataset) -> Iterator[Replayed]:
    """What the report says was done, then what is expected, then what its labels show."""
    report, stated = rerun.report, []
    with suppress(ArffmineError):
        stated = [state for state in replays(report, raw) if state.filters]
    yield from stated
    yield Replayed(rerun.data, rerun.data, rerun.filters)
    if stated:
        return
    if raw is not rerun.data:
        yield Replayed(raw, raw)
    for filters in labelling_filters(report, raw):
        with suppress(ArffmineError):
            yield _after(Replayed(raw, raw), *filters)
    for absent, table in with_absent_items(report, raw):
        yield Replayed(table, table, absent=absent)


def _after(state: Replayed, *filters: Filter) -> Replayed:
    data, said = state.mined, list(state.filters)
    for one in filters:
        before, data = data, one.transform(data, class_for(one, data))
        said.append(described(one, before, data))
    return Replayed(data, data, said, state.absent)


def _removals(state: Replayed, trial: Rerun, asked: AssociatorOptions | None) -> Iterator[Replayed]:
    """The state without attributes that the report does not name, the likeliest first."""
    report, names = trial.report, state.mined.names

    def without(dropped: list[str]) -> Replayed:
        return _after(state, Remove(attributes=as_range(sorted(map(names.index, dropped)))))

    if report.preamble.attribute_names and not report.preamble.filter_scheme:
        unlisted = [name for name in names if name not in report.preamble.attribute_names]
        yield from [without(unlisted)] if 0 < len(unlisted) < len(names) else []
        return
    named = {*shown_labels(report, names), *report.model.facts.values()}
    unnamed = [name for name in names if name not in named]
    dropped: list[str] = []
    while (attempt := _attempt(trial, asked)) and not attempt.agrees:
        suspects = trial.guesser.removable(trial, attempt, unnamed)
        if len(dropped) + 1 == len(names) or not (blamed := _blamed(attempt, suspects)):
            break
        dropped.append(blamed)
        unnamed.remove(blamed)
        yield (fewer := without(dropped))
        trial = trial.on(fewer.mined)
    else:
        return
    if len(dropped) + 1 < len(names):
        yield from (without([*dropped, name]) for name in suspects[: MOST_TRIALS // 2])
    if len(suspects) > 1 and len(dropped) + len(suspects) < len(names):
        yield without(dropped + suspects)


def _blamed(attempt: Attempt, unnamed: list[str]) -> str | None:
    """The attribute that most of the lacking patterns have."""
    lacking = attempt.rest.only_other[:100]
    tally = Counter(name for entry in lacking for name in labels_in([entry], unnamed))
    return max(tally, key=tally.__getitem__, default=None)
