"""`sequences`: patterns and rules in baskets over time, or the support of one pattern."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from arffmine.engine.budget import Budget, BudgetOptions
from arffmine.errors import OptionError
from arffmine.io.load import load_events
from arffmine.io.options import ReadOptions
from arffmine.io.text.source import peekable
from arffmine.keywords import takes
from arffmine.mining.applying.asked import answered
from arffmine.mining.applying.mined import Mined
from arffmine.mining.applying.options import SupportingOptions
from arffmine.mining.choice import Choice
from arffmine.mining.constraints import Constraints, confidence_or_default
from arffmine.mining.hierarchy import HierarchyOptions, read_hierarchy
from arffmine.mining.narrowing import Narrowing, narrowed
from arffmine.mining.search import mine
from arffmine.mining.selection import Selection, SelectOptions
from arffmine.mining.sequential.job import SequenceCounter, SequenceJob, SequenceOptions
from arffmine.mining.sequential.subsequences import pattern_support
from arffmine.mining.sequential.times import TimeOptions
from arffmine.mining.steps.options import StepOptions
from arffmine.mining.thresholds import SupportOptions
from arffmine.model.measures import MEASURES
from arffmine.model.origin import Origin
from arffmine.model.sequences import SequencePattern, Sequences
from arffmine.options import Options, Settings, option
from arffmine.results.result import Chunks
from arffmine.results.saved.read import is_result


def _pattern_text(value: Any) -> str:
    """`<{a}{b,c}>`, from a looser spelling of it, a found pattern, or a list of elements."""
    from arffmine.io.grids.objects import is_collection, text_of
    from arffmine.results.notation import read_sequence, sequence_text

    value = value.elements if isinstance(value, SequencePattern) else value
    if is_collection(value):
        elements = (element if is_collection(element) else [element] for element in value)
        value = sequence_text(map(text_of, items) for items in elements)
    inside = str(value).strip().removeprefix("<").removesuffix(">").strip()
    text = "<" + re.sub(r'("(?:[^"\\]|\\.)*")|(\})[\s,]+(?=\{)', r"\1\2", inside) + ">"
    with suppress(ValueError):
        if all(read_sequence(text)):
            return text
    raise ValueError("items in braces, element by element, such as '<{bread}{eggs,milk}>'")


class LookupOptions(Options):
    """One pattern"""

    pattern: str | None = option(
        None,
        None,
        "Do not mine: give the support of a pattern such as '<{30}{40,70}>', and the ids with it.",
        parse=_pattern_text,
        accepts="object",
    )


MINING = (SupportOptions, SequenceOptions, SelectOptions)
COUNTING = (TimeOptions, HierarchyOptions, LookupOptions)
GROUPS = (*MINING, *COUNTING, StepOptions, SupportingOptions, ReadOptions, BudgetOptions)


class PatternSupport(Mined):
    """One pattern's `count` and `support`, and the `ids` of the sequences that hold it."""

    def __init__(self, found: Sequences, ids: Sequence[str], origin: Origin) -> None:
        from arffmine.results.notation import quote_name

        self.count, self.support, self.ids = len(ids), float(found.support[0]), ids
        self._listed = ", ".join(map(quote_name, ids))
        super().__init__(found, origin, extra={"ids": np.array([self._listed], object)})

    def text(self) -> Chunks:
        from arffmine.results.table import table_chunks

        yield from table_chunks(replace(self.listing, extra={}))
        yield f"ids: {self._listed}\n" if self.ids else "No sequence holds it.\n"


@takes(*GROUPS)
def sequences(data: Any, **options: Any) -> Mined | PatternSupport:
    """The sequential patterns that reach `min_support` or `min_count`; or rules made of them.

    `data` is a path, a table of (id, time, items), or a list of sequences whose elements are items
    or lists of items.
    """
    return answered(_answer, data, options, *GROUPS)


def _answer(data: Any, options: dict[str, Any]) -> Mined:
    settings = Settings(options, *GROUPS)
    pattern = settings[LookupOptions].pattern
    for flag in (word for group in MINING for word in settings[group].words() if pattern):
        raise OptionError(f"--pattern counts one pattern and mines none. Leave out {flag}.")
    with Budget(settings[BudgetOptions].max_memory) as budget:
        if is_result(data := peekable(data)):
            return _refine(data, settings, budget)
        if pattern is None:
            job = _job(data, settings)
            min_counts = list(filter(None, [settings[SupportOptions].count(job.counter.total)]))
            return mine(job, min_counts, _origin(job.counter, settings), settings, budget)
        from arffmine.results.notation import read_sequence

        counter = _counter(data, settings)
        found, ids = pattern_support(counter.events, read_sequence(pattern), counter.timing, budget)
        return PatternSupport(found, ids, _origin(counter, settings))


def _refine(saved: Any, settings: Settings, budget: Budget) -> Mined:
    from arffmine.mining.refine import refined, refuse_mining, saved_listing

    wanted, kinds = settings[SequenceOptions], ["sequence rules", "sequences"]
    listing = saved_listing(saved, "sequences", kinds[:1] if _for_rules(settings) else kinds[::-1])
    refuse_mining(saved, settings, *COUNTING)
    choice = _choice(settings, for_rules=listing.kind == "sequence rules")
    return refined(listing, choice, Narrowing.of(wanted), settings, budget)


def _counter(data: Any, settings: Settings) -> SequenceCounter:
    events = load_events(data, settings[ReadOptions])
    source = settings[HierarchyOptions].hierarchy
    hierarchy = None if source is None else read_hierarchy(source, events.elements.labels)
    return SequenceCounter(events, settings[TimeOptions].timing(events), hierarchy)


def _job(data: Any, settings: Settings) -> SequenceJob:
    wanted, for_rules = settings[SequenceOptions], _for_rules(settings)
    choice = _choice(settings, for_rules=for_rules)
    confidence = confidence_or_default(wanted.min_confidence) if for_rules else None
    limits = Constraints(
        wanted.min_length, wanted.max_length, wanted.only, min_confidence=confidence
    )
    return SequenceJob(
        "rules" if for_rules else "sequences", _counter(data, settings), limits, choice
    )


def _for_rules(settings: Settings) -> bool:
    wanted, choosing = settings[SequenceOptions], settings[SelectOptions]
    return wanted.rules or wanted.min_confidence is not None or choosing.min_lift is not None


def _choice(settings: Settings, *, for_rules: bool) -> Choice:
    of_rules = [name for name, measure in MEASURES.items() if measure.for_sequences]
    measures, usual = (of_rules, "confidence") if for_rules else (["support"], "count")
    return Choice(Selection.of(settings[SelectOptions], measures, [usual]), measures)


def _origin(counter: SequenceCounter, settings: Settings) -> Origin:
    elements = counter.events.elements
    timing = {name: span for name, span in vars(settings[TimeOptions]).items() if span is not None}
    origin = Origin(
        ["sequences", elements.source, *settings.words()],
        elements.source,
        counter.total,
        timing,
        elements.labels,
        counter.item_counts,
        settings[HierarchyOptions].details() | ({"timing": timing} if timing else {}),
        counter.loaded,
    )
    return narrowed(origin, Narrowing.of(settings[SequenceOptions]))
