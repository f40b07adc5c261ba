"""The summary that `weka.core.Instances` prints."""

from collections.abc import Iterator

import numpy as np

from arffmine.data.profile import tally
from arffmine.model.dataset import Attribute, Column, Dataset

NAME_WIDTH = 25
HEADING = "     Name                      Type  Nom  Int Real     Missing      Unique  Dist\n"


def summary_chunks(data: Dataset) -> Iterator[str]:
    """Rows count once each, whatever their weights."""
    yield f"Relation Name:  {data.relation}\nNum Instances:  {len(data)}\n"
    yield f"Num Attributes: {len(data.attributes)}\n\n{HEADING}"
    width = len(str(len(data.attributes)))
    for number, pair in enumerate(zip(data.attributes, data.columns(), strict=True), 1):
        yield f"{number:{width}} {_line(*pair, len(data))}\n"
    yield "\n"


def _line(attribute: Attribute, column: Column, rows: int) -> str:
    def share(count: int) -> str:
        return f"{int(100 * count / max(rows, 1) + 0.5):3}%"

    values, counts, missing = tally(attribute, column, rows, signed_zeros=True)
    shares = [rows - missing, 0, 0]
    if attribute.is_number:
        whole = int(counts[(values == np.trunc(values)) & (abs(values + 0.5) < 2**31)].sum())
        shares = [0, whole, rows - missing - whole]
    unique = int(np.count_nonzero(counts == 1))
    return (
        f"{_name_cell(attribute.name)}  {attribute.kind[:3].title()} "
        f"{' '.join(map(share, shares))} {missing:5} /{share(missing)} "
        f"{unique:5} /{share(unique)} {np.count_nonzero(counts):5} "
    )


def _name_cell(name: str) -> str:
    """Java counts an emoji as two characters, and prints half of one as `?`."""
    units = (name + " " * NAME_WIDTH).encode("utf_16_le", "surrogatepass")[: 2 * NAME_WIDTH]
    return units.decode("utf_16_le", "surrogatepass")
