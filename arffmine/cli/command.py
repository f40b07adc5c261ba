"""What a command is, and the options that all results share."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from arffmine.options import Options, option
from arffmine.results.result import Result


class OutputOptions(Options):
    """Output"""

    output: str | None = option("-o", None, "Write here, not to standard output.", metavar="FILE")
    format: Literal["text", "csv", "json", "html"] | None = option(
        None, None, "The form of the result. Default: by the extension of -o, or text."
    )
    plot: str | None = option(None, None, "Also draw charts, as .png or .svg.", metavar="FILE")


class Command(NamedTuple):
    """`call` gets the plain words as arguments, and the options of `groups` as keywords.

    `OutputOptions`, if it is among the groups, is applied to the result instead. A command that
    writes its own output returns None.
    """

    call: Callable[..., Result | None]
    arguments: str  # for the usage line, such as "FILE [ITEM ITEM]"
    argument_counts: range
    groups: tuple[type[Options], ...]
    examples: tuple[str, ...]
    passes_on: bool = False  # flags that no group declares stay among the plain words
