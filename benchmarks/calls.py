"""Each library's call, from its natural input to a result that a user can hold.

A function here loads that input and returns the work to time. What the work returns, or the length
of that, is its answer.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, load_npz, save_npz

import arffmine
from arffmine.model.csr import CSR
from benchmarks.inputs import read_rows

Work = Callable[[], Any]
CONFIDENCE = 0.8
FORMS: dict[str, Callable[[Any], Any]] = {
    "20 rows": lambda result: str(result[:20]) and len(result),
    "to_arrow": lambda result: result.to_arrow(),
    "to_pandas": lambda result: result.to_pandas(),
    "list": list,
}


def _matrix(name: str) -> csr_matrix:
    if not (parsed := Path(f"{name}.npz")).exists():
        indptr, items = CSR.from_lists(read_rows(name)).sorted().distinct()
        save_npz(parsed, csr_matrix((np.ones(len(items), bool), items, indptr)), compressed=False)
    return load_npz(parsed)


def _lists(name: str) -> list[list[int]]:
    matrix = _matrix(name)
    return CSR(matrix.indptr, matrix.indices).tolist()


def _warmed(mine: Callable[[Any], Any], data: Any, form: str) -> Work:
    """A run on two rows first keeps imports out of the memory figure."""
    FORMS[form](mine(data[:2]))
    return lambda: FORMS[form](mine(data))


def arffmine_itemsets(name: str, count: int, form: str, *switches: str) -> Work:
    options = {"min_count": count, **dict.fromkeys(switches, True)}
    return _warmed(lambda data: arffmine.itemsets(data, **options), _matrix(name), form)


def arffmine_rules(name: str, count: int, form: str, longest: int | None, rhs: str = "") -> Work:
    options = {"min_count": count, "min_confidence": CONFIDENCE, "max_consequent": longest}
    return _warmed(lambda data: arffmine.rules(data, rhs=rhs or (), **options), _matrix(name), form)


def arffmine_sequences(name: str, count: int, form: str) -> Work:
    return _warmed(lambda data: arffmine.sequences(data, min_count=count), read_rows(name), form)


def arffmine_applying(job: str, training: str, count: int, name: str) -> Work:
    options = {"min_count": count, "min_confidence": CONFIDENCE, "max_consequent": 1}
    rules, baskets = arffmine.rules(_matrix(training), **options), _matrix(name)
    if job == "evaluate":
        return lambda: int(rules.evaluate(baskets).to_arrow()["test_count"].to_numpy().sum())
    return lambda: rules.recommend(baskets=baskets).to_arrow()


def pyfim(name: str, count: int, algorithm: str, target: str) -> Work:
    import fim

    rows, mine = _lists(name), getattr(fim, algorithm)
    options = {"conf": 100 * CONFIDENCE, "zmin": 2, "mode": "o"} if target == "r" else {}
    return lambda: mine(rows, target=target, supp=-count, **options)


def rusket_itemsets(name: str, count: int) -> Work:
    import rusket

    matrix = _matrix(name)
    return lambda: rusket.mine(matrix, min_support=(count - 0.5) / matrix.shape[0])


def rusket_rules(name: str, count: int) -> Work:
    import rusket

    mine, rows = rusket_itemsets(name, count), _matrix(name).shape[0]
    return lambda: rusket.association_rules(
        mine(), rows, min_threshold=CONFIDENCE, return_metrics=["support", "confidence", "lift"]
    )


def rusket_sequences(name: str, count: int) -> Work:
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


def arffmine_check(name: str) -> Work:
    return lambda: str(arffmine.check(name)) and None


def pandas_read(name: str) -> Work:
    import pandas as pd

    return lambda: pd.read_csv(name)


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
