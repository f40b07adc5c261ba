"""Counting on a table's bitmaps, for the miners that choose for themselves what to count."""

import numpy as np

from arffmine.engine.bitmaps import CACHED_WORDS, Bitmaps, item_bitmaps
from arffmine.engine.budget import Budget
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.transactions import Transactions

EVERY_ROW = -1  # the last of `table_bitmaps`


def table_bitmaps(baskets: Transactions, budget: Budget, copies: int = 3) -> Bitmaps:
    """The rows of each item, and last all rows. The miner needs room for `copies` of them."""
    budget.check(copies * len(baskets.labels) * len(baskets) / 8)
    one_each = CSR(np.arange(len(baskets) + 1), np.zeros(len(baskets), np.int8))
    items, whole = (
        item_bitmaps(baskets),
        item_bitmaps(Transactions(one_each, [""], baskets.weights)),
    )
    return items._replace(words=np.vstack([items.words, whole.words]))


def counts_of(bitmaps: Bitmaps, *rows: Array) -> Array:
    """How many rows of the table the bitmaps rows[0][i], rows[1][i] and so on have in common."""
    return bitmaps.join(*(own % len(bitmaps.words) for own in rows))[1][:, 0].astype(np.int64)


def projected(bitmaps: Bitmaps, kept: Array) -> Bitmaps:
    """Shorter bitmaps, of only the rows in the bitmap `kept`. The rows must have no weights."""
    rows = np.flatnonzero(np.unpackbits(kept.view(np.uint8)))
    bits = np.zeros((len(bitmaps.words), len(rows) + -len(rows) % 64), np.uint8)
    bits[:, : len(rows)] = np.unpackbits(bitmaps.words.view(np.uint8), axis=1).take(rows, 1)
    words = np.packbits(bits, axis=1).view(np.uint64)
    return Bitmaps(words, bitmaps.weights[:, : words.shape[1]])


def cross_counts(bitmaps: Bitmaps, others: Array) -> Array:
    """counts[i, j]: the rows that bitmap i has in common with others[j]."""
    words = (bitmaps.words[:, None] & others).reshape(-1, bitmaps.width)
    return _sizes(words, bitmaps).astype(np.int64).reshape(len(bitmaps.words), len(others))


def joined_counts(bitmaps: Bitmaps, rows: Array, others: Array, other_rows: Array) -> Array:
    """counts[i]: the rows that bitmap rows[i] has in common with others[other_rows[i]]."""
    counts, step = np.empty(len(rows)), CACHED_WORDS // bitmaps.width + 1
    for block in (slice(start, start + step) for start in range(0, len(rows), step)):
        words = bitmaps.words.take(rows[block], 0)
        words &= others.take(other_rows[block], 0)
        counts[block] = _sizes(words, bitmaps)
    return counts


def _sizes(words: Array, like: Bitmaps) -> Array:
    return np.asarray(np.bitwise_count(words).astype(like.weights.dtype) @ like.weights[0])
