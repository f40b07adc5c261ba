"""The one error family, and notes for standard error."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

_held_notes: ContextVar[list[str] | None] = ContextVar("held_notes", default=None)


class ArffmineError(Exception):
    """Something the user can cure. The message says where, what, and how."""

    def __init__(self, problem: str, *, source: str | None = None, line: int | None = None) -> None:
        self.problem, self.source, self.line = problem, source, line
        place = ", ".join(filter(None, [source, f"line {line}" if line else None]))
        super().__init__(f"{place}: {problem}" if place else problem)


class DataError(ArffmineError, ValueError):
    """A file or table cannot be read, or does not suit the job."""


class Reading(NamedTuple):
    """One way to read a source."""

    meaning: str  # a few words: "a basket for each 'Invoice'"
    example: str  # its first basket, as "{beer, bread}"; or ""
    keywords: Mapping[str, Any]  # give these too, in place of any of the same name


class AmbiguityError(DataError):
    """The data can be read in several ways. Each of `readings` has the keywords that choose it."""

    def __init__(
        self,
        problem: str,
        readings: Sequence[Reading] = (),  # the default lets it be unpickled
        *,
        source: str | None = None,
        line: int | None = None,
    ) -> None:
        super().__init__(problem, source=source, line=line)
        self.readings = readings

    def __str__(self) -> str:
        return self.offering(lambda chosen: ", ".join(f"{k}={v!r}" for k, v in chosen.items()))

    def offering(self, spell: Callable[[Mapping[str, Any]], str]) -> str:
        """The question, and a line for each reading that ends in its keywords, spelled."""
        lines = (
            f"  {number}. {meaning}{f', such as {example}' * bool(example)}:  {spell(keywords)}"
            for number, (meaning, example, keywords) in enumerate(self.readings, 1)
        )
        return "\n".join([super().__str__(), *lines])


class WekaReportError(DataError):
    """A report of Weka's was given as data."""


class OptionError(ArffmineError, ValueError):
    """An option is unknown or has a value that cannot work."""


class UnknownOptionError(OptionError):
    """A flag that this command does not have, though another may."""

    flag = ""


class LimitError(ArffmineError):
    """The job is past the memory budget or another stated limit."""


def note(text: str) -> None:
    """Tell the user something beside the result, through the `arffmine` logger."""
    if (held := _held_notes.get()) is not None:
        held.append(text)
        return
    import logging

    logging.getLogger("arffmine").warning(text)


@contextmanager
def holding_notes() -> Iterator[list[str]]:
    """Gather this thread's notes in a list, in place of showing them."""
    held: list[str] = []
    token = _held_notes.set(held)
    try:
        yield held
    finally:
        _held_notes.reset(token)


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the import of an optional library, so that its absence gives the install command."""
    try:
        yield
    except ModuleNotFoundError as missing:
        raise ArffmineError(
            f"This needs {missing.name}, which is not installed. "
            f'In the arffmine folder, run: pip install ".[{extra}]"'
        ) from missing
