"""The model's data as plain lists, to compare with what a test expects."""

import math
from itertools import pairwise


def baskets_in(data):
    return [sorted(data.labels[item] for item in row) for row in data.baskets.tolist()]


def sequences_in(events):
    elements = baskets_in(events.elements)
    bounds = pairwise(events.indptr.tolist())
    return {id: elements[start:stop] for id, (start, stop) in zip(events.ids, bounds, strict=True)}


def table_in(data):
    def values(index, attribute):
        column = data.column(index).tolist()
        if attribute.is_number:
            return [None if math.isnan(value) else value for value in column]
        return [None if code < 0 else attribute.labels[code] for code in column]

    columns = [values(*pair) for pair in enumerate(data.attributes)]
    return [list(row) for row in zip(*columns, strict=True)]
