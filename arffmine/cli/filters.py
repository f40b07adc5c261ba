"""Weka's filters, under their class names."""

from functools import partial
from typing import Any

from arffmine.cli.command import Command
from arffmine.cli.streams import StreamOptions
from arffmine.data.converted import Converted
from arffmine.filters.registry import FILTERS
from arffmine.io.arff.writer import arff_chunks
from arffmine.keywords import takes
from arffmine.model.positions import attribute_index
from arffmine.options import Options, Settings, option


class ClassOptions(Options):
    """Class"""

    lacks = ("-b", "-r", "-s", "-z", "-output-debug-info", "-do-not-check-capabilities")

    class_: str | None = option(
        "-c",
        None,
        "The class attribute: first, last, its position or its name.",
        metavar="ATTRIBUTE",
    )


names = FILTERS.keys


def command(name: str) -> Command:
    kind = FILTERS[name]

    @takes(kind, StreamOptions, ClassOptions)
    def run(*plain: str, **options: Any) -> Converted:
        settings = Settings(options, kind, StreamOptions, ClassOptions)
        settings[kind].check_plain(plain)
        stream, named = settings[StreamOptions], settings[ClassOptions].class_
        data = stream.load()
        class_index = None if named is None else attribute_index(named, data.names, weka=True)
        filtered = settings[kind].apply(data, class_index)
        return Converted(filtered, partial(arff_chunks, filtered, stream.decimal))

    example = f"{kind.example} -i data.arff -o filtered.arff".lstrip()
    return Command(run, kind.summary(), "", range(2), (example,))
