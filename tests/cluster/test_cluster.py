"""A real two-worker cluster on loopback gives what one machine gives."""

import random
from itertools import pairwise

import psutil
import pytest

import arffmine

distributed = pytest.importorskip("distributed")

ITEMS = [f"item{number}" for number in range(12)]
CUTS = [0, 1, 1, 3, 150, 160, 200]  # a row alone, an empty part, and one with most rows


@pytest.fixture(scope="module")
def cluster():
    from arffmine.cluster.connection import local_cluster

    with local_cluster(workers=2) as started:
        yield started


@pytest.fixture(scope="module")
def address(cluster):
    return cluster.scheduler_address


@pytest.fixture(scope="module")
def baskets():
    """The last rows have items that the others lack."""
    rng = random.Random(5)
    return [
        sorted({*rng.sample(ITEMS[: 7 if row < 160 else 12], rng.randint(1, 5)), ITEMS[row % 2]})
        for row in range(200)
    ]


def split(folder, suffix, header, lines, cuts=CUTS):
    """One file with all the lines, and files with some each."""

    def written(name, rows):
        path = folder / f"{name}{suffix}"
        path.write_text("".join(f"{line}\n" for line in [*header, *rows]))
        return path

    bounds = pairwise([*cuts[:-1], len(lines)])
    return written("whole", lines), [
        written(f"p{i}", lines[a:b]) for i, (a, b) in enumerate(bounds)
    ]


def assert_same(mine, whole, parts, address, **options):
    expected = mine(whole, **options)
    assert len(expected) > 0
    assert list(mine(parts, scheduler=address, **options)) == list(expected)


@pytest.mark.parametrize(
    ("mine", "options"),
    [
        ("itemsets", {"min_count": 3}),
        ("itemsets", {"min_count": 3, "closed": True, "max_length": 3}),
        ("itemsets", {"min_count": 5, "maximal": True}),
        ("rules", {"min_support": 0.02, "min_confidence": 0.6, "rhs": "item3"}),
        ("rules", {"top": 5, "drop": "item0"}),
        ("apriori", {"min_metric": 0.6, "delta": 0.2}),
        ("fpgrowth", {"min_metric": 0.6, "delta": 0.2}),
    ],
)
def test_tiny_and_skewed_files(tmp_path, address, baskets, mine, options):
    whole, parts = split(tmp_path, ".csv", [], [",".join(basket) for basket in baskets])
    assert_same(getattr(arffmine, mine), whole, parts, address, **options)


def test_an_id_may_span_files(tmp_path, address, baskets):
    lines = [f"{id},{item}" for id, basket in enumerate(baskets) for item in basket] * 2
    random.Random(1).shuffle(lines)
    whole, parts = split(tmp_path, ".csv", ["order,product"], lines, [0, 1, 1, 300, 900, 0])
    assert_same(arffmine.rules, whole, parts, address, min_count=4, ids="shared")
    with pytest.raises(arffmine.AmbiguityError, match="ids='separate'"):
        arffmine.rules(parts, scheduler=address)


@pytest.mark.parametrize("flags", [[], ["-A", "-I"], ["-R", "--explorer"]])
def test_arff_files_give_the_same_report(tmp_path, address, fixtures, cli, flags):
    header, rows = (fixtures / "weather.arff").read_text().split("@data\n")
    whole, parts = split(tmp_path, ".arff", [header + "@data"], rows.split(), [0, 1, 1, 9, 0])
    flags = [*flags, "-D", "0.2"]
    one, many = (
        cli("apriori", whole, *flags),
        cli("apriori", *parts, *flags, "--scheduler", address),
    )
    assert "==>" in one.out
    assert many.out.split("Elapsed")[0] == one.out.split("Elapsed")[0]


def test_tables_with_labels_in_other_orders(tmp_path, address):
    rng = random.Random(2)
    lines = [f"{rng.choice('pqr')},{rng.choice('uvw')},{rng.random():.3f}" for _ in range(200)]
    whole, parts = split(tmp_path, ".csv", ["colour,shape,size"], lines)
    assert_same(arffmine.itemsets, whole, parts, address, min_count=2, layout="table", drop="size")
    with pytest.raises(arffmine.DataError, match="'size' is numeric"):
        arffmine.itemsets(parts, min_count=2, layout="table", scheduler=address)


def test_collections_and_parquet(tmp_path, address, baskets):
    import dask.bag
    import dask.dataframe
    import pandas as pd

    bag = dask.bag.from_sequence(baskets, npartitions=5)
    assert_same(arffmine.itemsets, baskets, bag, address, min_count=9)
    pairs = [(id, item) for id, basket in enumerate(baskets) for item in basket]
    frame = pd.DataFrame(pairs, columns=["order", "product"]).sample(frac=1, random_state=0)
    spread = dask.dataframe.from_pandas(frame.reset_index(drop=True), npartitions=3)
    assert_same(arffmine.itemsets, baskets, spread, address, min_count=9)
    files = [tmp_path / "a.parquet", tmp_path / "b.parquet"]
    frame[:5].to_parquet(files[0], index=False)
    frame[5:].to_parquet(files[1], index=False)
    assert_same(arffmine.itemsets, baskets, files, address, min_count=9, ids="shared")


def test_a_worker_may_be_killed(tmp_path, address, baskets, monkeypatch):
    from arffmine.cluster.spread import SpreadCounter

    count, killed = SpreadCounter.count, []

    def kill_then_count(counter, itemsets):
        if not killed:
            client = distributed.get_client()
            held = client.run(lambda dask_worker: (len(dask_worker.data), psutil.Process().pid))
            killed.append(max(held.values()))
            psutil.Process(killed[0][1]).kill()
        return count(counter, itemsets)

    monkeypatch.setattr(SpreadCounter, "count", kill_then_count)
    whole, parts = split(tmp_path, ".csv", [], [",".join(basket) for basket in baskets])
    assert_same(arffmine.itemsets, whole, parts, address, min_count=3)
    assert killed[0][0] > 0


def test_a_bad_file_is_named(tmp_path, address, fixtures, cli):
    bad = tmp_path / "bad.arff"
    bad.write_text("@relation r\n@attribute a {x}\n@data\ny\n")
    for name, message in [(bad, "bad.arff, line 4"), (tmp_path / "gone.csv", "gone.csv")]:
        status, _, err = cli("rules", fixtures / "weather.arff", name, "--scheduler", address)
        assert status == 2
        assert message in err


def test_a_local_cluster_listens_on_loopback_only(cluster):
    family = [psutil.Process(), *psutil.Process().children()]
    alive = [process for process in family if process.status() != psutil.STATUS_ZOMBIE]
    sockets = [socket for process in alive for socket in process.net_connections()]
    assert {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"} == {"127.0.0.1"}
