"""Finding the frequent sequences, and the sequences that hold given patterns."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from arffmine.engine.budget import Budget
from arffmine.engine.sequences.growth import BYTES_PER_ITEM, BYTES_PER_SLOT, NodeBatch, ResultTrie
from arffmine.engine.sequences.prefixspan import Occurrences
from arffmine.engine.sequences.pseudo_projection import single_item_root
from arffmine.engine.sequences.timeline import Timeline, Timing
from arffmine.engine.sequences.trie import Trie
from arffmine.machine import keep_freed_memory
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.sequences import Sequences
from arffmine.model.transactions import Events

ANY_TIME = Timing()


def item_supports(events: Events) -> Array:
    """How many sequences hold each item."""
    supports = np.zeros(len(events.elements.labels), np.int64)
    for _, block in _end_to_end(events).blocks(max(1 << 16, 4 * len(supports))):
        supports += np.bincount(block.sorted().distinct().values, minlength=len(supports))
    return supports


def frequent_sequences(
    events: Events,
    min_count: int,
    budget: Budget,
    *,
    timing: Timing = ANY_TIME,
    max_length: int | None = None,
    ancestors: CSR | None = None,
    supports: Array | None = None,
) -> Sequences:
    """The patterns in at least `min_count` sequences. Row i is node i + 1 of their tree.

    No element has an item beside one of its `ancestors`. `supports` is `item_supports`, if known.
    """
    supports = item_supports(events) if supports is None else supports
    keep_freed_memory()
    anti_monotone = timing.max_gap is None
    result = ResultTrie(
        min_count, max_length, budget, anti_monotone=anti_monotone, ancestors=ancestors
    )
    _grow(_root(events, supports, timing, result), result)
    nodes = np.arange(1, len(result.counts), dtype=np.int32)
    return Sequences(result.tree, nodes, result.counts[1:], events.elements.labels, len(events))


def _root(events: Events, supports: Array, timing: Timing, result: ResultTrie) -> NodeBatch:
    is_frequent = supports >= result.min_count
    slots = int(events.elements.item_counts[is_frequent].sum())
    result.reserve(slots * BYTES_PER_ITEM)
    result.budget.check(result.budget.working(slots * (BYTES_PER_ITEM + BYTES_PER_SLOT)))
    if timing == ANY_TIME and slots and events.elements.baskets.lengths.max() == 1:
        sequences = _end_to_end(events)
        return single_item_root(
            sequences.keep(is_frequent.take(sequences.values)), supports, result
        )
    timeline = Timeline.of(_keep_items(events, is_frequent), timing, result.budget)
    return Occurrences.root(timeline, len(supports))


def _grow(root: NodeBatch, result: ResultTrie) -> None:
    """Depth first. A batch's next sibling is made before it grows, so that the last frees its
    parent, and few occurrences are held however long the patterns are."""
    waiting: list[tuple[NodeBatch, Iterator[NodeBatch], int]] = []  # the rest, and the slots held

    def wait(batches: Iterator[NodeBatch], slots: int) -> None:
        if (batch := next(batches, None)) is not None:
            waiting.append((batch, batches, slots))

    wait(iter([root]), 0)
    while waiting:
        batch, siblings, slots = waiting.pop()
        wait(siblings, slots)
        result.hold(slots := batch.slots + (waiting[-1][2] if waiting else 0))
        wait(batch.grow(result), slots)


def holders(
    trie: Trie, events: Events, budget: Budget, timing: Timing = ANY_TIME
) -> Iterator[tuple[Array, CSR]]:
    """Batches of the trie's nodes that occur at all, with the sequences that hold each."""
    is_used = np.zeros(len(events.elements.labels), bool)
    is_used[trie.tree.item[1:] >> 1] = True
    timeline = Timeline.of(_keep_items(events, is_used), timing, budget)
    waiting = [Occurrences.root(timeline, len(is_used))]
    while waiting:
        batch = waiting.pop()
        children = batch.children(min_count=1)
        nodes = trie.child(batch.nodes[children.parents], children.steps)
        nodes, children = nodes[nodes >= 0], children.keep(nodes >= 0)
        yield nodes, batch.holders(children.ends)
        waiting += batch.in_batches(nodes, children)


def _keep_items(events: Events, wanted: Array) -> Events:
    return replace(events, elements=events.elements.keep_items(wanted))


def _end_to_end(events: Events) -> CSR:
    """Each sequence's items, without the bounds between its elements."""
    indptr, items = events.elements.baskets
    return CSR(indptr.take(events.indptr), items)
