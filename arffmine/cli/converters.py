"""Weka's converters, under their class names."""

from functools import partial
from typing import Any

from arffmine.cli.command import Command, OutputOptions
from arffmine.cli.streams import StreamOptions, TextOptions
from arffmine.data.converted import Converted
from arffmine.io.arff.writer import arff_chunks
from arffmine.io.weka_csv import LoaderOptions, SaverOptions, csv_chunks, read_weka_csv
from arffmine.options import Settings

PACKAGE = "weka.core.converters."


def _load_csv(source: str, **options: Any) -> Converted:
    settings = Settings(options, LoaderOptions, TextOptions)
    text = settings[TextOptions]
    data = read_weka_csv(source, settings[LoaderOptions], encoding=text.encoding)
    return Converted(data, partial(arff_chunks, data, text.decimal))


def _save_csv(**options: Any) -> Converted:
    settings = Settings(options, SaverOptions, StreamOptions)
    data = settings[StreamOptions].load()
    chunks = partial(csv_chunks, data, settings[SaverOptions], settings[StreamOptions].decimal)
    return Converted(data, partial(chunks, quote_names=False), partial(chunks, quote_names=True))


def _save_arff(**options: Any) -> Converted:
    stream = StreamOptions(**options)
    data = stream.load()
    chunks = partial(arff_chunks, data, stream.decimal)
    return Converted(data, chunks, partial(chunks, blank_line=False))


COMMANDS = {
    PACKAGE + "CSVLoader": Command(
        _load_csv,
        "FILE",
        range(1, 2),
        (LoaderOptions, TextOptions, OutputOptions),
        (f"arffmine {PACKAGE}CSVLoader table.csv -N 2,last -o table.arff",),
    ),
    PACKAGE + "CSVSaver": Command(
        _save_csv,
        "",
        range(1),
        (SaverOptions, StreamOptions, OutputOptions),
        (f"arffmine {PACKAGE}CSVSaver -i data.arff -o data.csv",),
    ),
    PACKAGE + "ArffSaver": Command(
        _save_arff,
        "",
        range(1),
        (StreamOptions, OutputOptions),
        (f"arffmine {PACKAGE}ArffSaver -i data.arff -o data.arff.gz",),
    ),
}
