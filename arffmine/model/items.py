"""Items: their names, the names that users type for them, and baskets from a table's rows."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from arffmine.errors import DataError, OptionError
from arffmine.model.arrays import Array, indptr_of, mask_of, narrowest
from arffmine.model.csr import CSR
from arffmine.model.dataset import MISSING, Attribute, Dataset, SparseCells
from arffmine.model.transactions import Transactions
from arffmine.options import positions_of
from arffmine.wording import some_of

PRESENT_WORDS = frozenset({"1", "1.0", "t", "true", "y", "yes"})
ABSENT_WORDS = frozenset({"0", "0.0", "f", "false", "n", "no"})
OPPOSITES = {"t": "f", "1": "0", "true": "false", "y": "n", "yes": "no"}
BLOCK_CELLS = 1 << 18
MAX_TOTAL_WEIGHT = 2**48  # sums of weights pass through float64


class Item(NamedTuple):
    attribute: int
    label: int
    name: str


def item_name(attribute: str, label: str) -> str:
    return f"{attribute}={label}"


def present_label(attribute: Attribute) -> int | None:
    """Which label means "present", if the attribute is `{t}` or a yes/no pair in any order."""
    if attribute.kind != "nominal" or len(attribute.labels) > 2:
        return None
    words = [label.lower() for label in attribute.labels]
    others = [index for index, word in enumerate(words) if word not in ABSENT_WORDS]
    return others[0] if len(others) == 1 and words[others[0]] in PRESENT_WORDS else None


def absent_word(present: str) -> str:
    return OPPOSITES.get(present.lower(), "absent" if present.lower() == "f" else "f")


def every_item(attributes: Sequence[Attribute]) -> list[Item]:
    """Each label of each attribute, in declared order."""
    return [
        Item(index, code, item_name(attribute.name, label))
        for index, attribute in enumerate(attributes)
        for code, label in enumerate(attribute.labels)
    ]


def items_named(
    words: Sequence[str], labels: Sequence[str], *, together: bool = False
) -> list[int]:
    """Weka's `milk=t` stands for `milk`. An attribute's name stands for all its items, unless
    the items are wanted `together` in one basket."""
    meanings = _meanings(words, labels)
    names = list(meanings)
    asked = [names[position] for position in positions_of(words, names, "item")]
    for name in asked:
        if together and len(meanings[name]) > 1:
            choices = some_of([labels[item] for item in meanings[name]])
            raise OptionError(f"{name!r} is an attribute. Name one of its items: {choices}.")
    return sorted({item for name in asked for item in meanings[name]})


def known_items(words: Sequence[str], labels: Sequence[str]) -> set[int]:
    """As `items_named`, but a name that no item has is passed over."""
    meanings = _meanings(words, labels)
    return {item for name in names_in(words) for item in meanings.get(name, ())}


def _meanings(words: Sequence[str], labels: Sequence[str]) -> dict[str, list[int]]:
    meanings: dict[str, list[int]] = {}
    for item, label in enumerate(labels):
        if "=" in label:
            meanings.setdefault(label.partition("=")[0], []).append(item)
    meanings |= {label: [item] for item, label in enumerate(labels)}
    for name in names_in(words):
        bare, _, label = name.rpartition("=")
        if label.lower() in PRESENT_WORDS and bare in labels:
            meanings.setdefault(name, meanings[bare])
    return meanings


def names_in(words: Iterable[str]) -> list[str]:
    """A word may be one name with commas in it, or several."""
    return [name.strip() for word in words for name in (word, *word.split(","))]


def to_transactions(data: Dataset, items: Sequence[Item]) -> Transactions:
    """A basket for each row. `items` are in declared order, and an item's id is its position."""
    # Each attribute has a slot for "missing" and then one for each label.
    slots = indptr_of(np.array([len(a.labels) + 1 for a in data.attributes], np.int64)) + 1
    item_in = np.full(slots[-1], MISSING, narrowest(len(items)))
    attribute_of = np.array([item.attribute for item in items], np.intp)
    label_of = np.array([item.label for item in items], np.intp)
    item_in[slots[attribute_of] + label_of] = np.arange(len(items))
    used = mask_of(attribute_of, len(data.attributes))
    baskets = _baskets(data, used, slots[:-1], item_in)
    return Transactions(baskets, [item.name for item in items], whole_weights(data), data.source)


def _baskets(data: Dataset, used: Array, slots: Array, item_in: Array) -> CSR:
    def items_of(attributes: Array, values: Array) -> Array:
        if values.dtype.kind == "f":  # sparse cells that lie beside numbers
            values = np.where(used[attributes], values, MISSING).astype(np.intp)
        return item_in.take(slots.take(attributes) + values, mode="clip")

    cells, columns = data.cells, used.nonzero()[0]
    if isinstance(cells, SparseCells) and (items_of(columns, cells.fill[columns]) < 0).all():
        starts, listed_values = cells.attributes.indptr, cells.values

        def listed_items(rows: slice, listed: CSR) -> CSR:
            items = items_of(listed.values, listed_values[starts[rows.start] : starts[rows.stop]])
            return CSR(listed.indptr, items).keep(items >= 0)

        return cells.attributes.by_blocks(listed_items, item_in.dtype)
    parts = []
    step = max(BLOCK_CELLS // max(len(data.attributes), 1), 64)
    for start in range(0, len(data), step):
        rows = slice(start, min(start + step, len(data)))
        if isinstance(cells, SparseCells):
            values = cells.take(rows).matrix()[:, columns]
        else:
            values = np.array([cells[index][rows] for index in columns], np.int32)
            values = values.reshape(len(columns), rows.stop - start).T
        items = items_of(columns, values).ravel()
        parts.append(CSR(np.arange(len(values) + 1) * len(columns), items).keep(items >= 0))
    return CSR.concatenate(parts)


def whole_weights(data: Dataset) -> Array | None:
    """How many rows each row counts as, or None if each counts once."""
    if data.weights is None or (data.weights == 1).all():
        return None
    unfit = (data.weights != np.floor(data.weights)) | (data.weights < 0)
    if unfit.any():
        row = int(unfit.argmax())
        raise DataError(
            f"Row {row + 1} has the weight {data.weights[row]:g}, but mining counts whole rows. "
            "Use whole numbers of 0 or more, or remove the weights.",
            source=data.source,
        )
    if data.weights.sum() > MAX_TOTAL_WEIGHT:
        raise DataError("The row weights add up to over 2^48. Scale them down.", source=data.source)
    return data.weights.astype(np.int64)


def label_counts(data: Dataset) -> list[Array]:
    """For each attribute, how many rows have each label. A row counts as its weight."""
    total, counts = len(data) if data.weights is None else data.weights.sum(), []
    for attribute, (values, rows, fill) in zip(data.attributes, data.columns(), strict=True):
        if not attribute.labels:
            counts.append(np.zeros(0, np.int64))
            continue
        own = data.weights if data.weights is None or rows is None else data.weights[rows]
        by_code = np.bincount(values.astype(np.intp) - MISSING, own, len(attribute.labels) + 2)
        by_code[int(fill) - MISSING] += total - by_code.sum()
        counts.append(by_code[1:-1])
    return counts


def to_dataset(transactions: Transactions, relation: str, label: str = "t") -> Dataset:
    """An attribute `{t}` for each item, missing where the item is absent. It stays sparse."""
    attributes = tuple(Attribute(name, "nominal", (label,)) for name in transactions.labels)
    present = np.zeros(len(transactions.baskets.values), np.int8)
    cells = SparseCells(transactions.baskets, present, np.full(len(attributes), MISSING, np.int8))
    weights = None if transactions.weights is None else transactions.weights.astype(float)
    return Dataset(relation, attributes, cells, weights, source=transactions.source)
