"""Weka's filters and converters as results."""

from collections.abc import Callable

from arffmine.api.result import Chunks, Result
from arffmine.io.output import PathName
from arffmine.model.dataset import Dataset


class Converted(Result):
    """What a filter or converter made. `data` is the Dataset; it prints as Weka prints it."""

    def __init__(self, data: Dataset, text: Callable[[], Chunks]) -> None:
        self.data, self._text = data, text

    def __repr__(self) -> str:
        return f"<Converted: {self.data!r}>"

    def render(self, format: str) -> Chunks:
        return self._text()

    def save(self, path: PathName | None, format: str | None = None) -> None:
        """As in Weka, the class decides what is written, whatever the file's extension."""
        super().save(path, format or "text")
