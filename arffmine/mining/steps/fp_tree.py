"""FP-growth by hand (Han, Pei and Yin 2000; Han, Kamber and Pei, section 6.2.4)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from arffmine.mining.steps.record import Names
from arffmine.mining.steps.sections import Node


@dataclass(frozen=True)
class Counted:
    """A basket, a path or a pattern."""

    items: Names
    count: int


@dataclass(frozen=True)
class Conditional:
    """What is mined for the patterns that end in one item."""

    item: str
    base: Sequence[Counted]  # the paths above the item's nodes
    tree: Node
    patterns: Sequence[Counted]  # of two items or more


@dataclass(frozen=True)
class FpTree:
    order: Sequence[Counted]  # the frequent items, the commonest first
    baskets: Sequence[Counted]  # with only those, in that order
    tree: Node
    conditional: Sequence[Conditional]  # the rarest item first


def fp_growth(
    order: Sequence[Counted], baskets: Sequence[Counted], min_count: int, max_length: int | None
) -> FpTree:
    """Conditional trees keep the first order of the items, as the textbook's do."""
    tree, names = _tree_of(baskets), [one.items[0] for one in order]

    def conditional(suffix: Names, within: Node) -> Conditional:
        base = [path for path in paths_to(suffix[0], within) if path.items]
        counts = Counter[str]()
        for path in base:
            counts.update(dict.fromkeys(path.items, path.count))
        frequent = [name for name in names if counts[name] >= min_count]
        kept = [Counted(tuple(n for n in p.items if n in frequent), p.count) for p in base]
        smaller, patterns = _tree_of(kept), []
        for name in frequent if len(suffix) != max_length else ():
            patterns.append(Counted((name, *suffix), counts[name]))
            patterns += conditional((name, *suffix), smaller).patterns
        return Conditional(suffix[0], base, smaller, sorted(patterns, key=lambda p: len(p.items)))

    return FpTree(order, baskets, tree, [conditional((name,), tree) for name in reversed(names)])


def paths_to(item: str, node: Node, above: Names = ()) -> Iterator[Counted]:
    """For each node of the item, the items above it and its count."""
    for child in node.children:
        if child.item == item:
            yield Counted(above, child.count)
        else:
            yield from paths_to(item, child, (*above, child.item or ""))


def _tree_of(paths: Sequence[Counted]) -> Node:
    root = Node(None, sum(path.count for path in paths))
    for path in paths:
        node = root
        for item in path.items:
            child = next((one for one in node.children if one.item == item), None)
            if child is None:
                node.children.append(child := Node(item))
            child.count += path.count
            node = child
    return root
