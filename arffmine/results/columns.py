"""A few rows of text in aligned columns."""

from collections.abc import Sequence

from arffmine.results.notation import display_width, escape_controls


def aligned(rows: Sequence[Sequence[str]], right: set[int] | None = None) -> list[str]:
    """Columns side by side. Unless `right` says which, all but the first are set right."""
    columns = []
    for index, column in enumerate(zip(*rows, strict=True)):
        cells = list(map(escape_controls, column))
        width = max(map(display_width, cells))
        pads = (" " * (width - display_width(cell)) for cell in cells)
        is_right = index > 0 if right is None else index in right
        columns.append([p + c if is_right else c + p for c, p in zip(cells, pads, strict=True)])
    return ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]
