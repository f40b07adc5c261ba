"""Sources whose layout need not be worked out."""

from typing import Any

from arffmine.io.text.foreign import is_sparse_matrix
from arffmine.io.text.guard import protect
from arffmine.io.text.source import UNNAMED, extension, is_file
from arffmine.model.transactions import Data, Events


def load_directly(source: Any, encoding: str | None) -> Data | None:
    """The source, unless its layout has to be worked out."""
    if is_file(source) and extension(source) == ".arff":
        from arffmine.io.arff.reader import read_arff

        return read_arff(source, encoding)
    if isinstance(source, dict) and "attributes" in source:
        from arffmine.io.arff.liac import from_liac

        return from_liac(source)
    if is_sparse_matrix(source):
        from arffmine.io.grids.objects import from_sparse

        return from_sparse(source)
    if not isinstance(source, Data):
        return None
    if (name := (source.elements if isinstance(source, Events) else source).source) != UNNAMED:
        protect(name)  # the file that it was read from
    return source
