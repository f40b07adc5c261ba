"""Weka's converters and its summary of a file, under their class names."""

from functools import partial
from typing import Any

import numpy as np

from arffmine.cli.command import Command
from arffmine.cli.streams import EncodingOptions, StreamOptions, TextOptions
from arffmine.data.converted import Converted
from arffmine.data.instances import summary_chunks
from arffmine.errors import note
from arffmine.io.arff.writer import arff_chunks
from arffmine.io.load import load_weka
from arffmine.io.weka_csv import LoaderOptions, SaverOptions, csv_chunks, read_weka_csv
from arffmine.java import rounded
from arffmine.keywords import takes
from arffmine.model.dataset import Dataset
from arffmine.options import Settings

PACKAGE = "weka.core.converters."


@takes(LoaderOptions, TextOptions)
def _load_csv(source: str, **options: Any) -> Converted:
    settings = Settings(options, LoaderOptions, TextOptions)
    text = settings[TextOptions]
    data = read_weka_csv(source, settings[LoaderOptions], encoding=text.encoding)
    _note_rounding(data, text.decimal)
    return Converted(data, partial(arff_chunks, data, text.decimal))


@takes(SaverOptions, StreamOptions)
def _save_csv(**options: Any) -> Converted:
    settings = Settings(options, SaverOptions, StreamOptions)
    data = settings[StreamOptions].load()
    _note_rounding(data, settings[StreamOptions].decimal)
    chunks = partial(csv_chunks, data, settings[SaverOptions], settings[StreamOptions].decimal)
    return Converted(data, partial(chunks, quote_names=False), partial(chunks, quote_names=True))


@takes(StreamOptions)
def _save_arff(**options: Any) -> Converted:
    stream = StreamOptions(**options)
    data = stream.load()
    _note_rounding(data, stream.decimal)
    chunks = partial(arff_chunks, data, stream.decimal)
    return Converted(data, chunks, partial(chunks, blank_line=False))


@takes(EncodingOptions)
def _summarise(source: str = "-", **options: Any) -> Converted:
    data = load_weka(source, EncodingOptions(**options).encoding)
    return Converted(data, partial(summary_chunks, data))


def _note_rounding(data: Dataset, decimals: int) -> None:
    """Name the number that Weka's decimals change most, for its size."""
    worst: list[tuple[float, float, str]] = []
    for attribute, (values, *_) in zip(data.attributes, data.columns(), strict=True):
        with np.errstate(all="ignore"):
            if attribute.kind == "numeric" and len(odd := values[values.round(decimals) != values]):
                lost = np.nan_to_num(abs(1 - odd.round(decimals) / odd), posinf=0)
                worst.append((lost.max(), float(odd[lost.argmax()]), attribute.name))
    share, value, name = max(worst, default=(0, 0, ""))
    if share > 1e-15:  # less is the error of `round` itself
        note(
            f"{data.source}: As in Weka, numbers keep {decimals} decimals, so {value} in {name!r} "
            f"becomes {rounded(value, decimals)}. To keep more, use -decimal or arffmine convert."
        )


COMMANDS = {
    "weka.core.Instances": Command(
        _summarise, "Print Weka's summary of a file.", "[FILE]", range(2), ("data.arff",)
    ),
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
