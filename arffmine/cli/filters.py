"""Weka's filters, under their class names."""

from functools import partial
from typing import Any

from arffmine.cli.command import Command, OutputOptions
from arffmine.cli.streams import StreamOptions
from arffmine.data.converted import Converted
from arffmine.filters.base import ATTRIBUTE, Filter
from arffmine.filters.registry import FILTERS
from arffmine.io.arff.writer import arff_chunks
from arffmine.model.positions import position
from arffmine.options import Options, Settings, option


class ClassOptions(Options):
    """Class"""

    lacks = ("-b", "-r", "-s", "-z", "-output-debug-info", "-do-not-check-capabilities")

    class_: str | None = option(
        "-c", None, "The class attribute: first, last or its position.", metavar="POSITION"
    )


def run_filter(kind: type[Filter], *plain: str, **options: Any) -> Converted:
    settings = Settings(options, kind, StreamOptions, ClassOptions)
    settings[kind].check_plain(plain)
    stream, named = settings[StreamOptions], settings[ClassOptions].class_
    data = stream.load()
    class_index = None if named is None else position(named, len(data.attributes))
    filtered = settings[kind].apply(data, class_index)
    return Converted(filtered, partial(arff_chunks, filtered, stream.decimal))


EXAMPLE_OPTIONS = {
    "weka.filters.MultiFilter": f' -F "{ATTRIBUTE}Remove -R 1" -F "{ATTRIBUTE}Discretize -B 3"',
    "weka.filters.supervised.attribute.Discretize": " -c last",
    ATTRIBUTE + "Discretize": " -B 3 -R 2-3",
    ATTRIBUTE + "Remove": " -R 1,last",
}
COMMANDS = {
    name: Command(
        partial(run_filter, kind),
        "",
        range(2),
        (kind, StreamOptions, ClassOptions, OutputOptions),
        (f"arffmine {name}{EXAMPLE_OPTIONS.get(name, '')} -i data.arff -o filtered.arff",),
    )
    for name, kind in FILTERS.items()
}
