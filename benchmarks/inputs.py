"""The benchmark's own data: seeded, and written once into the work folder."""

import gzip
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np

import arffmine
from arffmine.model.arrays import Array

Lines = Iterable[str]
BLOCK_ROWS = 100_000


def basket_blocks(rows: int, items: int) -> Iterator[Array]:
    """Ten draws a basket: popular items more often, and one of some hundred sets of three."""
    random = np.random.default_rng(items)
    odds = 1 / (np.arange(items) + items / 50)
    habits = random.integers(items, size=(120, 3))
    for start in range(0, rows, BLOCK_ROWS):
        block = random.choice(items, (min(BLOCK_ROWS, rows - start), 10), p=odds / odds.sum())
        block[:, :3] = habits[random.integers(len(habits), size=len(block))]
        yield block


def baskets(rows: int, items: int) -> Iterator[list[int]]:
    return (sorted(set(row)) for block in basket_blocks(rows, items) for row in block.tolist())


def survey(rows: int, columns: int) -> Array:
    """Answers of four kinds of people, each kind with a usual answer to each question."""
    random = np.random.default_rng(columns)
    usual = random.integers(4, size=(4, columns)) * (random.random((4, columns)) < 0.4)
    strays = random.random((rows, columns)) < np.linspace(0.05, 0.6, columns)
    kinds = random.integers(4, size=rows)
    return np.where(strays, random.integers(4, size=strays.shape), usual[kinds])


def header(types: Iterable[str]) -> Lines:
    return ["@relation made", *(f"@attribute a{i} {t}" for i, t in enumerate(types)), "@data"]


def joined(rows: Iterable[Iterable[object]], separator: str = ",") -> Lines:
    return (separator.join(map(str, row)) for row in rows)


def nominal_arff(rows: int, columns: int) -> Lines:
    labels = np.array(["low", "medium", "high", "unknown"], object)
    yield from header(["{low,medium,high,unknown}"] * columns)
    yield from joined(labels[survey(rows, columns)])


def numbers(rows: int) -> Lines:
    return joined(np.random.default_rng(1).normal(50, 20, (rows, 20)).round(3).tolist())


def flags_arff(rows: int, items: int) -> Lines:
    yield from header(["{t}"] * items)
    for block in basket_blocks(rows, items):
        cells = np.full((len(block), items), "?", object)
        np.put_along_axis(cells, block, "t", axis=1)
        yield from map(",".join, cells)


def sparse_arff(rows: int, items: int) -> Lines:
    yield from header(["{f,t}"] * items)
    cell = [f"{item} t" for item in range(items)].__getitem__
    yield from ("{" + ",".join(map(cell, row)) + "}" for row in baskets(rows, items))


def invoices(count: int) -> Lines:
    yield "invoice,item,quantity"
    ends = [f",product {item},{1 + item % 5}" for item in range(1000)]
    for number, row in enumerate(baskets(count, 1000), 500_000):
        yield "\n".join([f"{number}{ends[item]}" for item in row])


def visits(count: int) -> Lines:
    """A sequence a line: walks over 300 pages, each of which has a few usual next pages."""
    random = np.random.default_rng(5000)
    following = random.zipf(1.3, (300, 6)) % 300
    pages = [random.integers(300, size=count)]
    for _ in range(30):
        pages.append(following[pages[-1], random.integers(6, size=count)])
    lengths = random.integers(2, 31, size=count).tolist()
    return joined(
        (row[:n] for row, n in zip(np.transpose(pages).tolist(), lengths, strict=True)), " "
    )


def gsp_arff(source: str) -> Lines:
    """A file of one sequence a line, in the form that Weka's GSP takes."""
    rows = read_rows(source)
    ids, items = range(len(rows)), sorted({item for row in rows for item in row})
    yield from header("{" + line + "}" for line in joined([ids, items]))
    yield from (f"{id},{item}" for id, row in enumerate(rows) for item in row)


def basket_lines(source: str) -> Lines:
    from arffmine.model.items import every_item, to_transactions

    data = arffmine.read(source)
    return joined(to_transactions(data, every_item(data.attributes)).baskets.tolist(), " ")


def read_rows(name: str) -> list[list[int]]:
    with (gzip.open if name.endswith(".gz") else open)(name, "rt") as lines:
        return [list(map(int, line.split())) for line in lines]


def with_header(columns: int, lines: Lines) -> Lines:
    yield ",".join(f"a{index}" for index in range(columns))
    yield from lines


def saved_report(line: str) -> Lines:
    return str(arffmine.run(line)).splitlines()


def split_lines(source: str, parts: int, part: int) -> Lines:
    first, *rest = Path(source).read_text().splitlines()
    start, stop = list(pairwise(np.linspace(0, len(rest), parts + 1, dtype=int)))[part]
    return [first, *rest[start:stop]]


RECIPES: dict[str, Callable[[], Lines]] = {
    "tiny.arff": partial(nominal_arff, 14, 5),
    "survey.arff": partial(nominal_arff, 5000, 24),
    "survey.dat": lambda: joined((survey(20_000, 30) + 4 * np.arange(30)).tolist(), " "),
    "shop.dat": lambda: joined(baskets(100_000, 2000), " "),
    "visits.txt": partial(visits, 5000),
    "visits.arff": lambda: gsp_arff(made("visits.txt")),
    "SIGN.arff": partial(gsp_arff, "SIGN.txt.gz"),
    "supermarket.dat": partial(basket_lines, "supermarket.arff"),
    "nominal.arff": partial(nominal_arff, 500_000, 20),
    "numeric.arff": lambda: [*header(["numeric"] * 20), *numbers(370_000)],
    "numeric.csv": lambda: with_header(20, numbers(370_000)),
    "wide.csv": lambda: with_header(20_000, joined(np.array([*"abcd"])[survey(100, 20_000)])),
    "flags.arff": partial(flags_arff, 125_000, 200),
    "report.txt": lambda: saved_report(f"apriori {made('survey.arff')} -N 1000 -C 0.8"),
    "wide.arff": partial(sparse_arff, 1_000_000, 100_000),
}
for name, rows in {"2k": 2000, "100k": 10**5, "1M": 10**6, "10M": 10**7}.items():
    RECIPES[f"sparse-{name}.arff"] = partial(sparse_arff, rows, 1000)
    RECIPES[f"baskets-{name}.dat"] = partial(joined, baskets(rows, 1000), " ")
    RECIPES[f"invoices-{name}.csv"] = partial(invoices, rows)
    RECIPES[f"table-{name}.arff"] = partial(nominal_arff, rows, 10)
    RECIPES[f"visits-{name}.txt"] = partial(visits, rows)
for part in range(4):
    RECIPES[f"part-{part}.csv"] = lambda part=part: split_lines(made("invoices-1M.csv"), 4, part)


def made(name: str) -> str:
    if not Path(name).exists():
        with Path("draft").with_suffix(f".{name}").open("w") as file:
            file.writelines(line + "\n" for line in RECIPES[name]())
        Path(file.name).rename(name)
    return name


if __name__ == "__main__":
    for word in RECIPES.keys() & sys.argv:
        made(word)
