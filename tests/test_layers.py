"""Each folder imports only from those before it, and no files import each other in a circle."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import arffmine

PACKAGE = Path(arffmine.__file__).parent
LAYERS = [
    *("errors", "wording", "java", "machine", "threads", "options", "launcher"),
    *("model", "engine"),
    *("io.text", "keywords", "io.options", "io.arff", "io.grids", "io.direct", "io.layouts", "io"),
    *("filters", "cluster", "results", "data"),
    *("mining", "correlation", "classifier", "sklearn", "weka"),
    *("comparison.parse", "comparison.diff", "comparison.explain", "comparison"),
    *("cli", "__main__"),
]
FILES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path
    for path in PACKAGE.rglob("*.py")
    if path.stem != "__init__"
}


def imported_by(path):
    """Late imports count, and so do those for the type checker."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


IMPORTS = {
    module: {other for other in FILES if f"arffmine.{other}" in names}
    for module, path in FILES.items()
    for names in [set(imported_by(path))]
}


def layer_of(module):
    return next(at for at, layer in enumerate(LAYERS) if f"{module}.".startswith(f"{layer}."))


def test_imports_point_one_way():
    backwards = [
        (module, other)
        for module, others in IMPORTS.items()
        for other in others
        if layer_of(other) > layer_of(module)
    ]
    assert backwards == []


def test_no_files_import_each_other_in_a_circle():
    assert set(TopologicalSorter(IMPORTS).static_order()) == set(FILES)
