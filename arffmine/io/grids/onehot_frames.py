"""pandas frames that are plainly one-hot, which need no look at their layout."""

from typing import Any

import numpy as np

from arffmine.io.grids.objects import from_flags, from_sparse, text_of
from arffmine.model.transactions import Transactions


def from_flag_frame(frame: Any) -> Transactions | None:
    """A frame of nothing but booleans, or 0 and 1, as one-hot encoders make it."""
    names = [text_of(name).strip() for name in frame.columns]
    dtypes = set(frame.dtypes)
    has_ids = any(frame.index.names) and not frame.index.is_unique
    if not len(frame) or not names or len(set(names)) < len(names) or has_ids:
        return None
    if all(isinstance(dtype, np.dtype) and dtype.kind in "biuf" for dtype in dtypes):
        found = from_flags(frame.to_numpy(np.result_type(*dtypes)))
    elif len(dtypes) == 1 and getattr(frame.dtypes.iloc[0], "fill_value", 1) == 0:
        matrix = frame.sparse.to_coo()
        found = from_sparse(matrix) if np.isin(matrix.data, (0, 1)).all() else None
    else:
        return None
    return None if found is None else Transactions(found.baskets, names)


def is_crosstab(frame: Any) -> bool:
    return None not in (*frame.index.names, *frame.columns.names)


def less_margins(crosstab: Any) -> Any:
    """Without the last row and column, if `margins=True` made them."""
    if min(crosstab.shape) < 2:
        return crosstab
    row, column = (labels.get_level_values(0)[-1] for labels in crosstab.axes)
    inner, last = crosstab.iloc[:-1, :-1], crosstab.iloc[:-1, -1]
    is_margin = row == column and (row == "All" or last.eq(inner.sum(axis=1)).all())
    return inner if is_margin else crosstab
