"""Phrases that messages and reports share."""

import sys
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


def shell_line(words: Iterable[str]) -> str:
    """The words as one command, quoted for the shell of this system."""
    if sys.platform == "win32":
        return " ".join(map(_quoted_for_windows, words))
    import shlex

    return shlex.join(words)


def _quoted_for_windows(word: str) -> str:
    """Both cmd and PowerShell take double quotes. Inside them PowerShell still expands `$` and the
    backtick, so a word with one of those gets PowerShell's single quotes."""
    if word and all(letter.isalnum() or letter in "-_./\\:" for letter in word):
        return word
    if "$" in word or "`" in word:
        return "'" + word.replace("'", "''") + "'"
    last_backslashes = word[len(word.rstrip("\\")) :]  # would escape the closing quote
    return '"' + word.replace('"', '""') + last_backslashes + '"'
