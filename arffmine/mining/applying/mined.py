"""A list of patterns that can be put to work."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, Any, overload

from arffmine.engine.budget import Budget
from arffmine.errors import note
from arffmine.io.options import ReadOptions
from arffmine.io.text.guard import guarded
from arffmine.options import Settings
from arffmine.results.patterns import Pattern, Patterns
from arffmine.results.result import Chunks

if TYPE_CHECKING:
    import numpy as np

    from arffmine.io.text.source import Source
    from arffmine.mining.applying.recommendations import Recommendations
    from arffmine.mining.steps.record import Steps
    from arffmine.model.transactions import Data
    from arffmine.results.listing import Listing
    from arffmine.results.patterns import Rows


class Mined(Patterns[Pattern]):
    """Patterns, fresh or saved. Where a method takes data, its `**reading` are those of `read`, and
    `hierarchy` is needed only for a saved result that was mined with one."""

    working: "Steps | None" = None
    hierarchy: Any = None  # as it was given

    def part(self, listing: "Listing") -> "Mined[Pattern]":
        part: Mined[Pattern] = Mined.of(listing)
        part.hierarchy, part.files = self.hierarchy, {**self.files, **part.files}
        return part

    if TYPE_CHECKING:

        @overload
        def __getitem__(self, rows: "int | np.integer[Any]") -> Pattern: ...
        @overload
        def __getitem__(self, rows: "Rows") -> "Mined[Pattern]": ...
        def __getitem__(self, rows: Any) -> Any: ...

    @property
    def steps(self) -> "Steps":
        """The working, if `steps=True` or `fp_tree=True` asked for it."""
        if self.working is None:
            raise AttributeError("This result has no steps. Mine it with steps=True.")
        return self.working

    @guarded()
    def evaluate(
        self, data: Any, *, by: str | int | None = None, hierarchy: Any = None, **reading: Any
    ) -> "Mined[Pattern]":
        """These patterns with their figures in `data`: `test_count`, `test_support` and, for rules,
        `test_confidence` and `test_lift`. `by` names a column, and gives a row for each of its
        values, with the `difference` in confidence from the other values and its `difference_p`."""
        from arffmine.mining.applying.recounting import evaluated
        from arffmine.mining.applying.segments import by_segment

        hierarchy = self._hierarchy(hierarchy)
        with Budget() as budget:
            if by is None:
                rows = self._load(data, reading)
                return self.part(evaluated(self._without_command, rows, hierarchy, budget))
            from arffmine.io.load import load_by

            rows, segments = load_by(data, _read_options(reading), str(by))
            return self.part(
                by_segment(self._without_command, rows, str(by), segments, hierarchy, budget)
            )

    @guarded()
    def recommend(
        self,
        basket: str | Iterable[Any] | None = None,
        *,
        baskets: Any = None,
        top: int | None = 5,
        sort: str | Iterable[str] | None = None,
        hierarchy: Any = None,
        **reading: Any,
    ) -> "Recommendations":
        """The best `top` items that a basket lacks, each with its `item` and `rule`; or those for
        each of `baskets`, which is data. `sort` ranks the rules; by default, `confidence_low`."""
        from arffmine.mining.applying.options import RankingOptions
        from arffmine.mining.applying.recommendations import (
            check_one_source,
            one_basket,
            recommended,
        )

        check_one_source(basket, baskets)
        ranking = RankingOptions(top=top, sort=sort)  # type: ignore[arg-type]
        data = self._load(baskets, reading) if basket is None else one_basket(basket, self.listing)
        with Budget() as budget:
            found = recommended(
                self._without_command,
                data,
                ranking,
                self._hierarchy(hierarchy),
                budget,
                is_one=baskets is None,
            )
        found.files = {**self.files, **found.files}
        return found

    @guarded()
    def supporting(
        self, index: int, data: Any = None, *, hierarchy: Any = None, **reading: Any
    ) -> list[Any]:
        """The ids of the baskets or sequences that hold pattern `index`, or else their row numbers
        from 1. A saved result needs its `data`."""
        from arffmine.mining.applying.supporting import supporting_rows

        self[index]  # raises IndexError
        rows = self.origin.data if data is None else self._load(data, reading)
        one = self.listing.take(slice(index, index + 1 or None))
        with Budget() as budget:
            return supporting_rows(one, rows, self._hierarchy(hierarchy), budget)[0]

    def render(self, format: str) -> Chunks:
        if self.working is None or format == "html":
            return super().render(format)
        if format == "json":
            from arffmine.results.json_rows import json_chunks

            return json_chunks(self.listing, self.working.json_fields())
        if format not in self.working.formats:
            note(f"{format} has only the result. For steps, use .txt, .md, .tex, .json or .html.")
            return super().render(format)
        return chain(self.working.render(format), super().render(format))

    def page(self) -> Chunks:
        from arffmine.results.html.pages import patterns_page

        return patterns_page(self.listing, steps=self.working)

    @property
    def _without_command(self) -> "Listing":
        """The command that mined the patterns would not repeat what is then done with them."""
        return replace(self.listing, origin=self.origin._replace(command=()))

    def _load(self, source: Any, reading: dict[str, Any]) -> "Data":
        from arffmine.io.load import load_baskets, load_events

        is_sequential = self.listing.unit == "sequences"
        return (load_events if is_sequential else load_baskets)(source, _read_options(reading))

    def _hierarchy(self, given: Any) -> Any:
        return self.hierarchy if given is None else given


@guarded()
def read_result(source: "Source") -> Mined:
    """The itemsets, sequences or rules in a CSV or JSON file that arffmine wrote."""
    from arffmine.results.saved import read

    return Mined.of(read.read_result(source).listing)


def _read_options(keywords: dict[str, Any]) -> ReadOptions:
    return Settings(keywords, ReadOptions)[ReadOptions]
