"""Weka's filters, under their class names."""

from functools import partial
from typing import Any

from arffmine.cli.command import Command
from arffmine.cli.streams import StreamOptions
from arffmine.data.converted import Converted
from arffmine.filters.base import ATTRIBUTE
from arffmine.filters.registry import FILTERS
from arffmine.io.arff.writer import arff_chunks
from arffmine.keywords import takes
from arffmine.model.positions import position
from arffmine.options import Options, Settings, option


class ClassOptions(Options):
    """Class"""

    lacks = ("-b", "-r", "-s", "-z", "-output-debug-info", "-do-not-check-capabilities")

    class_: str | None = option(
        "-c", None, "The class attribute: first, last or its position.", metavar="POSITION"
    )


SUMMARIES = {
    "weka.filters.AllFilter": "Read, then write.",
    "weka.filters.MultiFilter": "Apply several filters in turn.",
    "weka.filters.supervised.attribute.Discretize": "Bin numbers by the class (MDL).",
    ATTRIBUTE + "Discretize": "Bin numbers by equal width or frequency.",
    ATTRIBUTE + "NominalToBinary": "Make an attribute of each label.",
    ATTRIBUTE + "NumericToBinary": "Turn numbers into zero or not zero.",
    ATTRIBUTE + "NumericToNominal": "Make a label of each number.",
    ATTRIBUTE + "Remove": "Drop or keep attributes.",
    ATTRIBUTE + "ReplaceMissingValues": "Fill in the mean or the mode.",
    ATTRIBUTE + "StringToNominal": "Make a label of each string.",
    "weka.filters.unsupervised.instance.NonSparseToSparse": "Write rows in the sparse form.",
    "weka.filters.unsupervised.instance.SparseToNonSparse": "Write rows in full.",
}
EXAMPLE_OPTIONS = {
    "weka.filters.MultiFilter": f'-F "{ATTRIBUTE}Remove -R 1" -F "{ATTRIBUTE}Discretize -B 3" ',
    "weka.filters.supervised.attribute.Discretize": "-c last ",
    ATTRIBUTE + "Discretize": "-B 3 -R 2-3 ",
    ATTRIBUTE + "Remove": "-R 1,last ",
}
names = SUMMARIES.keys


def command(name: str) -> Command:
    kind = FILTERS[name]

    @takes(kind, StreamOptions, ClassOptions)
    def run(*plain: str, **options: Any) -> Converted:
        settings = Settings(options, kind, StreamOptions, ClassOptions)
        settings[kind].check_plain(plain)
        stream, named = settings[StreamOptions], settings[ClassOptions].class_
        data = stream.load()
        class_index = None if named is None else position(named, len(data.attributes))
        filtered = settings[kind].apply(data, class_index)
        return Converted(filtered, partial(arff_chunks, filtered, stream.decimal))

    example = f"{EXAMPLE_OPTIONS.get(name, '')}-i data.arff -o filtered.arff"
    return Command(run, SUMMARIES[name], "", range(2), (example,))
