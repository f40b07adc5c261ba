"""What to tell the user beside a report. An option is suggested only once it is seen to work."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from arffmine.engine.budget import Budget, OverBudget, TrialBudget
from arffmine.model.dataset import Attribute
from arffmine.model.items import Item, present_label
from arffmine.weka.miners.descent import Stopped
from arffmine.weka.miners.options import NO_TEST, AprioriOptions, FPGrowthOptions, MinerOptions
from arffmine.weka.miners.record import WekaRun
from arffmine.weka.miners.run import Encoded, items_of
from arffmine.wording import suggestion

MOST_TRIAL_PATTERNS = 50_000
SMALL_DATA = 1_000_000  # items in all baskets; with more, a second search is a last resort


def no_rules(job: Encoded, run: WekaRun, options: MinerOptions, budget: Budget) -> str:
    """Thresholds that give some rules: a lower -C, a lower -M, or both."""
    ways = [] if run.best_missed is None else [_lower_metric(run.best_missed)]
    is_large = job.counter.item_counts.sum() > SMALL_DATA
    trials = _runs_at_lower_supports(job, options, TrialBudget(budget, MOST_TRIAL_PATTERNS))
    while not (ways and is_large) and (tried := next(trials, None)):
        support, trial = tried
        if len(trial.rules):
            ways.append(f"-M {support:g}")
            break
        if not ways and trial.best_missed is not None:
            ways.append(f"-M {support:g} {_lower_metric(trial.best_missed)}")
    cycle = run.cycles[-1]
    problem = (
        f"No rule reaches {options.metric} {options.least_metric:g} "
        f"in {cycle.min_count:,} or more of the {run.rules.total:,} rows."
    )
    if ways:
        return f"{problem} There are some with {', or with '.join(ways)}."
    return f"{problem} A quick search at lower thresholds found none either."


def _lower_metric(best: float) -> str:
    """Two significant digits, and never above the value itself."""
    decimals = 1 - math.floor(math.log10(abs(best) or 1))
    value = round(best, decimals)
    return f"-C {value if value <= best else round(value - 10**-decimals, decimals):g}"


def _runs_at_lower_supports(
    job: Encoded, options: MinerOptions, budget: Budget
) -> Iterator[tuple[float, WekaRun]]:
    """Runs at 0.5, 0.2, 0.1, 0.05 and so on, below -M, while a rule still needs two rows."""
    total = job.counter.total
    given = options.min_support
    if isinstance(options, FPGrowthOptions) and given > 1:
        given /= total
    for support in (float(f"{digit}e-{power}") for power in range(1, 16) for digit in (5, 2, 1)):
        if support < given and support * total >= 1.5:
            try:
                at_once = replace(options, min_support=support, delta=1.0, num_rules=1)
                yield support, job.mine(at_once, budget)
            except OverBudget:
                return


def absent_items(job: Encoded, run: WekaRun, options: MinerOptions) -> str | None:
    """A hint, if the rules are about what the rows lack."""
    absent = _absent(job.attributes, job.items)
    if not absent:
        return None
    if isinstance(options, AprioriOptions) and not options.zero_as_missing:
        # Both labels are items, as they should be in a table. Only a flood of absences is a sign.
        first = list(run.rules.take(slice(100)))
        hollow = [absent.issuperset(rule.premise + rule.consequence) for rule in first]
        is_sign = 2 * sum(hollow) > len(first)
    else:
        is_sign = _mostly_yes_no(job.attributes)
    return _cure(job, options, absent) if is_sign else None


def stopped(job: Encoded, failure: Stopped, options: MinerOptions, budget: Budget) -> str:
    """Why the search was given up, the last support that fitted, and what to change."""
    fitted, changes = "No support fitted.", ["raise -M"]
    if failure.cycles:
        last = failure.cycles[-1]
        fitted = f"The last support that fitted was {last.support:.6g}, with {last.rules:,} rules."
        # FPGrowth rounds up, so a support in few digits may stand for another count.
        by_count = isinstance(options, FPGrowthOptions) and last.min_count > 1
        lowest = last.min_count if by_count else f"{last.support:.6g}"
        changes = [f"stop there with -M {lowest}", "try those between with a smaller -D"]
        changes += ["end sooner with a lower -C or -N"] * bool(last.itemsets)
    if isinstance(options, FPGrowthOptions):
        changes.append("limit the length of rules with -I")
    absent = _absent(job.attributes, job.items)
    cure = f" {_cure(job, options, absent)}" if absent and _mostly_yes_no(job.attributes) else ""
    return (
        f"At support {failure.support:.6g} the search needs more than its memory budget of "
        f"{budget.limit / 2**20:,.0f} MB. {fitted} "
        f"You can {', '.join(changes)}, or raise --max-memory.{cure}"
    )


def ignored_options(attributes: Sequence[Attribute], options: MinerOptions) -> Iterator[str]:
    """What was asked for but has no effect, in Weka and so here."""
    if isinstance(options, FPGrowthOptions):
        from arffmine.weka.miners.fpgrowth import listed_names

        known = [attribute.name for attribute in attributes]
        for name in listed_names(f"{options.transactions_with},{options.rules_with}"):
            if name not in known:
                yield f"There is no attribute {name!r}, so it is ignored.{suggestion(name, known)}"
    elif isinstance(options, AprioriOptions):
        if options.delimiters and not options.is_delimited:
            yield "-B is ignored: it needs two characters, such as -B ',;'."
        if options.car and options.significance != NO_TEST:
            yield "-S is ignored with -A, as in Weka."


def _absent(attributes: Sequence[Attribute], items: Sequence[Item]) -> set[str]:
    """The names of the items that say no, false or 0."""
    present = [present_label(attribute) for attribute in attributes]
    return {item.name for item in items if present[item.attribute] not in (None, item.label)}


def _mostly_yes_no(attributes: Sequence[Attribute]) -> bool:
    return 2 * sum(present_label(a) is not None for a in attributes) > len(attributes)


def _cure(job: Encoded, options: MinerOptions, absent: set[str]) -> str:
    """The nearest options whose items are the present labels, all of them and no absent one."""
    every = items_of(job.attributes, AprioriOptions())
    wanted = {i.name for i in every if present_label(job.attributes[i.attribute]) == i.label}
    cures: dict[str, MinerOptions] = {}
    if isinstance(options, AprioriOptions):
        cures["Add -Z"] = replace(options, zero_as_missing=True)
    if max(len(attribute.labels) for attribute in job.attributes) <= 2:
        miner = "" if isinstance(options, FPGrowthOptions) else "FPGrowth with "
        cures |= {f"Use {miner}-P {i}": FPGrowthOptions(positive_index=i) for i in (1, 2)}

    def works(cured: MinerOptions) -> bool:
        items = items_of(job.attributes, cured)
        return not _absent(job.attributes, items) and wanted <= {item.name for item in items}

    cure = next((words for words, cured in cures.items() if works(cured)), "Use arffmine rules")
    example = next(item.name for item in job.items if item.name in absent)
    return (
        f"Items such as {example!r} mean that something is absent. {cure} to mine what is present."
    )
