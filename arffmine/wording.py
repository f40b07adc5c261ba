"""Phrases that messages and reports share."""

from collections.abc import Iterable, Sequence

LONGEST_NAME = 60


def counted(count: int, plural: str) -> str:
    """`1 rule`, `1,204 rules`."""
    return f"{count:,} {plural.removesuffix('s') if count == 1 else plural}"


def some_of(names: Sequence[str], shown: int = 12) -> str:
    """`'beer', 'bread' and 12 more`."""
    more = f" and {len(names) - shown:,} more" if len(names) > shown else ""
    return ", ".join(repr(name[:LONGEST_NAME]) for name in names[:shown]) + more


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """A sentence, with a leading space, that offers the nearest known names; or nothing."""
    from difflib import get_close_matches

    spelled = {name.casefold(): name for name in known}
    nearest = [repr(spelled[name]) for name in get_close_matches(wrong.casefold(), spelled)]
    return f" Did you mean {' or '.join(nearest)}?" if nearest else ""
