"""Options, declared once.

A field of an `Options` class gives the Python keyword, the long flag, Weka's flag, the help
text, the checks on its value, and the words that repeat a run.
"""

import math
import os
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import FrozenInstanceError, dataclass, field, fields
from numbers import Integral, Real
from types import UnionType
from typing import (
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    TypeVar,
    Union,
    cast,
    dataclass_transform,
    get_args,
    get_origin,
)

from arffmine.errors import OptionError, UnknownOptionError
from arffmine.wording import suggestion

DASHES = "\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}"
Value = TypeVar("Value")
Group = TypeVar("Group", bound="Options")


class Option(NamedTuple):
    name: str
    kinds: tuple[Any, ...]  # the members of the field's union type
    default: Any
    flag: str | None
    help: str
    metavar: str | None = None
    at_least: float | None = None
    above: float | None = None
    at_most: float | None = None
    parse: Callable[[Any], Any] | None = None
    default_in_words: str | None = None  # for help, where the value itself would say little
    accepts: str | None = None  # the type that Python may give, where `annotation` would miss it

    @property
    def long_flag(self) -> str:
        return "--" + self.name.rstrip("_").replace("_", "-")

    @property
    def title(self) -> str:
        return f"{self.flag} ({self.long_flag})" if self.flag else self.long_flag

    @property
    def is_switch(self) -> bool:
        return self.kinds[0] is bool

    @property
    def repeats(self) -> bool:
        return get_origin(self.kinds[0]) is tuple

    @property
    def choices(self) -> tuple[str, ...]:
        return get_args(self.kinds[0]) if get_origin(self.kinds[0]) is Literal else ()

    @property
    def meaning(self) -> str:
        shows_default = not self.is_switch and self.default not in (None, "", ())
        return (
            f"{self.help} Default: {self.default_in_words or self.default}."
            if shows_default
            else self.help
        )

    @property
    def annotation(self) -> str:
        """The type of the Python keyword. It is wider than the field's, which `accept` gives."""
        kind = self.kinds[0]
        if self.accepts or kind is Any:
            return f"{self.accepts} | None" if self.accepts else "Any"
        if self.repeats or self.parse is comma_list:
            one = "str | float" if float in get_args(kind) else "str | int"
            return f"{one} | Iterable[{one}] | None"
        if self.choices:
            return f"Literal{list(self.choices)} | None"
        if kind is str and self.metavar in ("FILE", "PATH"):
            return "str | PathLike[str] | None"
        if kind in (bool, int, float) and not self.parse:
            return f"{kind.__name__} | None"
        return "str | int | None" if kind is str else "str | float | None"

    def words(self, value: Any) -> Iterator[str]:
        """The long flag that gives this value."""
        for one in value if self.repeats and isinstance(value, list | tuple) else [value]:
            is_object = self.metavar == "FILE" and not isinstance(one, str | os.PathLike)
            if one is not False:
                yield self.long_flag
                yield from [] if self.is_switch else ["data" if is_object else str(one)]

    def accept(self, value: Any) -> Any:
        """The value as its field's type, whether it came as a word or from Python."""
        if value is None:
            return self.default
        try:
            value = (self.parse or self._convert)(value)
            self._check_range(value)
        except ValueError as wanted:
            raise OptionError(f"{self.title} needs {wanted}, not {value!r}.") from None
        return value

    def _convert(self, value: Any) -> Any:
        if self.repeats:
            many = isinstance(value, Iterable) and not isinstance(value, str)
            return tuple(map(str, value)) if many else (str(value),)
        if self.choices:
            if str(value).lower() not in self.choices:
                raise ValueError("one of " + ", ".join(self.choices))
            return str(value).lower()
        if self.is_switch:
            if value not in (True, False):
                raise ValueError("True or False")
            return bool(value)
        if self.kinds[0] in (int, float):
            return number(value, self.kinds[0])
        if self.kinds[0] is str and isinstance(value, os.PathLike):
            return os.fspath(value)
        return str(value) if self.kinds[0] is str and isinstance(value, Real) else value

    def _check_range(self, value: Any) -> None:
        if self.at_least is not None and value < self.at_least:
            raise ValueError(f"a value of at least {self.at_least}")
        if self.above is not None and value <= self.above:
            raise ValueError(f"a value above {self.above}")
        if self.at_most is not None and value > self.at_most:
            raise ValueError(f"a value of at most {self.at_most}")


def number(value: Any, kind: Callable[[Any], Value]) -> Value:
    """A finite `int` or `float`. Like any `parse`, it raises ValueError with what it wanted."""
    try:
        whole_enough = kind is float or isinstance(value, str | Integral) or value == int(value)
        if whole_enough and math.isfinite(float(value)):
            return kind(value)
    except (ValueError, TypeError, OverflowError):
        pass
    raise ValueError("a whole number" if kind is int else "a number")


def comma_list(names: Any) -> str:
    """A `parse` for one word of names with commas, which Python may give as a list."""
    return ",".join(map(str, names)) if isinstance(names, list | tuple) else str(names)


def option(flag: str | None, default: Value, help: str, **details: Any) -> Value:
    """Declare a field. `flag` is Weka's, if it has one; `details` are `Option`'s other fields."""
    return field(default=default, metadata={"flag": flag, "help": help, **details})


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Options:
    """The base of every group of options. The docstring's first line heads the group in help.

    A group is a frozen dataclass whose methods are written once, here. Generating them for each
    group would take longer than a small job does.
    """

    specs: ClassVar[tuple[Option, ...]] = ()
    lacks: ClassVar[tuple[str, ...]] = ()  # Weka's flags that we do not have
    instead: ClassVar[Mapping[str, str]] = {}  # what other commands call some of these options

    def __init_subclass__(cls) -> None:
        dataclass(init=False, repr=False, eq=False)(cls)
        own = fields(cast(Any, cls))
        cls.specs = tuple(Option(f.name, members_of(f.type), f.default, **f.metadata) for f in own)

    def __init__(self, **values: Any) -> None:
        for spec in self.specs:
            value = values.pop(spec.name, spec.default)
            vars(self)[spec.name] = value if value is spec.default else spec.accept(value)
        if values:
            raise TypeError(f"{type(self).__name__} has no {', '.join(values)}")
        self.check()

    @classmethod
    def heading(cls) -> str:
        return (cls.__doc__ or "").splitlines()[0].rstrip(".")

    def check(self) -> None:
        """Raise OptionError if these values cannot go together."""

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(name)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other._values() == self._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        return f"<{' '.join([type(self).__name__, *self.words()])}>"

    def _values(self) -> tuple[Any, ...]:
        return tuple(getattr(self, spec.name) for spec in self.specs)

    def words(self) -> Iterator[str]:
        """The long flags that give these options again, leaving out the defaults."""
        for spec in self.specs:
            value = getattr(self, spec.name)
            if not (value is spec.default or (_is_plain(value) and value == spec.default)):
                yield from spec.words(value)


def _is_plain(value: object) -> bool:
    """A DataFrame, say, is not: comparing one gives no truth value."""
    return isinstance(value, str | Real | tuple)


def members_of(kind: Any) -> tuple[Any, ...]:
    """The types in a union, or the one type."""
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


def _instead(name: str, groups: Iterable[type[Options]]) -> str:
    meant = (
        spec for group in groups for spec in group.specs if spec.name == group.instead.get(name)
    )
    return "".join(f" Here it is {spec.title}." for spec in meant)


class Settings:
    """One call's keywords, sorted into their groups: `settings[AprioriOptions]`."""

    def __init__(self, keywords: Mapping[str, Any], *groups: type[Options]) -> None:
        known = {spec.name for group in groups for spec in group.specs}
        for name in keywords.keys() - known:
            cure = _instead(name, groups) or suggestion(name, known)
            raise OptionError(f"There is no option {name!r}.{cure}")
        self._groups = {
            group: group(**{s.name: keywords[s.name] for s in group.specs if s.name in keywords})
            for group in groups
        }

    def __getitem__(self, group: type[Group]) -> Group:
        """The group itself, or else the subclass that stands for it in this command."""
        kin = (options for options in self._groups.values() if isinstance(options, group))
        return cast(Group, self._groups.get(group) or next(kin))

    def words(self) -> list[str]:
        return [word for options in self._groups.values() for word in options.words()]


def translate(
    words: Sequence[str], groups: Sequence[type[Options]], passes_on: bool = False
) -> list[tuple[Option | None, Any]]:
    """Pair each flag with its value, and each other word with None.

    Weka's flags are whole words and their values may start with a dash, which argparse and click
    both misread: to them `-tranzactions` is `-t ranzactions`.
    """
    specs = [spec for group in groups for spec in group.specs]
    by_flag = {flag: spec for spec in specs for flag in (spec.flag, spec.long_flag) if flag}
    pairs: list[tuple[Option | None, Any]] = []
    remaining = iter(words)
    for word in remaining:
        flag, equals, attached = word.partition("=") if word.startswith("--") else (word, "", "")
        spec = by_flag.get(flag)
        is_flag = word.startswith("-") and word.lstrip("-")[:1].isalpha()
        if word == "--":
            pairs += [(None, rest) for rest in remaining]
        elif spec is None and any(word in group.lacks for group in groups):
            raise OptionError(f"Weka's option {word} is not available in arffmine. Leave it out.")
        elif spec is None and is_flag and not passes_on:
            cure = _instead(flag.lstrip("-").replace("-", "_"), groups)
            unknown = UnknownOptionError(
                f"There is no option {flag}.{cure or suggestion(flag, by_flag)}"
            )
            unknown.flag = "" if cure else flag
            raise unknown
        elif spec is None and word.startswith(tuple(DASHES)) and word.strip(DASHES)[:1].isalpha():
            raise OptionError(
                f"{word} starts with a long dash, as text from a PDF may. Type - there."
            )
        elif spec is None:
            pairs.append((None, word))
        elif spec.is_switch:
            if equals:
                raise OptionError(f"{spec.title} takes no value. Leave out ={attached}.")
            pairs.append((spec, True))
        elif (value := attached if equals else next(remaining, None)) is None:
            raise OptionError(f"{spec.title} needs a value after it.")
        else:
            pairs.append((spec, value))
    return pairs


def parse_words(
    words: Sequence[str], *groups: type[Options], passes_on: bool = False
) -> tuple[list[str], dict[str, Any]]:
    """A command line's plain words, with all after `--`, and its options as keywords."""
    plain: list[str] = []
    keywords: dict[str, Any] = {}
    for spec, value in translate(words, groups, passes_on):
        if spec is None:
            plain.append(value)
        elif spec.repeats:
            keywords[spec.name] = (*keywords.get(spec.name, ()), value)
        elif keywords.setdefault(spec.name, value) != value:
            raise OptionError(f"{spec.title} is given twice, with different values. Keep one.")
    return plain, keywords


def split_names(words: Iterable[str], known: Container[str]) -> Iterator[str]:
    """A word that is no known name is split at its commas."""
    for word in words:
        yield from [word] if word in known else map(str.strip, word.split(","))


def positions_of(asked: Iterable[str], known: Sequence[str], what: str) -> list[int]:
    """Where each asked name is in `known`."""
    position = {name: index for index, name in enumerate(known)}
    names = list(split_names(asked, position))
    for name in names:
        if name not in position:
            raise OptionError(f"There is no {what} {name!r}.{suggestion(name, known)}")
    return [position[name] for name in names]


def words_of(line: str | Sequence[str]) -> list[str]:
    """A command line, given whole or as its words."""
    return split_line(line) if isinstance(line, str) else list(map(str, line))


def split_line(line: str) -> list[str]:
    """The words of a command line. A backslash escapes only inside double quotes, as in Weka."""
    import re

    word = re.compile(r"""(?:"(?:\\.|[^"\\])*"|'[^']*'|[^\s"'])+|(["'])""")
    quoted = re.compile(r""""((?:\\.|[^"\\])*)"|'([^']*)'""")
    network_path = re.compile(r"\\\\[\w.$?-]+\\\w")  # its two backslashes are no escape

    def unquote(match: re.Match[str]) -> str:
        if match[1] is None or network_path.match(match[1]):
            return match[0][1:-1]
        return re.sub(r"""\\(["'\\])""", r"\1", match[1])

    matches = list(word.finditer(line))
    if any(match[1] for match in matches):
        raise OptionError(f"A quote is never closed in: {line}")
    return [quoted.sub(unquote, match[0]) for match in matches]
