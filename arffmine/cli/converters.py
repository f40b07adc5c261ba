"""Weka's converters, under their class names."""

from functools import partial
from typing import Any

from arffmine.cli.command import Command
from arffmine.cli.streams import StreamOptions, TextOptions
from arffmine.data.converted import Converted
from arffmine.io.arff.writer import arff_chunks
from arffmine.io.weka_csv import LoaderOptions, SaverOptions, csv_chunks, read_weka_csv
from arffmine.keywords import takes
from arffmine.options import Settings

PACKAGE = "weka.core.converters."


@takes(LoaderOptions, TextOptions)
def _load_csv(source: str, **options: Any) -> Converted:
    settings = Settings(options, LoaderOptions, TextOptions)
    text = settings[TextOptions]
    data = read_weka_csv(source, settings[LoaderOptions], encoding=text.encoding)
    return Converted(data, partial(arff_chunks, data, text.decimal))


@takes(SaverOptions, StreamOptions)
def _save_csv(**options: Any) -> Converted:
    settings = Settings(options, SaverOptions, StreamOptions)
    data = settings[StreamOptions].load()
    chunks = partial(csv_chunks, data, settings[SaverOptions], settings[StreamOptions].decimal)
    return Converted(data, partial(chunks, quote_names=False), partial(chunks, quote_names=True))


@takes(StreamOptions)
def _save_arff(**options: Any) -> Converted:
    stream = StreamOptions(**options)
    data = stream.load()
    chunks = partial(arff_chunks, data, stream.decimal)
    return Converted(data, chunks, partial(chunks, blank_line=False))


COMMANDS = {
    PACKAGE + "ArffSaver": Command(
        _save_arff, "Write ARFF.", "", range(1), ("-i data.arff -o data.arff.gz",)
    ),
    PACKAGE + "CSVLoader": Command(
        _load_csv,
        "Read CSV as a table, and print ARFF.",
        "FILE",
        range(1, 2),
        ("table.csv -N 2,last -o table.arff",),
    ),
    PACKAGE + "CSVSaver": Command(
        _save_csv, "Write CSV.", "", range(1), ("-i data.arff -o data.csv",)
    ),
}
names, command = COMMANDS.keys, COMMANDS.__getitem__
