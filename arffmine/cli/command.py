"""What a command is, and the options that say where its result goes."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, get_origin, get_type_hints

from arffmine.errors import OptionError
from arffmine.keywords import groups_of
from arffmine.options import Option, Options, members_of, option
from arffmine.results.result import NO_CHARTS, Format, Result, format_for

SEVERAL_FILES = "FILE [FILE ...]"  # `call` gets them as one list


class OutputOptions(Options):
    """Output"""

    output: str | None = option(
        "-o", None, "Write to this file. Its extension chooses the format.", metavar="FILE"
    )
    format: Format | None = option(
        None, None, "The output format. Default: by the extension of -o, or text."
    )
    plot: str | None = option(None, None, "Also draw charts, as .png or .svg.", metavar="FILE")


class Command(NamedTuple):
    """`call` gets the plain words as arguments, and the options that it `takes` as keywords.

    Its return annotation says what can be done with its result. A command that writes its own
    output returns None.
    """

    call: Callable[..., Result | None]
    summary: str
    arguments: str  # for the usage line, such as "FILE [ITEM ITEM]"
    argument_counts: range
    examples: tuple[str, ...]  # each less the words `arffmine NAME`
    first: tuple[str, ...] = ()  # the keywords that a beginner needs, which help lists first
    passes_on: bool = False  # flags that no group declares stay among the plain words

    @property
    def results(self) -> list[type[Result]]:
        returned = get_type_hints(self.call)["return"]
        kinds = [get_origin(kind) or kind for kind in members_of(returned)]
        return [kind for kind in kinds if issubclass(kind, Result)]

    @property
    def groups(self) -> tuple[type[Options], ...]:
        return (*groups_of(self.call), *[OutputOptions] * bool(self.results))

    @property
    def formats(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for kind in self.results for name in kind.formats))

    @property
    def has_charts(self) -> bool:
        return any(kind.charts is not Result.charts for kind in self.results)

    def check(self, output: OutputOptions) -> None:
        """Refuse, before the work, an output that its result could not give."""
        if output.plot and not self.has_charts:
            raise OptionError(NO_CHARTS)
        if len(self.formats) > 1:  # Weka's filters and savers write their text under any name
            format_for(output.output, output.format, self.formats)

    def sections(self) -> Iterator[tuple[str, list[Option]]]:
        """The options to offer, under their headings."""
        offered: dict[str, list[Option]] = {}
        for group in self.groups:
            own = self._output_specs() if group is OutputOptions else group.specs
            offered.setdefault(group.heading(), []).extend(own)
        by_name = {spec.name: spec for specs in offered.values() for spec in specs}
        if self.first:
            yield "To begin with", [by_name[name] for name in self.first]
        for heading, specs in offered.items():
            if rest := [spec for spec in specs if spec.name not in self.first]:
                yield heading, rest

    def _output_specs(self) -> tuple[Option, ...]:
        output, format, plot = OutputOptions.specs
        format = format._replace(metavar="|".join(self.formats))
        return (output, *[format] * (len(self.formats) > 1), *[plot] * self.has_charts)
