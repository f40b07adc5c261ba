"""A question about the data, as commands to choose from."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any

from arffmine.cli.catalog import find
from arffmine.errors import AmbiguityError
from arffmine.options import translate
from arffmine.wording import shell_line


def question(error: AmbiguityError, words: Sequence[str]) -> str:
    """Each reading's line ends in the whole command that gives it."""
    return error.offering(lambda chosen: shell_line(["arffmine", *with_keywords(words, chosen)]))


def ask(error: AmbiguityError, words: Sequence[str]) -> list[str] | None:
    """The command that the user picks by number, if there is a user and they pick one."""
    is_read_once = "-" in words or any(word.startswith("/dev/") for word in words)
    if is_read_once or not (error.readings and sys.stdin.isatty() and sys.stderr.isatty()):
        return None
    print(f"Type 1 to {len(error.readings)} to go on, or Enter to stop: ", end="", file=sys.stderr)
    sys.stderr.flush()
    by_number = {str(number): one for number, one in enumerate(error.readings, 1)}
    chosen = by_number.get(sys.stdin.readline().strip())
    return chosen and with_keywords(words, chosen.keywords)


def with_keywords(words: Sequence[str], keywords: Mapping[str, Any]) -> list[str]:
    """The command with these options, in place of any that it has of the same names."""
    end = words.index("--") if "--" in words else len(words)
    command, changed = find(words[0]), [words[0]]
    for spec, value in translate(words[1:end], command.groups, command.passes_on):
        if spec is None:
            changed.append(value)
        elif spec.name not in keywords:
            changed += [spec.flag or spec.long_flag, *[value] * (not spec.is_switch)]
    specs = {spec.name: spec for group in command.groups for spec in group.specs}
    for name, value in keywords.items():
        changed += specs[name].words(value)
    return [*changed, *words[end:]]
