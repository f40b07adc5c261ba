"""Count a report's own rules in the data, with no mining."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from arffmine.comparison.diff.rounding import printed
from arffmine.comparison.parse.items import ItemSplitter
from arffmine.comparison.parse.printed import Entry, Items, Model, Report
from arffmine.engine.counter import with_counts
from arffmine.engine.local import LocalCounter
from arffmine.java import rounded
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.dataset import Dataset
from arffmine.model.items import every_item, to_transactions
from arffmine.model.measures import Counts
from arffmine.weka.miners.options import METRICS, FPGrowthOptions, listed_names


class Recounter:
    def __init__(self, report: Report, data: Dataset, use_or: bool = False) -> None:
        self._data, self._model, self.use_or = data, report.model, use_or
        items = every_item(data.attributes)
        self.items = [item for item in items if data.attributes[item.attribute].kind == "nominal"]
        self.id_of = {item.name: index for index, item in enumerate(self.items)}
        self.splitter = ItemSplitter([report], list(self.id_of))
        self._rules = self._model.patterns if self._model.kind.can_recount else []

    @cached_property
    def positive_index(self) -> int:
        """FPGrowth's -P: which of two labels most of the items shown are."""
        shown = (name for name in self.shown_items(self._model.patterns) if name in self.id_of)
        items = [self.items[self.id_of[name]] for name in shown]
        labels = [i.label for i in items if len(self._data.attributes[i.attribute].labels) > 1]
        return 1 if 2 * sum(labels) < len(labels) else 2

    @cached_property
    def counter(self) -> LocalCounter:
        """Over the rows that the report says were mined."""
        counter = LocalCounter(to_transactions(self._data, self.items))
        if not (named := listed_names(self._model.facts.get("transactions with", ""))):
            return counter
        options = FPGrowthOptions(positive_index=self.positive_index)
        required = [
            self.id_of[item.name]
            for item in options.items(self._data.attributes)
            if self._data.attributes[item.attribute].name in named and item.name in self.id_of
        ]
        return counter.holding(required, any_of=self.use_or) if required else counter

    def sides(self, entry: Entry) -> tuple[Items, ...]:
        return self.splitter.sides(entry, self._model)

    def shown_items(self, entries: Sequence[Entry]) -> list[str]:
        sides = {side: None for entry in entries for side in self.sides(entry)}
        return list(dict.fromkeys(chain.from_iterable(sides)))

    @cached_property
    def unknown_items(self) -> list[str]:
        """Those in the report that the data does not declare."""
        listed = self._rules + self._model.itemsets
        return [name for name in self.shown_items(listed) if name not in self.id_of]

    def counts(self, rules: Sequence[Entry]) -> Counts:
        """NaN for a rule with an item that the data lacks."""
        sides = [self.sides(rule) for rule in rules]
        sets = [one for left, right in sides for one in (left, right, left + right)]
        a, b, ab = self._count(sets).reshape(-1, 3).T
        return Counts.of(a, b, ab, self.counter.total)

    def measure(self, rules: Sequence[Entry], name: str) -> Array:
        """One of the report's figures before rounding, or NaN if counts do not give it."""
        if name not in METRICS or not self._rules:
            return np.full(len(rules), np.nan)
        counts = self.shown_counts if rules is self._rules else self.counts(rules)
        return counts.measure(METRICS[name])

    def _count(self, sets: Sequence[Items]) -> Array:
        distinct = [
            items for items in dict.fromkeys(sets) if all(map(self.id_of.__contains__, items))
        ]
        members = CSR.from_lists([set(map(self.id_of.__getitem__, items)) for items in distinct])
        counts = with_counts(self.counter, members).count.tolist()
        count_of = dict(zip(distinct, counts, strict=True))
        return np.array([count_of.get(items, np.nan) for items in sets], float)

    @cached_property
    def shown_counts(self) -> Counts:
        return self.counts(self._rules)

    @cached_property
    def holds(self) -> Array:
        """For each rule in the report, whether the data has the two counts that it shows."""
        shown = np.array([rule.figures[:2] for rule in self._rules], float).reshape(-1, 2)
        holds: Array = (shown[:, 0] == self.shown_counts.a) & (shown[:, 1] == self.shown_counts.ab)
        return holds

    def recounted(self) -> Model:
        """The report's rules and itemsets as the data has them, and no header."""
        model, counts, rules = self._model, self.shown_counts, self._rules
        exact = {name: self.measure(rules, name) for name in METRICS}
        exact |= {"premise count": counts.a, "count": counts.ab}
        exact["leverage count"] = np.trunc(exact["leverage"] * counts.n) + 0
        ranking = exact.get(model.metric, printed(rules, model.metric)).round(12)
        rules = [
            _showing(rules[row], {name: column[row] for name, column in exact.items()})
            for row in np.argsort(-ranking, kind="stable").tolist()
            if not np.isnan(counts.ab[row])
        ]
        found = self._count([self.sides(itemset)[0] for itemset in model.itemsets]).tolist()
        itemsets = [
            itemset._replace(figures=(rounded(count, 0), *itemset.figures[1:]))
            for itemset, count in zip(model.itemsets, found, strict=True)
        ]
        return model._replace(
            facts={}, is_whole=False, is_recount=True, patterns=rules, itemsets=itemsets
        )


def recounter_for(report: Report, data: Dataset) -> Recounter:
    """The report names the items of -transactions, but not whether one was enough."""
    recounter = Recounter(report, data)
    if "transactions with" not in report.model.facts:
        return recounter
    return max(recounter, Recounter(report, data, use_or=True), key=lambda one: one.holds.sum())


def _showing(rule: Entry, values: dict[str, float]) -> Entry:
    """The rule with these values, for those of them that it shows."""
    figures = [
        rounded(float(values[name]), 2) if shown and name in values else shown
        for name, shown in zip(rule.kind.figures, rule.figures, strict=True)
    ]
    return rule._replace(figures=tuple(figures))
