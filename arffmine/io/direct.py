"""Sources whose layout need not be worked out."""

from typing import Any

from arffmine.io.text.foreign import is_sparse_matrix
from arffmine.io.text.source import extension, is_file
from arffmine.model.transactions import Data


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
    return source if isinstance(source, Data) else None
