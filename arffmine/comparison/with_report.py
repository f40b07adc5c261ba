"""Compare two reports, with no data."""

import re
from collections.abc import Iterator, Sequence

from arffmine.comparison.diff.alignment import Alignment, Difference, value_of
from arffmine.comparison.diff.presentation import sift
from arffmine.comparison.diff.rounding import HALF_A_DIGIT, confidences, printed, without_data
from arffmine.comparison.diff.verdict import Cause, Comparison, Finding
from arffmine.comparison.explain import causes
from arffmine.comparison.explain.labels import BIN
from arffmine.comparison.parse.items import ItemSplitter
from arffmine.comparison.parse.printed import Entry, Model, Report
from arffmine.comparison.parse.schemes import flags_unlike, short_scheme, stated_options
from arffmine.comparison.with_result import like_weka
from arffmine.errors import DataError
from arffmine.model.arrays import Array
from arffmine.wording import counted

SETTINGS = ("ranking", "minimum metric", "significance level", "rules with", "transactions with")
THRESHOLDS = ("minimum support", "minimum count", "minimum confidence")
OTHER_ENDING = "Another option, perhaps: the runs end at other supports, as with another -N or -M."


def compare_reports(first: Report, second: Report) -> Comparison:
    if first.model.unit != second.model.unit:
        raise DataError(
            f"The first has {first.model.unit}, and the second {second.model.unit}. "
            "Compare two of a kind.",
            source=first.source,
        )
    first, second = like_weka(first, second), like_weka(second, first)
    harmless, rest = sift(
        first, second, ItemSplitter([first, second]), without_data, either_is_old=True
    )
    findings = causes.unread_lines(first) + causes.unread_lines(second, " of the second")
    mismatches = list(_preamble_differences(first, second))
    if mismatches or rest.size:
        found = _causes(rest, first, second, bool(mismatches))
        cause, explanation = next((cause, text) for cause, text in found if text)
        findings.append(Finding(cause, explanation, mismatches + rest.differences()))
    findings += [found for found in harmless if not findings or found.cause != "layout"]
    sizes = " against ".join(counted(len(r.model.patterns), r.model.unit) for r in (first, second))
    stated = stated_options(first)
    run = short_scheme(stated) if stated else first.model.miner
    sides = "the first", "the second"
    return Comparison(first.name, second.name, {"checked": sizes}, findings, rest, sides, run)


def _preamble_differences(first: Report, second: Report) -> Iterator[Difference]:
    one, other = first.preamble, second.preamble
    for subject, mine, theirs in [
        ("instances", one.instances, other.instances),
        ("attributes", one.attribute_count, other.attribute_count),
        ("attribute names", ", ".join(one.attribute_names), ", ".join(other.attribute_names)),
    ]:
        if mine and theirs and mine != theirs:
            yield Difference(subject, "value", mine, theirs)


def _causes(
    rest: Alignment, first: Report, second: Report, preambles_differ: bool
) -> Iterator[tuple[Cause, str | None]]:
    if preambles_differ:
        yield "other_data", "Other data: the reports list other rows or attributes."
    yield "unknown", causes.self_contradiction(rest)
    yield "filter", _other_bins(first, second)
    yield "other_data", causes.other_counts(rest)
    yield "tie_at_cut", causes.tie_at_cut(rest, lambda rules: _metric(rules, rest.other.metric))
    if not rest.changes:
        yield "option", _other_schemes(first, second) or _other_thresholds(rest)
    for whose, lacking, whole in [
        ("first", rest.only_other, rest.other),
        ("second", rest.only_saved, rest.saved),
    ]:
        if len(lacking) == rest.size:
            of_all = counted(len(whole.patterns + whole.itemsets), whole.unit)
            yield (
                "cut_short",
                f"Incomplete: the {whose} lacks {len(lacking):,} of the other's {of_all}.",
            )
    yield "unknown", causes.UNKNOWN + " Comparing each report with the data may show it."


def _other_bins(first: Report, second: Report) -> str | None:
    """Two bins of one attribute that share an end cannot come from one Discretize."""
    splitter = ItemSplitter([first, second])
    ends: list[dict[tuple[str, int, str], str]] = [{}, {}]
    for own, model in zip(ends, (first.model, second.model), strict=True):
        sides = {side for entry in model.patterns[:1000] for side in splitter.sides(entry, model)}
        for item in sorted({item for side in sides for item in side if BIN.search(item)}):
            name, _, label = item.rpartition("=")
            own |= {(name, *end): item for end in enumerate(re.split(r"(?<=[\df])-", label))}
    for end, item in ends[0].items():
        if ends[1].get(end, item) != item:
            return f"Other bins: the first has {item}, and the second {ends[1][end]}."
    return None


def _metric(rules: Sequence[Entry], name: str) -> Array:
    return confidences(rules) if name == "confidence" else printed(rules, name)


def _other_schemes(first: Report, second: Report) -> str | None:
    one, other = stated_options(first), stated_options(second)
    if (
        one is None
        or other is None
        or type(one) is not type(other)
        or one.scheme() == other.scheme()
    ):
        return None
    mine, theirs = flags_unlike(one, other) or "none", flags_unlike(other, one) or "none"
    return f"Another option: the Scheme lines have {mine} against {theirs}."


def _other_thresholds(rest: Alignment) -> str | None:
    """Whether the headers' thresholds differ, and account for each rule that only one side has."""
    named = [d.subject for d in rest.facts if d.subject in (*SETTINGS, *THRESHOLDS)]
    if not named:
        return None
    if {*named} <= {"minimum metric", *THRESHOLDS} and not (
        all(_is_beyond(rule, rest.other) for rule in rest.only_saved)
        and all(_is_beyond(rule, rest.saved) for rule in rest.only_other)
    ):
        return None
    if "cycles" in rest.saved.facts:  # Apriori prints the support at which it ended
        named = [name for name in named if name in SETTINGS]
    if not named:
        return OTHER_ENDING if rest.pairs else None
    return f"Another option: the reports state another {' and '.join(named)}."


def _is_beyond(entry: Entry, model: Model) -> bool:
    """Whether the model's thresholds, or the end of its list, leave the entry out."""
    if value_of(entry.figure("count")) < value_of(model.facts.get("minimum count")):
        return True
    if value_of(entry.figure("confidence")) < value_of(model.facts.get("minimum confidence")):
        return True
    floors = [
        model.facts.get("minimum metric"),
        *(r.figure(model.metric) for r in model.patterns[-1:]),
    ]
    metric = value_of(entry.figure(model.metric))
    return any(metric < value_of(floor) + HALF_A_DIGIT for floor in floors)
