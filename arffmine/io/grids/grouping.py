"""From cells to baskets: items in order, each once."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from arffmine.io.text.dictionary import DictionaryColumn
from arffmine.model.arrays import Array, indptr_of, narrowest, ranges, run_starts, stable_order
from arffmine.model.csr import CSR
from arffmine.model.transactions import Transactions


def label_order(texts: Sequence[str]) -> Array:
    """Alphabetical, with numbers by value: item2 comes before item10."""
    texts = list(texts)
    order = sorted(range(len(texts)), key=texts.__getitem__)  # this settles ties
    keys: Sequence[int | str] = list(map(len, texts))
    if not "".join(texts).isdecimal():
        digits = re.compile("[0-9]+")
        keys = [digits.sub(lambda run: run[0].zfill(24), text.casefold()) for text in texts]
    return np.array(sorted(order, key=keys.__getitem__), np.intp)


def in_label_order(column: DictionaryColumn) -> DictionaryColumn:
    return column.keeping(label_order(column.texts))


def baskets_of(rows: CSR) -> CSR:
    """Each row's codes ascending, without repeats or MISSING."""
    return rows.by_blocks(
        lambda _, block: block.keep(block.values >= 0).sorted().distinct(), rows.values.dtype
    )


def flag_rows(flags: Array) -> CSR:
    """The columns that are true in each row of a matrix."""
    rows, width = flags.shape
    row, item = np.divmod(np.flatnonzero(flags), max(width, 1))
    return CSR(row.searchsorted(np.arange(rows + 1)), item.astype(narrowest(width)))


def regrouped(data: Transactions, owners: Array, count: int) -> Transactions:
    """`count` baskets, each with the items of the baskets that it owns."""
    pairs = ((owners[rows].repeat(b.lengths), b.values) for rows, b in data.baskets.blocks())
    return replace(data, baskets=grouped(pairs, count, len(data.labels)), ids=None)


def grouped(pairs: Iterable[tuple[Array, Array]], baskets: int, items: int) -> CSR:
    """Baskets from blocks of (basket, item) codes in any order.

    Until the baskets' lengths are known, each block waits as runs, which are small.
    """
    lengths, waiting = np.zeros(baskets, np.int64), []
    for basket, item in pairs:
        kept = ((basket >= 0) & (item >= 0)).nonzero()[0]
        basket, item = basket.take(kept), item.take(kept).astype(narrowest(items), copy=False)
        if (basket[1:] < basket[:-1]).any():
            order = stable_order(basket)
            basket, item = basket.take(order), item.take(order)
        starts = run_starts(basket)
        owners, sizes = basket.take(starts), np.diff(starts, append=len(basket))
        lengths[owners] += sizes
        waiting.append((owners, sizes.astype(narrowest(int(sizes.max(initial=0)))), item))
    indptr = indptr_of(lengths)
    values = np.empty(indptr[-1], narrowest(items))
    while waiting:  # each basket is filled from its end
        owners, sizes, item = waiting.pop()
        lengths[owners] -= sizes
        values[ranges(indptr.take(owners) + lengths.take(owners), sizes)] = item
    return baskets_of(CSR(indptr, values))
