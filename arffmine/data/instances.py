"""The summary that `weka.core.Instances` prints."""

from collections.abc import Iterator

import numpy as np

from arffmine.data.profile import Tally, tally
from arffmine.errors import note
from arffmine.model.dataset import Attribute, Dataset

NAME_WIDTH, COUNT_WIDTH = 25, 5
HEADING = "     Name                      Type  Nom  Int Real     Missing      Unique  Dist\n"


def summary_chunks(data: Dataset) -> Iterator[str]:
    """Rows count once each, whatever their weights."""
    yield f"Relation Name:  {data.relation}\nNum Instances:  {len(data)}\n"
    yield f"Num Attributes: {len(data.attributes)}\n\n{HEADING}"
    width = len(str(len(data.attributes)))
    is_cut = False
    for number, (attribute, column) in enumerate(zip(data.attributes, data.columns(), strict=True)):
        if attribute.is_number and data.sparse_rows is not None:  # a sparse row has no -0
            in_sparse = data.sparse_rows[slice(None) if column.rows is None else column.rows]
            column = column._replace(values=np.where(in_sparse, column.values + 0.0, column.values))
        found = tally(attribute, column, len(data), signed_zeros=True)
        is_cut |= max(found.missing, np.count_nonzero(found.counts)) >= 10**COUNT_WIDTH
        yield f"{number + 1:{width}} {_line(attribute, found, len(data))}\n"
    if is_cut:
        note(
            f"Weka cuts counts to their first {COUNT_WIDTH} digits. arffmine check has them whole."
        )
    yield "\n"


def _line(attribute: Attribute, found: Tally, rows: int) -> str:
    def share(count: int) -> str:
        return f"{int(100 * count / max(rows, 1) + 0.5):3}%"

    def cut(count: int) -> str:
        return f"{count:{COUNT_WIDTH}}"[:COUNT_WIDTH]

    values, counts, missing = found
    shares = [rows - missing, 0, 0]
    if attribute.is_number:
        whole = int(counts[(values == np.trunc(values)) & (abs(values + 0.5) < 2**31)].sum())
        shares = [0, whole, rows - missing - whole]
    unique, distinct = int(np.count_nonzero(counts == 1)), int(np.count_nonzero(counts))
    return (
        f"{_name_cell(attribute.name)}  {attribute.kind[:3].title()} "
        f"{' '.join(map(share, shares))} "
        f"{cut(missing)} /{share(missing)} {cut(unique)} /{share(unique)} {cut(distinct)} "
    )


def _name_cell(name: str) -> str:
    """Java counts an emoji as two characters, and prints half of one as `?`."""
    units = (name + " " * NAME_WIDTH).encode("utf_16_le", "surrogatepass")[: 2 * NAME_WIDTH]
    return units.decode("utf_16_le", "surrogatepass")
