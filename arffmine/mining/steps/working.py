"""The working of one request: each search that it makes, and the rules that follow."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from arffmine.engine.budget import Budget
from arffmine.engine.local import LocalCounter
from arffmine.errors import OptionError
from arffmine.mining.job import AssociationJob
from arffmine.mining.sequential.job import SequenceJob
from arffmine.mining.steps.apriori import Apriori
from arffmine.mining.steps.fp_sections import fp_working
from arffmine.mining.steps.gsp import Gsp
from arffmine.mining.steps.hierarchy import level_section, levels_of
from arffmine.mining.steps.levelwise import step_sections
from arffmine.mining.steps.options import StepOptions, TreeOptions
from arffmine.mining.steps.record import ShownSearch, Step, Steps, sorted_items
from arffmine.mining.steps.rules import (
    SplitsOf,
    candidate_rules,
    frequent_patterns,
    itemset_splits,
    rule_sections,
    sequence_splits,
)
from arffmine.mining.steps.sections import Section
from arffmine.model.arrays import Array
from arffmine.options import Settings
from arffmine.results.patterns import Patterns
from arffmine.wording import counted

RULES_PER_LINE = 5  # rules come in many small tables, so more of them can be followed


class Working:
    """Gathers the steps, their sections and their details."""

    def __init__(
        self, job: AssociationJob | SequenceJob, max_length: int | None, limit: int, budget: Budget
    ) -> None:
        self._job, self._max_length, self._limit, self._budget = job, max_length, limit, budget
        self._steps: list[Step] = []
        self._sections: list[Section] = []
        self._details: dict[str, Any] = {}

    def add_steps(self, min_counts: Sequence[int]) -> None:
        job = self._job
        if isinstance(job, SequenceJob):
            search = self._search(job.counter.events.elements.labels, None, min_counts[0])
            part = "subsequence" if job.counter.timing.max_gap is None else "contiguous subsequence"
            self._add(
                list(Gsp(job.counter, search, self._budget).steps()),
                "sequences",
                part,
                sequence_splits,
            )
        elif job.levels:
            for level, allowed in levels_of(job.levels, min_counts, job.constraints.allowed):
                self._details.setdefault("levels", []).append(level)
                self._sections.append(level_section(level, self._limit))
                self._add_itemsets(job, allowed, level.min_count, level.level)
        else:
            self._add_itemsets(job, job.constraints.allowed, min_counts[0], None)

    def add_fp_tree(self, min_count: int) -> None:
        job = self._job
        if isinstance(job, SequenceJob) or job.levels or not isinstance(job.counter, LocalCounter):
            raise OptionError(
                "--fp-tree shows one plain search. Leave out --hierarchy and --scheduler."
            )
        search = self._search(job.counter.labels, job.constraints.allowed, min_count)
        self._details["fp_tree"], sections = fp_working(
            job.counter.transactions, search, self._budget
        )
        self._sections += sections

    def finished(self, patterns: int, noun: str) -> Steps:
        shown = f"{counted(patterns, noun)}."
        return Steps(self._steps, [*self._sections, Section("The result", shown)], self._details)

    def _add_itemsets(
        self, job: AssociationJob, allowed: Array | None, min_count: int, level: int | None
    ) -> None:
        search = self._search(job.counter.labels, allowed, min_count)
        steps = [
            replace(step, level=level)
            for step in Apriori(job.counter, search, self._budget).steps()
        ]
        self._add(steps, "itemsets", "subset", itemset_splits)

    def _add(self, steps: list[Step], noun: str, part: str, splits: SplitsOf) -> None:
        self._steps += steps
        self._sections += [one for step in steps for one in step_sections(step, noun, part)]
        if self._job.kind != "rules":
            return
        least, most = self._job.constraints.min_confidence or 0, self._limit * RULES_PER_LINE
        counts = frequent_patterns(steps)
        rules = list(islice(candidate_rules(counts or {}, splits, least), most + 1))
        is_listed = counts is not None and len(rules) <= most
        self._details.setdefault("candidate_rules", []).extend(rules if is_listed else [])
        self._sections += rule_sections(rules if is_listed else None, least)

    def _search(self, labels: Sequence[str], allowed: Array | None, min_count: int) -> ShownSearch:
        occurs = self._job.counter.item_counts > 0
        items = (occurs if allowed is None else occurs & allowed).nonzero()[0].tolist()
        return ShownSearch(sorted_items(items, labels), min_count, self._max_length, self._limit)


def working_of(
    job: AssociationJob | SequenceJob,
    min_counts: Sequence[int],
    result: Patterns,
    settings: Settings,
    budget: Budget,
) -> Steps:
    asked, longest = settings[StepOptions], result.origin.facts.get("max_length")
    working = Working(job, None if longest is None else int(longest), asked.step_limit, budget)
    if asked.steps:
        working.add_steps(min_counts)
    if isinstance(asked, TreeOptions) and asked.fp_tree:
        working.add_fp_tree(min_counts[0])
    return working.finished(len(result), "patterns" if job.kind == "sequences" else job.kind)
