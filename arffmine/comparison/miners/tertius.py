"""Tertius's report, and the options that could have given one."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, product

import numpy as np

from arffmine.comparison.diff.rounding import printed
from arffmine.comparison.explain.rerun import Guesser, Rerun
from arffmine.comparison.explain.thresholds import ROUND_SIZES
from arffmine.comparison.parse.parser import COUNT, Entries, HeaderLine, Parser, leftovers
from arffmine.comparison.parse.pasting import one_line
from arffmine.comparison.parse.printed import Entry, EntryKind, Items, Model, Unread
from arffmine.weka.miners.tertius_literals import TertiusOptions

FIGURES = ("confirmation", "counter frequency", "true positive rate", "false positive rate")
FIGURE = r"\s+(NaN|-?[0-9]{1,9}[.,][0-9]{1,9})"
# A line end is part of a rule only where the rule cannot end: before or inside a literal.
LITERAL = r"(?:(?!/\*)[^=]){1,500}=\s*[^\n]*?"
LISTED = (
    rf"(?s)(?:([0-9]{{1,10}})\.\s{{0,40}})?/\*{FIGURE}{FIGURE}(?:{FIGURE})?\s+\*/"
    rf"((?:(?!/\*).){{1,5000}}?)==>(\s*FALSE\b(?!\s*=)|(?:{LITERAL}\sor\s)*+{LITERAL})"
    r"(?=[ \t]*(?:\n(?!\s*or\s)|$|[0-9]+\.\s+/\*|Number of hypotheses))"
)
NOISES = (0.0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3)
FEW_GUESSES = 3  # for each option that the report does not hint at


class TertiusParser(Parser):
    miner, kind = "Tertius", EntryKind("rule", FIGURES)
    openings = (r"Tertius\s+=====",)
    header = (HeaderLine(openings[0], "=*"),)
    footer = (
        HeaderLine("Number of hypotheses considered :", f" {COUNT}", "hypotheses considered"),
        HeaderLine("Number of hypotheses explored :", f" {COUNT}", "hypotheses explored"),
    )
    needed = frozenset({"hypotheses considered", "hypotheses explored"})
    sign = re.compile(r"/\*\s+-?[0-9][.,][0-9]{6}")

    def entries(self, text: str, line: int) -> Entries:
        start = 0
        for match in re.finditer(LISTED, text):
            yield from leftovers(text[start : match.start()], line)
            line += text.count("\n", start, match.start())
            number, confirmation, second, third, *sides = match.groups()
            figures = (
                (confirmation, None, second, third) if third else (confirmation, second, None, None)
            )
            if "==>" in sides[1]:
                yield Unread(line, one_line(match[0]))
            else:
                named = tuple(one_line(side).strip() for side in sides)
                yield Entry(self.kind, line, int(number) if number else None, named, figures)
            line, start = line + match[0].count("\n"), match.end()
        yield from leftovers(text[start:], line)

    def completed(self, model: Model, head: str, listed: str, line: int) -> Model:
        return model._replace(metric="confirmation", separators=(" and ", " or "))

    def itemsets(self, model: Model, sides: Sequence[Items]) -> tuple[Items, ...]:
        """A head is one item, as its literals are joined by `or`."""
        body, head = ([item.replace(" = ", "=", 1) for item in side] for side in sides)
        return tuple(body), (" or ".join(head),)

    def columns(self, model: Model) -> Mapping[str, str]:
        return {name.replace(" ", "_"): name for name in FIGURES}


class TertiusGuesser(Guesser[TertiusOptions]):
    parser, unproved = TertiusParser(), ("overflow",)

    def guesses(self, rerun: Rerun, base: TertiusOptions) -> Iterator[TertiusOptions]:
        listed = rerun.model.patterns
        most = None if base == TertiusOptions() else FEW_GUESSES
        rules = [
            [
                [item.replace(" = ", "=", 1) for item in side if "=" in item]
                for side in rerun.recounter.sides(rule)
            ]
            for rule in listed
        ]
        bodies, heads = ({item for rule in rules for item in rule[side]} for side in (0, 1))
        base = replace(
            base,
            negation=_negates(bodies) + 2 * _negates(heads),
            roc=any(rule.figure("true positive rate") for rule in listed),
            missing=2 if any(item.endswith("=?") for item in bodies | heads) else base.missing,
            repeat_attributes=base.repeat_attributes
            or any(len(_names(body + head)) < len(body + head) for body, head in rules),
        )
        modes = [base]
        if rules and all(len(head) < 2 for _, head in rules):
            modes += [] if base.negation else [replace(base, horn=True)]
            if len(targets := _names(heads)) == 1 and targets <= set(rerun.data.names):
                index = str(rerun.data.names.index(targets.pop()))
                modes.insert(0, replace(base, classification=True, class_index=index))
        longest = max((len(body + head) for body, head in rules), default=1)
        lengths = dict.fromkeys([None if longest <= base.longest else longest, longest])
        counts = [None] if base.min_confirmation else _value_counts(rerun.model)
        for values, length, mode in islice(product(counts, lengths, modes), most):
            yield replace(mode, num_values=values, max_literals=length)

    def narrowed(self, rerun: Rerun, lacking: Sequence[Entry]) -> Iterator[TertiusOptions]:
        """One at a time. Together they are too many to try."""
        shown = rerun.model.patterns
        noise = np.nanmax(printed(shown, "counter frequency"), initial=0)
        if (printed(lacking, "counter frequency") > noise).any():
            yield from (TertiusOptions(max_noise=n) for n in [n for n in NOISES if n >= noise][:2])
        if least := math.floor(printed(shown, "confirmation").min(initial=1) * 20) / 20:
            yield TertiusOptions(min_confirmation=min(max(least, 0), 1))
        yield TertiusOptions(class_index="-1")
        yield TertiusOptions(missing=1)
        yield TertiusOptions(keep_equivalent=True)
        yield TertiusOptions(keep_subsumed=True)
        yield TertiusOptions(min_frequency=0.1)


def _negates(items: set[str]) -> bool:
    return any(item.startswith("not ") for item in items)


def _names(items: Sequence[str] | set[str]) -> set[str]:
    return {item.removeprefix("not ").partition("=")[0] for item in items}


def _value_counts(model: Model) -> list[int]:
    """The values of -K to try. Confirmations that print alike may differ in their last bit."""
    shown = max(len({rule.figure("confirmation") for rule in model.patterns}), 1)
    rounder = next(size for size in ROUND_SIZES if size >= shown)
    if not model.is_whole:
        return [rounder]
    nearby = [size for size in (3, 5, 15) if shown < size <= shown + 2]
    first = [rounder] * (rounder <= shown + 3)
    return list(dict.fromkeys([*first, shown, *nearby, rounder]))
