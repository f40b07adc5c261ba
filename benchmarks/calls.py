"""Each library's call, from its natural input to its finished result.

A function here loads that input and returns the work to time. The length of what the work
returns is its answer.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

import arffmine
from benchmarks.inputs import read_rows

Work = Callable[[], Any]
CONFIDENCE = 0.8


def _matrix(name: str) -> csr_matrix:
    rows = [sorted(set(row)) for row in read_rows(name)]
    items = np.concatenate(rows).astype(np.int32)
    return csr_matrix((np.ones(len(items), bool), items, np.cumsum([0, *map(len, rows)])))


def _warmed(work: Callable[[Any], Any], data: Any) -> Work:
    """A run on two rows first keeps imports out of the memory figure."""
    work(data[:2])
    return lambda: work(data)


def arffmine_itemsets(name: str, count: int, *switches: str) -> Work:
    options = dict.fromkeys(switches, True)
    return _warmed(lambda data: arffmine.itemsets(data, min_count=count, **options), _matrix(name))


def arffmine_rules(name: str, count: int, max_consequent: int | None, rhs: str = "") -> Work:
    options = {"min_count": count, "min_confidence": CONFIDENCE, "max_consequent": max_consequent}
    return _warmed(lambda data: arffmine.rules(data, rhs=rhs or (), **options), _matrix(name))


def arffmine_sequences(name: str, count: int) -> Work:
    rows = read_rows(name)
    return _warmed(lambda data: arffmine.sequences(data, min_count=count), rows)


def pyfim(name: str, count: int, algorithm: str, target: str) -> Work:
    import fim

    rows, mine = read_rows(name), getattr(fim, algorithm)
    options = {"conf": 100 * CONFIDENCE, "zmin": 2, "mode": "o"} if target == "r" else {}
    return lambda: mine(rows, target=target, supp=-count, **options)


def rusket_itemsets(name: str, count: int) -> Work:
    import pandas  # noqa: F401  rusket imports it when first called
    import rusket

    matrix = _matrix(name)
    return lambda: rusket.mine(matrix, min_support=(count - 0.5) / matrix.shape[0])


def rusket_rules(name: str, count: int) -> Work:
    import rusket

    mine, rows = rusket_itemsets(name, count), len(read_rows(name))
    return lambda: rusket.association_rules(
        mine(), rows, min_threshold=CONFIDENCE, return_metrics=["support", "confidence", "lift"]
    )


def rusket_sequences(name: str, count: int) -> Work:
    import pandas  # noqa: F401  rusket imports it when first called
    import rusket

    rows = read_rows(name)
    return lambda: rusket.prefixspan(rows, min_support=count)


def arffmine_read(name: str) -> Work:
    return lambda: arffmine.read(name)


def arffmine_write(name: str) -> Work:
    data = arffmine.read(name)
    return lambda: arffmine.write(data, "written.arff", sparse="sparse" in name)


def _liac_load(name: str) -> dict[str, Any]:
    import arff

    with Path(name).open() as file:
        return arff.load(file, return_type=arff.LOD if "sparse" in name else arff.DENSE)


def _liac_dump(content: dict[str, Any]) -> None:
    import arff

    with Path("written.arff").open("w") as file:
        arff.dump(content, file)


def liac_read(name: str) -> Work:
    return lambda: _liac_load(name)["data"]


def liac_write(name: str) -> Work:
    content = _liac_load(name)
    return lambda: _liac_dump(content)


def arffmine_invoices(name: str) -> Work:
    return lambda: arffmine.convert(name, "written.arff", id="invoice", item="item", sparse=True)


def pandas_invoices(name: str) -> Work:
    import pandas as pd

    def work() -> None:
        frame = pd.read_csv(name, usecols=["invoice", "item"])
        (rows, _), (items, labels) = frame["invoice"].factorize(), frame["item"].factorize(True)
        baskets: list[dict[int, str]] = [{} for _ in range(rows.max() + 1)]
        for row, item in zip(rows.tolist(), items.tolist(), strict=True):
            baskets[row][item] = "t"
        attributes = [(label, ["f", "t"]) for label in labels]
        _liac_dump({"relation": "sales", "attributes": attributes, "data": baskets})

    return work


def _many_rules(name: str, count: int) -> Any:
    return arffmine.rules(_matrix(name), min_count=count, min_confidence=CONFIDENCE)


def arffmine_save(name: str, count: int, format: str) -> Work:
    rules = _many_rules(name, count)
    return rules.to_pandas if format == "pandas" else lambda: rules.save("saved", format)


def pandas_save(name: str, count: int, format: str) -> Work:
    frame = _many_rules(name, count).to_pandas()
    if format == "json":
        return lambda: frame.to_json("saved", orient="records", double_precision=15)
    return lambda: frame.to_csv("saved", index=False)


def arffmine_line(*words: str) -> Work:
    """Any command through the API, down to its output."""

    def work() -> None:
        if (result := arffmine.run(words)) is not None and "-o" not in words:
            result.save("saved", "csv" if "csv" in words else "text")

    return work
