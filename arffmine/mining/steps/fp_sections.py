"""The FP-tree of some baskets, and how it is shown."""

from collections.abc import Iterable, Iterator, Sequence

from arffmine.engine.budget import Budget
from arffmine.engine.local import LocalCounter
from arffmine.mining.steps.fp_tree import Conditional, Counted, FpTree, fp_growth, paths_to
from arffmine.mining.steps.record import SEE_MORE, ShownSearch, pattern_text
from arffmine.mining.steps.sections import Node, Section
from arffmine.model.arrays import mask_of
from arffmine.model.transactions import Transactions
from arffmine.results.notation import quote_name
from arffmine.wording import counted

DEEPEST = 100  # items in a basket; a deeper tree could be neither drawn nor followed
PATTERNS_PER_LINE = 10


def fp_working(
    data: Transactions, search: ShownSearch, budget: Budget
) -> tuple[FpTree | None, list[Section]]:
    counts = data.item_counts
    frequent = [item for item in search.items if counts[item] >= search.min_count]
    frequent.sort(key=lambda item: -counts[item])  # ties stay in sorted order
    kept = data.keep_items(mask_of(frequent, len(counts)))
    patterns = len(
        LocalCounter(kept).frequent(search.min_count, budget, max_length=search.max_length)
    )
    lines = max(len(data), len(frequent), patterns / PATTERNS_PER_LINE)
    if lines > search.limit or kept.baskets.lengths.max(initial=0) > DEEPEST:
        totals = (
            f"{counted(len(data), 'baskets')} with {counted(len(frequent), 'frequent items')} make "
            f"a tree that gives {counted(patterns, 'itemsets')}."
        )
        return None, [Section("The FP-tree", f"{totals} They are too many to list. {SEE_MORE}")]
    rank = {item: place for place, item in enumerate(frequent)}
    weights = [1] * len(data) if data.weights is None else data.weights.tolist()
    baskets = [
        Counted(tuple(data.labels[item] for item in sorted(row, key=rank.__getitem__)), weight)
        for row, weight in zip(kept.baskets.tolist(), weights, strict=True)
    ]
    order = [Counted((data.labels[item],), int(counts[item])) for item in frequent]
    growth = fp_growth(order, baskets, search.min_count, search.max_length)
    ids = data.ids or [str(row) for row in range(1, len(data) + 1)]
    return growth, list(_sections(growth, ids, search.min_count))


def _sections(growth: FpTree, ids: Sequence[str], min_count: int) -> Iterator[Section]:
    counts = [(one.items[0], str(one.count)) for one in growth.order]
    yield Section(
        "The ordered items",
        f"Items with a count of at least {min_count:,}, the commonest first. Ties go by name.",
        ("item", "count"),
        [(quote_name(item), count) for item, count in counts],
    )
    yield Section(
        "The reordered baskets",
        "Each keeps only its frequent items, in that order.",
        ("basket", "items"),
        [
            (name, pattern_text(one.items) + f", {one.count} times" * (one.count != 1))
            for name, one in zip(ids, growth.baskets, strict=True)
        ],
    )
    yield Section(
        "The FP-tree",
        "Each basket is a path from the root. A node counts the baskets that pass through it. "
        "The header table links the nodes of each item.",
        ("item", "count", "nodes"),
        [(quote_name(item), count, _links(item, growth.tree)) for item, count in counts],
        growth.tree,
    )
    yield from map(_conditional_section, growth.conditional)


def _links(item: str, tree: Node) -> str:
    return " -> ".join(str(Node(item, path.count)) for path in paths_to(item, tree))


def _conditional_section(mined: Conditional) -> Section:
    rows = [
        ("conditional pattern base", _listed(mined.base)),
        ("conditional FP-tree", ", ".join(_branches(mined.tree)) or "empty"),
        ("frequent patterns", _listed(mined.patterns)),
    ]
    name = quote_name(mined.item)
    text = f"The base is the prefix paths of {name}. Their frequent items make the tree."
    branches = any(len(node.children) > 1 for _, node in mined.tree.walk())
    return Section(
        f"Patterns that end in {name}",
        text,
        ("step", "result"),
        rows,
        mined.tree if branches else None,
    )


def _listed(paths: Iterable[Counted]) -> str:
    return ", ".join(f"{pattern_text(path.items)}:{path.count}" for path in paths) or "none"


def _branches(tree: Node) -> Iterator[str]:
    """Each path from the root to a leaf, as `<I2:4, I1:2>`."""
    path: list[str] = []
    for depth, node in tree.walk():
        path[depth:] = [str(node)]
        if depth and not node.children:
            yield f"<{', '.join(path[1:])}>"
