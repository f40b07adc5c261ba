"""What every command returns."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from arffmine.errors import OptionError
from arffmine.io.text.output import PathName, as_text, write_chunks

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from arffmine.results.charts.canvas import Chart

Chunks = Iterable[str | bytes]
FORMAT_OF_EXTENSION = {".csv": "csv", ".json": "json", ".html": "html", ".htm": "html"}
IMAGE_FORMATS = ("png", "svg")
OTHER_FILES = (".xlsx", ".xls", ".tsv", ".parquet", ".arff", ".pdf", ".docx", ".png", ".svg")


class Result(ABC):
    """It prints as the command's text, and saves in the command's formats."""

    formats: ClassVar[tuple[str, ...]] = ("text",)

    @property
    def exit_status(self) -> int:
        return 0

    @abstractmethod
    def render(self, format: str) -> Chunks:
        """The result in one of `formats`, piece by piece. Bytes are UTF-8."""

    def __str__(self) -> str:
        return as_text(self.render("text"))

    def save(self, path: PathName | None, format: str | None = None) -> None:
        """Write to a file, whose extension gives the format unless one is named."""
        name = os.fspath(path or "").lower().removesuffix(".gz")
        kind = name[name.rfind(".") :]
        format = format or FORMAT_OF_EXTENSION.get(kind, kind if kind in OTHER_FILES else "text")
        if format not in self.formats:
            raise OptionError(f"This result has no {format} form, only {', '.join(self.formats)}.")
        write_chunks(self.render(format), path)

    def plot(self, path: PathName | None = None) -> "Figure":
        """The result's charts as a matplotlib figure, also saved if a .png or .svg is named."""
        format = os.path.splitext(path or "")[1][1:].lower()
        if path is not None and format not in IMAGE_FORMATS:
            raise OptionError(
                "A plot is PNG or SVG. End its name in .png or .svg.", source=str(path)
            )
        from arffmine.results.charts.canvas import figure_of, image

        title, charts = self.charts()
        figure = figure_of(charts, title)
        if path is not None:
            write_chunks([image(figure, format)], path)
        return figure

    def charts(self) -> tuple[str, list["Chart"]]:
        """A title, and the charts to draw under it."""
        raise OptionError("This result has no charts. Leave out --plot.")
