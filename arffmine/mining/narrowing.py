"""What a result was narrowed by, and which further filters would then differ from mining."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, product
from typing import Any, Self

from arffmine.errors import DataError, OptionError, note
from arffmine.mining.applying.mined import Mined
from arffmine.mining.choice import LEVEL, RESTATES, Choice
from arffmine.mining.constraints import PatternOptions, RuleOptions
from arffmine.mining.selection import Selection, SelectOptions
from arffmine.model.items import PRESENT_WORDS, known_items, names_in
from arffmine.model.itemset_measures import ITEMSET_MEASURES
from arffmine.model.measures import MEASURES, RULE_MEASURES
from arffmine.model.origin import Origin
from arffmine.options import Options, Settings, parse_words
from arffmine.results.listing import Listing

RECORDED_OTHERWISE = ("min_confidence", "productive")  # as a fact, and as a test in `where`
FROM_MINING = (*RULE_MEASURES, *ITEMSET_MEASURES, LEVEL, RESTATES)
ADDING_UP = ("include", "exclude", "where")


class Narrowing(PatternOptions, RuleOptions, SelectOptions):
    """What was left out of a result, but for the thresholds, which are among its facts."""

    @classmethod
    def of(cls, *groups: Options) -> Self:
        names = {spec.name for spec in cls.specs}
        return cls(**{k: v for group in groups for k, v in vars(group).items() if k in names})

    @classmethod
    def recorded_in(cls, origin: Origin) -> Self:
        """The first version of the JSON format has only the command."""
        keywords = origin.details.get("options")
        try:
            if keywords is None and origin.command[:1] in (["itemsets"], ["rules"], ["sequences"]):
                keywords = parse_words(origin.command, cls, passes_on=True)[1]
                keywords["top"] = origin.facts.get("top")
            return Settings(dict(keywords or {}), cls)[cls]
        except (ValueError, TypeError):
            problem = "The options that it was mined with are damaged. Save the result again."
            raise DataError(problem, source=origin.source) from None

    def keywords(self) -> dict[str, Any]:
        values = {spec.name: (getattr(self, spec.name), spec) for spec in self.specs}
        return {
            name: list(value) if spec.repeats else value
            for name, (value, spec) in values.items()
            if value != spec.default and name not in RECORDED_OTHERWISE
        }


def narrowed(origin: Origin, further: Narrowing) -> Origin:
    """A later filter is never the wider, so its limits replace the earlier ones."""
    before = origin.details.get("options", {})
    options = before | further.keywords()
    for name in ADDING_UP:
        if name in before:
            options[name] = list(dict.fromkeys([*before[name], *options[name]]))
    return origin._replace(details={**origin.details, "options": options}) if options else origin


def finished(
    noun: str, listing: Listing, passed: int, choice: Choice, origin: Origin
) -> Mined[Any]:
    """The result, which records the tests that its patterns passed, and any cut. Unless only
    the best of the `passed` are wanted, sorting waits until they are looked at."""
    selection = choice.selection
    further = Narrowing(where=tuple(" ".join(map(str, test)) for test in selection.tests))
    if selection.top and passed > selection.top:
        further = replace(
            further, sort=tuple(selection.sort), reverse=selection.reverse, top=selection.top
        )
        listing = selection.best(listing)
        origin = origin._replace(facts={**origin.facts, "found": passed, "top": selection.top})
        note(f"These are the first {selection.top:,} of {passed:,} {noun}. --top changes that.")
    origin, extra = narrowed(origin, further), listing.extra
    derived = [name for name in choice.measures if name in MEASURES and name not in extra]
    order = partial(selection.order, listing)
    return Mined(listing.found, origin, measures=derived, extra=extra, order=order)


def check_filter(saved: Listing, asked: Narrowing, choice: Choice, raised: Sequence[str]) -> None:
    """Refuse a filter that mining with both sets of options would answer otherwise.

    `raised` names the thresholds that the filter raises.
    """
    was = Narrowing.recorded_in(saved.origin)
    changed, widened = _changed(saved, was, asked, raised), _widened(saved, was, asked, choice)
    for earlier, later in chain(changed, widened, _other_items(saved, was, asked)):
        raise OptionError(
            f"This result was mined with {earlier}, so it cannot show what {later} gives. "
            "Mine the data again with these options.",
            source=saved.origin.source,
        )


def _changed(
    saved: Listing, was: Narrowing, asked: Narrowing, raised: Sequence[str]
) -> Iterator[tuple[str, str]]:
    """Options that judge a pattern by the other patterns, and the filters that change those."""

    def given(*names: str) -> list[str]:
        return [f"--{name}" for name in names if getattr(asked, name)]

    support = ["a higher support"] * ("min_count" in raised)
    longer = ["--min-length"] * (asked.min_length > max(was.min_length, 2))
    has_levels = LEVEL in saved.extra
    prunes = ["--non-redundant"] * (asked.non_redundant and not was.non_redundant)
    clashes = [
        (f"--{was.only}", was.only, given("exclude")),
        ("--maximal", was.maximal, support),
        ("--hierarchy", has_levels, given("lhs", "rhs", "exclude")),
        ("--level-support", saved.origin.details.get("level_support"), support),
        ("--non-redundant", was.non_redundant, given("include") + longer),
        ("--where, --min-lift or --productive", was.where or was.min_lift, prunes),
        ("--top", was.top, prunes),
        (
            "--hierarchy",
            has_levels and (was.non_redundant or prunes),
            given("include") + ["a higher confidence"] * ("min_confidence" in raised),
        ),
    ]
    return ((earlier, flag) for earlier, applies, flags in clashes if applies for flag in flags)


def _widened(
    saved: Listing, was: Narrowing, asked: Narrowing, choice: Choice
) -> Iterator[tuple[str, str]]:
    """Options that ask for what the result left out."""
    for name, sign in ("min_length", -1), ("max_length", 1), ("max_consequent", 1):
        before, now, flag = getattr(was, name), getattr(asked, name), name.replace("_", "-")
        if before and name in asked.keywords() and (now - before) * sign > 0:
            yield f"--{flag} {before}", f"--{flag} {now}"

    known = [*FROM_MINING, *choice.measures, *saved.extra]
    for old, new in product(Selection.of(was, known, ()).tests, choice.selection.tests):
        direction = {">": 1, "<": -1}.get(old.sign[0], 0) * (old.sign[0] == new.sign[0])
        if direction and old.measure == new.measure and (new.bound - old.bound) * direction < 0:
            yield " ".join(map(str, old)), " ".join(map(str, new))


def _other_items(saved: Listing, was: Narrowing, asked: Narrowing) -> Iterator[tuple[str, str]]:
    """Constraints that name items which the result left out."""
    labels = saved.labels
    for name in "lhs", "rhs", "include":
        words, earlier = getattr(asked, name), getattr(was, name)
        items, now = known_items(words, labels), f"--{name} {','.join(words)}"
        if name != "include" and earlier and not items <= known_items(earlier, labels):
            yield f"--{name} {','.join(earlier)}", now
        if items and items <= known_items(was.exclude, labels):
            yield f"--exclude {','.join(was.exclude)}", now
        if name != "include" and saved.origin.details.get("presence_only") and not earlier:
            of_columns = {labels[item] for item in items}.difference(names_in(words))
            if any(label.rpartition("=")[2].lower() in PRESENT_WORDS for label in of_columns):
                yield "only the yes of each yes/no column", now


def check_cut(saved: Listing, passed: int, selection: Selection) -> None:
    """What `--top` cut off might have passed a filter, or come first in another order. A column
    that was added later, such as `test_lift`, is about these patterns alone."""
    was, top = Narrowing.recorded_in(saved.origin), selection.top
    same_order = (list(was.sort), was.reverse) == (list(selection.sort), selection.reverse)
    is_enough = passed == len(saved) if top is None else same_order and top <= passed
    is_about_added = any(
        name in saved.extra and name not in FROM_MINING for name in selection.measures
    )
    if was.top and not is_enough and not is_about_added:
        raise OptionError(
            f"This result holds only the first {was.top:,} {saved.noun} that were found, and "
            "others may pass these options. Mine the data again with them.",
            source=saved.origin.source,
        )
