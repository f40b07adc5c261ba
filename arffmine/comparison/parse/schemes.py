"""A miner's options: from flags, from a `Scheme:` line, and back to Weka's words."""

from collections.abc import Sequence
from typing import Any

from arffmine.comparison.parse.printed import Report
from arffmine.errors import ArffmineError, DataError, OptionError
from arffmine.options import parse_words, split_line
from arffmine.weka.associator import AssociatorOptions
from arffmine.weka.registry import FILTERED, PACKAGE, associator

NO_LIMIT = "-N 214748364"  # how Weka echoes "every rule", which nobody has typed


def keywords_of(words: Sequence[str], miner: str) -> dict[str, Any]:
    plain, keywords = parse_words(words, associator(miner).options)
    if plain:
        raise OptionError(f"{miner} takes only options, but got {plain[0]!r}.")
    return keywords


def stated_options(report: Report) -> AssociatorOptions | None:
    """Those of the `Scheme:` line, or of the line in which FilteredAssociator names its miner."""
    scheme, miner = report.preamble.miner_scheme or report.preamble.scheme, report.model.miner
    if scheme is None:
        return None
    try:
        name, *words = split_line(scheme)
        if name == FILTERED:
            return None
        if name.removeprefix(PACKAGE) != miner:
            raise OptionError(f"It names {name}, but the report is {miner}'s.")
        group: type[AssociatorOptions] = associator(miner).options
        return group(**keywords_of(words, miner))
    except ArffmineError as failure:
        raise DataError(
            f"Cannot use the Scheme line. {failure} Correct the line, or delete it.",
            source=report.source,
        ) from None


def short_scheme(options: AssociatorOptions) -> str:
    """The miner and the options that are not its defaults."""
    return f"{options.title} {flags_unlike(options, type(options)()) or 'with its defaults'}"


def unlike(options: AssociatorOptions, asked: AssociatorOptions) -> str:
    """`with -N 20, not -N 10, and without -A`."""
    theirs, ours = _flags(options), _flags(asked)
    named = {words.partition(" ")[0] for words in theirs}
    other = [w for w in ours if w not in theirs and not w.startswith(NO_LIMIT)]
    changed = " ".join(words for words in other if words.partition(" ")[0] in named)
    lacking = " ".join(words for words in other if words.partition(" ")[0] not in named)
    added = flags_unlike(options, asked)
    parts = [f"with {added}{f', not {changed}' * bool(changed)}"] * bool(added)
    return ", and ".join(parts + [f"without {lacking}"] * bool(lacking))


def flags_unlike(options: AssociatorOptions, others: AssociatorOptions) -> str:
    """The flags that `options` has and `others` has not, or has with another value."""
    theirs = _flags(others)
    return " ".join(words for words in _flags(options) if words not in theirs)


def _flags(options: AssociatorOptions) -> list[str]:
    """Such as ["-I", "-N 10"]."""
    known = {spec.flag for spec in options.specs}
    flags: list[str] = []
    for word in options.scheme().split(" ")[1:]:
        if word in known:
            flags.append(word)
        else:
            flags[-1] += " " + word
    return flags
