"""Bringing together the rows of each basket id, when they may be in several partitions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from dask.delayed import Delayed, delayed

from arffmine.io.grids.grouping import regrouped
from arffmine.model.arrays import Array
from arffmine.model.csr import CSR
from arffmine.model.transactions import Transactions

MAX_BUCKETS = 64  # there is a task for each pair of a partition and a bucket


class Keyed(NamedTuple):
    baskets: Transactions
    ids: Array  # texts, beside the baskets


def by_id(parts: Sequence[Delayed]) -> list[Delayed]:
    """From partitions of `Keyed` to partitions of `Transactions` that share no id."""
    buckets = min(len(parts), MAX_BUCKETS)
    pieces = [delayed(_split, nout=buckets)(part, buckets) for part in parts]
    return [delayed(_merge)(list(bucket)) for bucket in zip(*pieces, strict=True)]


def _split(part: Keyed, buckets: int) -> list[Keyed]:
    bucket_of = pd.util.hash_array(part.ids, categorize=False) % buckets
    chosen = ((bucket_of == bucket).nonzero()[0] for bucket in range(buckets))
    return [Keyed(part.baskets.take(rows), part.ids[rows]) for rows in chosen]


def _merge(pieces: Sequence[Keyed]) -> Transactions:
    owner, ids = pd.factorize(np.concatenate([piece.ids for piece in pieces]))
    rows = CSR.concatenate([piece.baskets.baskets for piece in pieces])
    return regrouped(replace(pieces[0].baskets, baskets=rows), owner, len(ids))
