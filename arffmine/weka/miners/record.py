"""What a run of Apriori or FPGrowth found, and how it got there."""

from collections.abc import Iterator
from dataclasses import dataclass

from arffmine.java import rounded
from arffmine.model.itemsets import Itemsets
from arffmine.model.rules import Rules
from arffmine.weka.associator import Facts, Run
from arffmine.weka.miners.encoding import TABLE_FAULTS
from arffmine.weka.miners.options import METRICS, DescentOptions
from arffmine.wording import counted

# Where Weka is wrong and we are not: what Weka does, and what we do.
FAULTS = {
    "car_one_item": "Weka reports no class rules when only one-item premises are frequent, "
    "though it has some. They are shown here.",
    "car_zero": "Weka ignores -Z with -A. Here it drops the first label of all but the class.",
    "class_first": "Weka refuses -c first. Here it is the first attribute.",
    "transactions": "Weka mines all rows despite -transactions. Here only those named are mined.",
    "sparse_entries": "In a sparse row, Weka's FPGrowth takes anything but the first label as "
    "present, even ?. Here a sparse row means the same as the same row written in full.",
    **TABLE_FAULTS,
    "zero_support": "At a support of 0 Weka's FPGrowth miscounts. Here a rule needs one row.",
}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class DescentRun(Run):
    """The last of its cycles has the threshold that was really used."""

    options: DescentOptions
    rules: Rules  # those that the report shows, in its order, with items in its order
    itemsets: Itemsets  # the last cycle's, unordered; with -A, premises counted with a class
    earlier: Rules  # with -V: the rules of the cycle before the last, and so of all before it
    counts_all_rules: bool  # if not, the last cycle has at least the rules that it counts
    best_missed: float | None = None  # with no rules: a lower -C that gives one
    header: tuple[float, int] | None = None  # the support and count that Apriori prints
    class_rules: Rules | None = None  # with -A and -I: the rule of each itemset
    first_class: int = 0  # with -A and -I: the item id of the class's first label

    measures = ("support", *METRICS.values())

    @property
    def patterns(self) -> Rules:
        return self.rules

    def explanation(self) -> Iterator[str]:
        (support, count, _, found), total = self.cycles[-1], self.rules.total
        yield self._why_it_stopped(
            "at least " * (not self.counts_all_rules) + counted(found, "rules")
        )
        rows = float(f"{support * total:.9g}")
        # Repeated subtraction leaves an error, which matters if the count is then rounded up.
        shown = f"{support!r}" if rows.is_integer() and rows != count else f"{support:.6g}"
        product = f"{support * total!r}" if rows.is_integer() and rows != count else f"{rows:.9g}"
        rounding = "" if rows == count else f", which Weka rounds to {counted(count, 'rows')}"
        yield (
            f"A support of {shown} of {counted(total, 'rows')} is {product}{rounding}. "
            "A rule must hold in that many."
        )
        yield from self.corrections()

    def _why_it_stopped(self, found: str) -> str:
        last, wanted = self.cycles[-1], self.options.wanted
        if wanted is None:
            return f"With -S there is one cycle, at the lowest support. It found {found}."
        start = (
            f"Weka starts with a high minimum support, and lowers it by {self.options.delta:g} in "
            f"each cycle. Cycle {len(self.cycles)} found {found}"
        )
        if last.rules < wanted:
            return (
                f"{start}, fewer than the {wanted:,} wanted (-N). The loop stopped because the "
                f"support could go no lower than {last.support:.6g} (-M)."
            )
        return (
            f"{start}, enough for the {wanted:,} wanted (-N), so the loop stopped. The report has "
            f"the best by {self.options.metric}. Rarer rules may be better, and were not looked at."
        )

    def corrections(self) -> Iterator[str]:
        support, count, *_ = self.cycles[-1]
        if self.header and len(self.rules):
            printed, rows = rounded(self.header[0], 2), self.header[1]
            if abs(float(printed) - support) > 1e-9 or rows != count:
                yield (
                    f"Weka's report says that the minimum support is {printed} ({rows} instances). "
                    f"The one used was {support:.6g}, which is {counted(count, 'rows')}."
                )

    def facts(self) -> Facts:
        last = self.cycles[-1]
        return {
            "min_support": round(last.support, 12),  # without the error of repeated subtraction
            "min_count": last.min_count,
            f"min_{METRICS[self.options.metric]}": self.options.least_metric,
            "cycles": len(self.cycles),
        }
