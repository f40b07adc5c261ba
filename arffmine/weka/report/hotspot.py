"""The report of Weka's HotSpot."""

from collections.abc import Iterator

import numpy as np

from arffmine.java import rounded
from arffmine.model.measures import Counts
from arffmine.weka.miners.hotspot import HotSpotRun, Segment
from arffmine.weka.miners.hotspot_splits import Figures
from arffmine.weka.miners.options import METRICS

TITLE = "\nHot Spot\n========\n"


def hotspot_text(run: HotSpotRun) -> Iterator[str]:
    options, name = run.options, run.attributes[run.target].name
    if options.adds_up and all(attribute.is_number for attribute in run.attributes):
        yield TITLE
        yield "\nAggregation type sum requires at least one nominal attribute in the data\n\n"
        return
    yield TITLE + "\n".join(_header(run, name)) + "\n\n"
    if options.as_rules:
        yield from (_rule_line(run, name, segment) for segment in run.segments)
        yield "\n"
    else:
        is_nominal = run.label is not None
        yield (
            f"{name}={run.label} ({_share(run.root)})\n"
            if is_nominal
            else f"{name} ({rounded(run.root.merit, 4)})\n"
        )
        for segment in run.segments:
            figures = _share(segment.figures) if is_nominal else _amount(run, segment)
            test = run.test_name(segment.path[-1], spaced=True)
            yield f"  {'|   ' * (len(segment.path) - 1)}{test} ({figures})\n"
    if options.debug:
        yield f"\n=== Duplicate rule lookup hashtable stats ===\nInsertions: {len(run.segments)}\n"
        yield f"Lookups : {run.lookups}\nHits: {run.lookups - len(run.segments)}\n"


def _header(run: HotSpotRun, name: str) -> Iterator[str]:
    options, root = run.options, run.root
    yield f"Mode: {'minimise' if options.minimize else 'maximise'}"
    yield f"Total population: {root.size} instances\nTarget attribute: {name}"
    need = f"{run.need} instances ({_percent(run.share)} of"
    if run.label is None:
        kind = "sum" if options.adds_up else "average"
        yield f"Target {kind} in total population: {rounded(root.merit, 3)}"
        yield f"Minimum segment size: {need} total population)"
    else:
        count = f"{root.total:.0f} instances ({_percent(root.merit)})"
        yield f"Target value: {run.label} [value count in total population: {count}]"
        yield f"Minimum value count for segments: {need} target value total population)"
    yield f"Maximum branching factor: {options.max_branching}"
    yield f"Maximum rule length: {'unbounded' if options.max_length < 0 else options.max_length}"
    least = options.min_improvement
    if not options.adds_up:
        change = "reduction" if options.minimize else "increase"
        subject = "of average" if run.label is None else "in probability"
        yield f"Minimum improvement: {_percent(least)} {change} {subject}"
    elif not options.direct:
        ratio, side = (1 - least, "below") if options.minimize else (1 + least, "above")
        yield (
            f"Minimum improvement: {_percent(least)} ({rounded(ratio, 2)}x) {side} (of) the "
            "{expected sum} over the values of a splitting attribute"
        )


def _percent(share: float) -> str:
    return rounded(share * 100, 2) + "%"


def _share(figures: Figures) -> str:
    return f"{_percent(figures.merit)} [{figures.total:.0f}/{figures.size}]"


def _amount(run: HotSpotRun, segment: Segment) -> str:
    options, (merit, total, size, expected) = run.options, segment.figures
    if options.sum and options.direct:
        return f"{rounded(total, 4)} [{size}]"
    if options.sum:
        ratio = -1 / merit if options.minimize else merit
        return f"{rounded(total, 4)} {{{rounded(expected, 4)}}} : {rounded(ratio, 2)}x  [{size}]"
    with np.errstate(divide="ignore", invalid="ignore"):
        ratio = float(np.divide(merit, segment.parent_merit))
    return f"{rounded(merit, 4)} : {rounded(ratio, 2)}x [{size}]"


def _rule_line(run: HotSpotRun, name: str, segment: Segment) -> str:
    premise, (merit, total, size, _) = ", ".join(map(run.test_name, segment.path)), segment.figures
    if run.label is None:
        return f"[{premise}] ==> [{name}  {rounded(merit, 4)}]: {size}   \n"
    counts = Counts.of(size, int(run.root.total), int(total), run.root.size)
    figures = (rounded(float(counts.measure(measure)), 2) for measure in METRICS.values())
    measures = "<conf:({})> lift:({}) lev:({}) conv:({})".format(*figures)
    return f"[{premise}]: {size} ==> [{name}={run.label}]: {total:.0f}   {measures} \n"
