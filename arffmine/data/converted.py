"""What Weka's filters and converters return."""

from collections.abc import Callable

from arffmine.errors import OptionError
from arffmine.io.text.output import PathName, write_chunks
from arffmine.model.dataset import Dataset
from arffmine.results.result import Chunks, Result


class Converted(Result):
    """`data` is the Dataset that was made. It prints as Weka prints it."""

    def __init__(
        self,
        data: Dataset,
        printed: Callable[[], Chunks],
        filed: Callable[[], Chunks] | None = None,
    ) -> None:
        """`filed` is for a saver, which lays a file out differently from standard output."""
        self.data, self._printed, self._filed = data, printed, filed or printed

    def __repr__(self) -> str:
        return f"<Converted: {self.data!r}>"

    def render(self, format: str) -> Chunks:
        return self._printed()

    def save(self, path: PathName | None, format: str | None = None) -> None:
        """As in Weka, the class decides what is written, whatever the file's extension."""
        if format not in (None, "text"):
            raise OptionError(f"Weka's classes have no {format} form. Use arffmine convert.")
        write_chunks(self._printed() if path in (None, "-") else self._filed(), path)
