"""The report of Weka's FPGrowth."""

from collections.abc import Iterator
from typing import cast

from arffmine.weka.miners.options import METRICS, FPGrowthOptions
from arffmine.weka.miners.record import DescentRun
from arffmine.weka.report.lines import FIELD, metric_cells, rule_lines


def fpgrowth_text(run: DescentRun) -> Iterator[str | bytes]:
    options = cast(FPGrowthOptions, run.options)
    if not len(run.rules):
        yield "No rules found!"
        return
    top = "" if options.find_all else f" (displaying top {len(run.rules)})"
    yield f"FPGrowth found {run.cycles[-1].rules} rules{top}\n"
    if options.transactions_with:
        yield f"\nUsing only transactions that contain: {options.transactions_with}"
    if options.rules_with:
        yield f"\nShowing only rules that contain: {options.rules_with}"
    yield "\n\n" if options.transactions_with or options.rules_with else "\n"
    parts = dict(zip(METRICS, ["conf:(#)", "lift:(#)", "lev:(#)", "conv:(#)"], strict=True))
    parts[options.metric] = f"<{parts[options.metric]}>"
    after = (". [#]: # ==> [#]: #   " + " ".join(parts.values()) + " ").split(FIELD)
    widest = min(options.num_rules, len(run.rules))
    yield from rule_lines(run.rules, widest, ", ", metric_cells(run.rules, METRICS), after)
