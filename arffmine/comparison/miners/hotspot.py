"""HotSpot's report, and the options and the mistakes of Weka's that could have given one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

from arffmine.comparison.diff.alignment import value_of
from arffmine.comparison.explain.faults import repeated
from arffmine.comparison.explain.rerun import Attempt, Emulation, Guesser, Rerun
from arffmine.comparison.parse.parser import (
    COUNT,
    DECIMAL,
    FOUR_MEASURES,
    Entries,
    HeaderLine,
    Parser,
)
from arffmine.comparison.parse.printed import METRICS, Entry, EntryKind, Items, Model, Unread
from arffmine.model.items import item_name
from arffmine.weka.miners.hotspot_splits import HotSpotOptions

FIGURES = ("size", "count", "percent", "merit", "expected", "ratio", "target", *METRICS)
SEGMENT = EntryKind("segment", FIGURES, " and ".join)  # its sides are the tests on its path
VALUE = r"(?:-?[0-9][0-9.,E-]{0,30}|NaN|-?Infinity)"
IN_TREE = (
    rf"(?P<bars>(?:\|\s*)*)(?P<test>.*\S\s+(?:=|<=|>)\s.*?)\s+\((?:(?P<percent>{VALUE})%\s*"
    rf"\[(?P<count>[0-9]{{1,15}})/|(?P<merit>{VALUE})\s*(?:\{{(?P<expected>{VALUE})\}}\s*)?"
    rf"(?::\s*(?P<ratio>{VALUE})x\s*)?\[)(?P<size>[0-9]{{1,15}})\]\)"
)
ROWS = r"[0-9]{1,15}"
LABEL_RULE = (
    rf"\[(?P<tests>.*)\]:\s*(?P<size>{ROWS})\s+==>\s*\[(?P<target>.*)\]:\s*(?P<count>{ROWS})\s"
)
NUMBER_RULE = (
    rf"\[(?P<tests>.*)\]\s+==>\s*\[(?P<target>.*?)\s+(?P<merit>{VALUE})\]:\s*(?P<size>{ROWS})$"
)
BETWEEN_TESTS = re.compile(r", (?=[^,]*[=>])")
LONGEST_LINE = 2_000


class HotSpotParser(Parser):
    miner, kind = "HotSpot", SEGMENT
    openings = "Total population : [0-9]", "Aggregation type sum requires"
    title = r"(?:Hot Spot\s+===+\s*)?(?:Mode : \w+\s*)?"
    header = (
        HeaderLine("Aggregation type sum requires", "()", "outcome"),
        HeaderLine("Mode :", " (maximise|minimise)", "mode"),
        HeaderLine("Total population :", f" {COUNT} instances", "total population"),
        HeaderLine("Target attribute :", r"\s(.*\S)", "target attribute"),
        HeaderLine(
            "Target value :",
            rf"\s(.*?)\s+\[value count in total population : {COUNT} instances \({DECIMAL}%\)\]",
            "target value", "target count", "target percent",
        ),
        HeaderLine("Target (?=average|sum)", rf"(\w+) in total \w+ : {DECIMAL}", "target {}"),
        HeaderLine(
            "Minimum (?:value count for segments|segment size) :",
            rf" {COUNT} instances \({DECIMAL}%[^()]{{0,80}}\)",
            "minimum size", "minimum percent",
        ),
        HeaderLine("Maximum branching factor :", f" {COUNT}", "maximum branching"),
        HeaderLine("Maximum rule length :", r" (unbounded|\d{1,9})", "maximum length"),
        HeaderLine("Minimum improvement :", f" {DECIMAL}%.*", "minimum improvement"),
        HeaderLine(r"\n[^\n:]{1,500}\((?=-?\d[^()\n]{0,60}\)[\t\x20]*(?:\n|$))", r"(.*)\)", "root"),
    )  # fmt: skip
    footer = tuple(
        HeaderLine(f"{name} :", f" {COUNT}", name.lower())
        for name in ("Insertions", "Lookups", "Hits")
    )
    needed = frozenset(
        {
            "mode",
            "target attribute",
            "minimum size",
            "minimum percent",
            "maximum branching",
            "maximum length",
        }
    )
    sign = re.compile(r"^.{1,500}? (?:=|<=|>) .{0,500}\[[0-9/]+\]\)|^\s*\[.{1,2000}==> \[", re.M)
    suspect = re.compile(r"==>|\[[0-9/]+\]|^\|")

    def entries(self, text: str, line: int) -> Entries:
        path: list[str] = []
        for at, row in enumerate(map(str.strip, text.split("\n")), line):
            short = row[:LONGEST_LINE]
            if found := re.match(LABEL_RULE, short) or re.match(NUMBER_RULE, short):
                path = BETWEEN_TESTS.split(found["tests"])
            elif (found := re.match(IN_TREE, short)) and found["bars"].count("|") <= len(path):
                path[found["bars"].count("|") :] = [found["test"]]
            else:
                yield from [Unread(at, row)] * bool(row)
                continue
            shown = found.groupdict()
            if measures := FOUR_MEASURES.search(row, found.end()):
                shown |= dict(zip(METRICS, measures.group(1, 2, 3, 5), strict=True))
            yield Entry(SEGMENT, at, None, tuple(path), tuple(map(shown.get, FIGURES)))

    def completed(self, model: Model, head: str, listed: str, line: int) -> Model:
        return model._replace(split=lambda test: (test.replace(" = ", "=", 1),))

    def itemsets(self, model: Model, sides: Sequence[Items]) -> tuple[Items, ...]:
        """A rule for a nominal target, and the tests alone for a numeric one."""
        tests, facts = tuple(dict.fromkeys(test for (test,) in sides)), model.facts
        if "target value" not in facts:
            return (tests,)
        return tests, (item_name(facts.get("target attribute", ""), facts["target value"]),)

    def columns(self, model: Model) -> Mapping[str, str]:
        if "target sum" not in model.facts:
            return {"average": "merit"}
        is_tree = not any(segment.figure("target") for segment in model.patterns)
        return {"sum" if is_tree else "merit": "merit", "expected_sum": "expected"}

    def counts(self, model: Model) -> tuple[str, str]:
        return "count" if "target value" in model.facts else "size", "size"


class HotSpotGuesser(Guesser[HotSpotOptions]):
    parser = HotSpotParser()

    def guesses(self, rerun: Rerun, base: HotSpotOptions) -> Iterator[HotSpotOptions]:
        """The header has nearly all of them."""
        facts, names, segments = rerun.model.facts, rerun.data.names, rerun.model.patterns
        if "outcome" in facts:
            yield replace(base, sum=True)
            return
        base = replace(base, as_rules=any(one.figure("target") for one in segments))
        if not rerun.model.is_whole:
            yield base
            return
        if facts["target attribute"] not in names:
            return
        target = names.index(facts["target attribute"])
        labels = rerun.data.attributes[target].labels
        label = labels.index(facts["target value"]) if facts.get("target value") in labels else 0
        base = replace(
            base,
            target="last" if target == len(names) - 1 else str(target + 1),
            target_value=str(label + 1) if label else "first",
            minimize=facts["mode"] == "minimise",
            max_branching=int(facts["maximum branching"]),
            max_length=int(facts["maximum length"].replace("unbounded", "-1")),
            min_improvement=round(value_of(facts.get("minimum improvement", "1")) / 100, 9),
            debug="insertions" in facts,
        )
        for mode, support in product(_sum_modes(rerun.model, base), _supports(facts)):
            yield replace(mode, min_support=support)

    def narrowed(self, rerun: Rerun, lacking: Sequence[Entry]) -> Iterator[HotSpotOptions]:
        for zero, force in ((True, False), (False, True), (True, True)):
            yield HotSpotOptions(zero_as_missing=zero, force=force)

    def emulations(
        self, rerun: Rerun, attempt: Attempt, asked: HotSpotOptions | None
    ) -> Iterator[Emulation]:
        from arffmine.weka.miners.hotspot import mine_hotspot

        return repeated(rerun, attempt, asked, mine_hotspot)


def _sum_modes(model: Model, base: HotSpotOptions) -> list[HotSpotOptions]:
    if "target sum" not in model.facts and "minimum improvement" in model.facts:
        return [base]
    if "minimum improvement" in model.facts:
        return [replace(base, sum=True)]
    return [replace(base, sum=True, direct=True), replace(base, direct=True)]


def _supports(facts: dict[str, str]) -> list[float]:
    """-S as a share and as a count, with a whole percentage first."""
    percent, count = value_of(facts["minimum percent"]), float(facts["minimum size"])
    share = [round(percent / 100, 9)] * (0 < percent < 100)
    return [*share, max(count, 1)] if percent.is_integer() else [max(count, 1), *share]
