"""Each layer imports only from itself and the layers before it."""

import ast
from pathlib import Path

import arffmine

LAYERS = [
    "errors",
    "wording",
    "java",
    "threads",
    "options",
    "model",
    "engine",
    "io",
    "filters",
    "miners",
    "analysis",
    "cluster",
    "report",
    "comparison",
    "api",
    "sklearn",
    "cli",
    "__init__",
    "__main__",
]


def imported_layers(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("arffmine."):
            yield node.module.split(".")[1]


def test_imports_point_one_way():
    package = Path(arffmine.__file__).parent
    backwards = [
        (str(path.relative_to(package)), layer)
        for path in package.rglob("*.py")
        for layer in imported_layers(path)
        if LAYERS.index(layer) > LAYERS.index(path.relative_to(package).parts[0].split(".")[0])
    ]
    assert backwards == []
