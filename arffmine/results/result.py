"""What every command returns."""

import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, Literal, Self, get_args

from arffmine.errors import OptionError
from arffmine.io.text.guard import files_used, refuse_overwriting
from arffmine.io.text.output import PathName, as_text, write_chunks

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from arffmine.results.charts.canvas import Chart

Chunks = Iterable[str | bytes]
Format = Literal["text", "csv", "json", "html", "markdown", "latex", "xlsx", "parquet"]
FORMATS: tuple[str, ...] = get_args(Format)
EXTENSIONS = {
    "text": (".txt", ".text", ".log", ".out", ""),
    "csv": (".csv",),
    "json": (".json",),
    "html": (".html", ".htm"),
    "markdown": (".md", ".markdown"),
    "latex": (".tex",),
    "xlsx": (".xlsx",),
    "parquet": (".parquet",),
}
SAVED_MARK = "arffmine result"
BINARY_FORMATS = ("xlsx", "parquet")
IMAGE_FORMATS = ("png", "svg")
NO_CHARTS = "This result has no charts. Leave out --plot."


def format_for(path: PathName | None, format: str | None, offered: Sequence[str]) -> str:
    """The format that is named, or else that of the extension. It must be among the `offered`."""
    if format is None:
        ending = os.path.splitext(os.fspath(path or "").lower().removesuffix(".gz"))[1]
        format = next((name for name in offered if ending in EXTENSIONS[name]), None)
        if format is None:
            cure = "Use --plot for a picture. " * (ending[1:] in IMAGE_FORMATS)
            raise OptionError(
                f"This result has no {ending} form. {cure}End the name in one of "
                f"{', '.join(EXTENSIONS[name][0] for name in offered)}, or add --format text.",
                source=str(path),
            )
    if format not in offered:
        raise OptionError(f"This result has no {format} form, only {', '.join(offered)}.")
    if format in BINARY_FORMATS and path in (None, "-") and sys.stdout.isatty():
        raise OptionError(f"A terminal cannot show {format}. Add -o FILE.{format}.")
    return format


class Result(ABC):
    """It prints as the command's text, and saves in the command's formats."""

    formats: ClassVar[tuple[str, ...]] = ("text",)
    files: Mapping[str, str]  # what its job read and wrote, which saving must not replace

    def __new__(cls, *arguments: object, **keywords: object) -> Self:
        result = super().__new__(cls)
        result.files = files_used()
        return result

    @property
    def exit_status(self) -> int:
        return 0

    @abstractmethod
    def render(self, format: str) -> Chunks:
        """The result in one of `formats`, piece by piece. Text in bytes is UTF-8."""

    def __str__(self) -> str:
        return as_text(self.render("text"))

    def save(self, path: PathName | None, format: str | None = None) -> None:
        """Write to a file, whose extension gives the format unless one is named."""
        refuse_overwriting(path, self.files)
        write_chunks(self.render(format_for(path, format, self.formats)), path)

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
            refuse_overwriting(path, self.files)
            write_chunks([image(figure, format)], path)
        return figure

    def charts(self) -> tuple[str, list["Chart"]]:
        """A title, and the charts to draw under it."""
        raise OptionError(NO_CHARTS)
