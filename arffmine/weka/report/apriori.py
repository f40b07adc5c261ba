"""The report of Weka's Apriori."""

from collections.abc import Iterator
from typing import cast

import numpy as np

from arffmine.java import rounded
from arffmine.weka.miners.apriori import instances
from arffmine.weka.miners.options import NO_TEST, AprioriOptions
from arffmine.weka.miners.order import class_pair_keys, listing_keys, sorted_rows
from arffmine.weka.miners.record import DescentRun
from arffmine.weka.report.lines import apriori_lines, class_pair_lines, itemset_lines


def apriori_text(run: DescentRun) -> Iterator[str | bytes]:
    if len(run.rules) or _has_pairs(run, run.cycles[-1].min_count):
        yield from _cycle_text(run, len(run.cycles) - 1, final=True)
    else:
        yield "\nNo large itemsets and rules found!\n"


def cycles_text(run: DescentRun) -> Iterator[str | bytes]:
    """What -V prints as it goes."""
    for number, cycle in enumerate(run.cycles):
        if cast(AprioriOptions, run.options).verbose and _has_pairs(run, cycle.min_count):
            yield from _cycle_text(run, number, final=False)
            yield "\n"


def _has_pairs(run: DescentRun, min_count: int) -> bool:
    return bool(((run.itemsets.lengths > 1) & (run.itemsets.count >= min_count)).any())


def _cycle_text(run: DescentRun, number: int, final: bool) -> Iterator[str | bytes]:
    """The report on one cycle: as the run ends, or as -V shows it before the support is lowered."""
    options, cycle = cast(AprioriOptions, run.options), run.cycles[number]
    support = run.header[0] if final and run.header else cycle.support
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


def _levels(run: DescentRun, options: AprioriOptions, min_count: int) -> Iterator[str | bytes]:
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
