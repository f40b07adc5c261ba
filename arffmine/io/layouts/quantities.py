"""A line with a quantity of zero or less is a return or a correction, and no purchase."""

import re
from collections.abc import Sequence

import numpy as np

from arffmine.errors import AmbiguityError, Reading
from arffmine.io.grids.grid import Grid
from arffmine.io.layouts.keeping import Chooser, Columns
from arffmine.io.layouts.names import squashed
from arffmine.io.layouts.plan import Plan
from arffmine.io.layouts.sample import Field, share
from arffmine.io.layouts.titles import title_of, word_for
from arffmine.io.layouts.words import QUANTITIES
from arffmine.io.text.texts import matches
from arffmine.model.arrays import Array

ZERO = r"[-+]?0*[.,]?0+"
NEGATIVE = "[-\u2212(] ?[\\d.,]*\\d.*|[\\d.,]+-"  # as -2, and as accounts write it: (2) and 2-
MAX_SUSPECTS = 2


class Quantities:
    """The column of quantities; or else, if none is named so, those that may be it."""

    def __init__(self, plan: Plan, chooser: Chooser) -> None:
        self._plan, asked = plan, chooser.options.quantity
        used = {*plan.id, *plan.times, *plan.items}
        has_lines = len(plan.items) == 1 and plan.id and not (plan.by_line or plan.open_ended)
        free = (
            [f for f in plan.sample.fields if f.index not in used]
            if has_lines and not asked
            else []
        )
        named = [
            field.index for field in free if field.named("quantity") and field.kind not in ("date",)
        ][:1]
        if column := chooser.options.quantity_column:
            named = [chooser.position(column)]
        self._is_sure = bool(named)
        self.columns = named or [f.index for f in filter(_may_be_quantities, free)][:MAX_SUSPECTS]

    def bought(self, columns: Columns, grid: Grid) -> Array | None:
        """Which rows are purchases; None if all are. A blank quantity is one."""
        unbought = {i: matches(columns[i].texts, f"{ZERO}|{NEGATIVE}") for i in self.columns}
        doubtful = [
            i
            for i in self.columns
            if unbought[i].any() and (self._is_sure or self._has_returns(i, columns[i].texts))
        ]
        if not doubtful:
            return None
        if not self._is_sure:
            raise self._question(doubtful, grid)
        bought: Array = ~np.hstack([unbought[doubtful[0]], False])[columns[doubtful[0]].codes]
        grid.skip(
            int((~bought).sum()),
            "lines",
            f"with {title_of(self._plan, doubtful[0])} of zero or less",
        )
        return bought

    def _has_returns(self, index: int, texts: Sequence[str]) -> bool:
        """Hours, weekdays and ratings have zeros too. Most quantities are 1."""
        field = self._plan.sample.fields[index]
        counts, name = field.counts, squashed(field.name or "")
        is_mostly_one = counts["1"] == max(counts.values()) and 2 * counts["0"] <= counts["1"]
        is_likely = (is_mostly_one and len(texts) > 2) or any(word in name for word in QUANTITIES)
        return is_likely or bool(matches(texts, NEGATIVE).any())

    def _question(self, columns: list[int], grid: Grid) -> AmbiguityError:
        plan = self._plan
        readings = [
            Reading(
                f"{title_of(plan, i)} is the quantity: skip those lines",
                "",
                {"quantity": word_for(plan, i)},
            )
            for i in columns
        ]
        readings.append(Reading("Every line is a purchase", "", {"quantity": "none"}))
        problem = (
            f"Some lines have zero or less in {title_of(plan, columns[0])}, so may be returns."
        )
        return AmbiguityError(problem, readings, source=grid.source)


def _may_be_quantities(field: Field) -> bool:
    if field.kind != "whole" or field.named("time", "coded", "index", "owner", "basket"):
        return False
    are_counts = (re.fullmatch(r"([1-9]|1\d|2[0-4])(\.0+)?", c) for c in field.counts.elements())
    return share(are_counts) >= 0.5 and (field.size < 9 or not field.is_unique)
