"""A miner's options: from flags, from a `Scheme:` line, and back to Weka's words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from arffmine.comparison.parse.printed import GSP, Miner, Report
from arffmine.errors import ArffmineError, DataError, OptionError
from arffmine.options import Settings, parse_words, split_line
from arffmine.weka.miners.gsp import GspOptions
from arffmine.weka.miners.options import AprioriOptions, FPGrowthOptions

RunOptions = AprioriOptions | FPGrowthOptions | GspOptions
GROUPS: dict[Miner, type[RunOptions]] = {
    "Apriori": AprioriOptions,
    "FPGrowth": FPGrowthOptions,
    GSP: GspOptions,
}
PACKAGE = "weka.associations."
FILTERED = PACKAGE + "FilteredAssociator"


def keywords_of(words: Sequence[str], miner: Miner) -> dict[str, Any]:
    plain, keywords = parse_words(words, GROUPS[miner])
    if plain:
        raise OptionError(f"{miner} takes only options, but got {plain[0]!r}.")
    return keywords


def stated_options(report: Report) -> RunOptions | None:
    """Those of the `Scheme:` line, or of the line in which FilteredAssociator names its miner."""
    scheme, miner = report.frame.miner_scheme or report.frame.scheme, report.model.miner
    if scheme is None:
        return None
    try:
        name, *words = split_line(scheme)
        if name == FILTERED:
            return None
        if name.removeprefix(PACKAGE) != miner:
            raise OptionError(f"It names {name}, but the report is {miner}'s.")
        return GROUPS[miner](**keywords_of(words, miner))
    except ArffmineError as failure:
        raise DataError(
            f"Cannot use the Scheme line. {failure} Correct the line, or delete it.",
            source=report.source,
        ) from None


def chosen_options(report: Report, given: Mapping[str, Any]) -> tuple[RunOptions | None, str]:
    """The options to rerun with, unless they must be inferred, and where they come from."""
    group, stated = GROUPS[report.model.miner], stated_options(report)
    asked = Settings(given, group)[group]
    if stated is None:
        return (asked, "as given") if given else (None, "inferred from the report")
    line = "Scheme" if report.frame.miner_scheme is None else "FilteredAssociator"
    changed = replace(stated, **{name: getattr(asked, name) for name in given})
    return changed, f"from the {line} line" + " and as given" * bool(given)


def short_scheme(options: RunOptions) -> str:
    """The miner and the options that are not its defaults."""
    name = options.scheme().partition(" ")[0].removeprefix(PACKAGE)
    return f"{name} {flags_unlike(options, type(options)()) or 'with its defaults'}"


def flags_unlike(options: RunOptions, others: RunOptions) -> str:
    """The flags that `options` has and `others` has not, or has with another value."""
    theirs = _flags(others)
    return " ".join(words for words in _flags(options) if words not in theirs)


def _flags(options: RunOptions) -> list[str]:
    """Such as ["-I", "-N 10"]."""
    known = {spec.flag for spec in options.specs}
    flags: list[str] = []
    for word in options.scheme().split(" ")[1:]:
        if word in known:
            flags.append(word)
        else:
            flags[-1] += " " + word
    return flags
