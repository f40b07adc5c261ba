"""Which patterns lie in others, and which sequences hold a pattern."""

from collections.abc import Sequence

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.sequences.search import holders
from arffmine.engine.sequences.timeline import Timing
from arffmine.engine.sequences.trie import ABSENT, Trie
from arffmine.errors import OptionError, note
from arffmine.mining.applying.holding import sequences_with
from arffmine.mining.hierarchy import Hierarchy
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.sequences import Elements, Sequences, steps_of
from arffmine.model.transactions import Events, Transactions
from arffmine.wording import suggestion

BYTES_PER_DELETION = 40


def closed_or_maximal(
    found: Sequences,
    hierarchy: Hierarchy | None,
    budget: Budget,
    *,
    same_count: bool,
    anti_monotone: bool,
) -> Array:
    """Which rows of a whole result lie in no other pattern of it, or in none of the same count."""
    trie = Trie(found.tree)
    count = np.hstack([0, found.count]) * same_count
    is_contained = np.zeros(len(count), bool)
    widest = max((len(nodes) * size for size, nodes in enumerate(trie.levels, 1)), default=0)
    budget.check(widest * BYTES_PER_DELETION)
    for nodes, shorter in trie.deletions():
        is_contained[shorter[(shorter != ABSENT) & (count[shorter] == count[nodes, None])]] = True
    if hierarchy or not anti_monotone:
        # One pattern can then lie in another with no chain of frequent deletions between them.
        # So those that are left become the data, and each is looked for in the rest.
        left = found.take(~is_contained[1:])
        indptr, elements = left.elements()
        baskets = Transactions(elements, found.labels)
        as_data = Events(hierarchy.extend(baskets) if hierarchy else baskets, indptr, ids=())
        for nodes, held_by in holders(trie, as_data, budget):
            inner, outer = nodes.repeat(held_by.lengths), left.node[held_by.values]
            is_contained[inner[(inner != outer) & (count[inner] == count[outer])]] = True
    return ~is_contained[1:]


def pattern_support(
    events: Events, pattern: Elements, timing: Timing, budget: Budget
) -> tuple[Sequences, list[str]]:
    """The pattern with its count, and the ids of the sequences that hold it."""
    labels = list(events.elements.labels)
    item_of = {name: _item(name, labels) for element in pattern for name in element}
    steps = steps_of([sorted({item_of[name] for name in element}) for element in pattern])
    path, ids = CSR.from_lists([steps]), []
    if len(labels) == len(events.elements.labels):
        ids = [events.ids[row] for row in sequences_with(path, events, timing, budget).values]
    return Sequences.from_paths(path, np.array([len(ids)]), labels, len(events)), ids


def _item(name: str, labels: list[str]) -> int:
    """The item's id. A label may stand for `attribute=label`. An unknown one joins `labels`."""
    meant = [name] if name in labels else _with_attribute(name, labels)
    if len(meant) > 1:
        raise OptionError(
            f"{name!r} is a label of several attributes. In --pattern, write "
            f"{' or '.join(meant[:5])}."
        )
    if not meant:
        note(f"The data has no item {name!r}.{suggestion(name, labels)}")
        labels.append(name)
    return labels.index(meant[0] if meant else name)


def _with_attribute(name: str, labels: Sequence[str]) -> list[str]:
    return [label for label in labels if label.endswith(f"={name}")]
