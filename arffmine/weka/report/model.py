"""The reports of Weka's Apriori and FPGrowth, without the frames around them."""

from collections.abc import Iterator

import numpy as np

from arffmine.java import rounded
from arffmine.weka.miners.apriori import instances
from arffmine.weka.miners.options import NO_TEST, AprioriOptions, FPGrowthOptions
from arffmine.weka.miners.order import class_pair_keys, listing_keys, sorted_rows
from arffmine.weka.miners.record import WekaRun
from arffmine.weka.report.lines import (
    apriori_lines,
    class_pair_lines,
    fpgrowth_lines,
    itemset_lines,
)


def model_text(run: WekaRun) -> Iterator[str | bytes]:
    options = run.options
    if isinstance(options, FPGrowthOptions):
        yield from _fpgrowth_text(run, options)
    elif isinstance(options, AprioriOptions):
        if len(run.rules) or _has_pairs(run, run.cycles[-1].min_count):
            yield from _apriori_text(run, options, len(run.cycles) - 1, final=True)
        else:
            yield "\nNo large itemsets and rules found!\n"


def progress_text(run: WekaRun) -> Iterator[str | bytes]:
    """What Apriori's -V prints as it goes, before anything else."""
    options = run.options
    if isinstance(options, AprioriOptions) and options.verbose:
        for number, cycle in enumerate(run.cycles):
            if _has_pairs(run, cycle.min_count):
                yield from _apriori_text(run, options, number, final=False)
                yield "\n"


def _has_pairs(run: WekaRun, min_count: int) -> bool:
    return bool(((run.itemsets.lengths > 1) & (run.itemsets.count >= min_count)).any())


def _apriori_text(
    run: WekaRun, options: AprioriOptions, number: int, final: bool
) -> Iterator[str | bytes]:
    """The report on one cycle: as the run ends, or as -V shows it before the support is lowered."""
    cycle = run.cycles[number]
    support = run.header_support if final else cycle.support
    lines = [
        "\nApriori\n=======\n",
        f"Minimum support: {rounded(support, 2)} ({instances(support, run.rules.total)} instances)",
        f"Minimum metric <{options.metric}>: {rounded(options.least_metric, 2)}",
    ]
    if options.significance != NO_TEST:
        lines.append(f"Significance level: {rounded(options.significance, 2)}")
    lines.append(f"Number of cycles performed: {number + final}")
    yield "\n".join(lines) + "\n\nGenerated sets of large itemsets:\n"
    yield from _levels(run, options, cycle.min_count)
    yield "\nBest rules found:\n\n"
    rules = run.rules if number == len(run.cycles) - 1 else run.earlier
    yield from apriori_lines(rules.take(rules.count >= cycle.min_count), options)


def _levels(run: WekaRun, options: AprioriOptions, min_count: int) -> Iterator[str | bytes]:
    """How many itemsets there are of each size and, with -I, which."""
    found = run.itemsets
    rows = (found.count >= min_count).nonzero()[0]
    lengths = found.take(rows).lengths
    for size, how_many in enumerate(np.bincount(lengths).tolist()[1:], 1):
        yield f"\nSize of set of large itemsets L({size}): {how_many}\n"
        if not options.show_itemsets:
            continue
        yield f"\nLarge Itemsets L({size}):\n"
        if run.class_rules is None:
            level = found.take(rows[lengths == size])
            yield from itemset_lines(level.take(sorted_rows(listing_keys(level))))
        else:
            pairs = run.class_rules.take(rows[lengths == size])
            yield from class_pair_lines(
                pairs.take(sorted_rows(class_pair_keys(pairs))), run.first_class
            )


def _fpgrowth_text(run: WekaRun, options: FPGrowthOptions) -> Iterator[str | bytes]:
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
    yield from fpgrowth_lines(run.rules, options)
