"""Where the nodes of a tree go on the page."""

from typing import NamedTuple

from arffmine.mining.steps.sections import Node
from arffmine.results.notation import display_width

LETTER, PADDING, GAP, ROW = 8, 18, 12, 56  # pixels


class Box(NamedTuple):
    text: str
    x: float  # of its middle
    y: float
    width: float
    parent: "Box | None"


def boxes(node: Node, left: float = 0, parent: Box | None = None) -> list[Box]:
    """Each subtree has a strip of its own, with its root in the middle."""
    y = parent.y + ROW if parent else ROW / 2
    box = Box(str(node), left + breadth(node) / 2, y, _width(node), parent)
    placed = [box]
    left += (breadth(node) - sum(map(breadth, node.children))) / 2
    for child in node.children:
        placed += boxes(child, left, box)
        left += breadth(child)
    return placed


def breadth(node: Node) -> float:
    return max(_width(node) + GAP, sum(map(breadth, node.children)))


def _width(node: Node) -> float:
    return LETTER * display_width(str(node)) + PADDING
