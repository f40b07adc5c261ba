"""What is timed, against what, and how many times faster it is meant to be."""

import sys
from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import Call, Process, csv_rows, same_text
from benchmarks.workloads import ITEMSETS, MANY_RULES, RULES, SEQUENCES, Workload

ARFFMINE = str(Path(sys.executable).with_name("arffmine"))
APRIORI, FPGROWTH = "weka.associations.Apriori", "weka.associations.FPGrowth"
GSP = "weka.associations.GeneralizedSequentialPatterns"
FILTERS = "weka.filters.unsupervised."
ARFF_KINDS = ("nominal", "flags", "numeric", "sparse-1M")
READ = "import sys, arffmine; arffmine.read(sys.argv[1])"
INVOICES = "--id invoice --item item"


class Case(NamedTuple):
    name: str
    ours: Process | Call
    peers: Mapping[str, Process | Call]  # the fastest is the one to beat
    target: float | None = None
    public: str | None = None  # the public file that it needs
    expected: int | None = None
    slack: float | None = 0  # the share by which a peer is known to be off; None for another job


class Weka(NamedTuple):
    current: str  # class paths
    old: str


def command(line: str, answer: object = None) -> Process:
    return Process([ARFFMINE, *line.split()], answer)


def java(classpath: str, line: str, answer: object = None) -> Process:
    return Process(["java", "-cp", classpath, *line.split()], answer)


def call(name: str, *words: object) -> Call:
    return Call(name, words)


def weka_jobs(weka: Weka) -> Iterator[Case]:
    def job(name: str, line: str, target: float | None = None, public: str | None = None) -> Case:
        peer = java(weka.old if GSP in line else weka.current, line, same_text)
        return Case(f"weka: {name}", command(line, same_text), {"Weka": peer}, target, public)

    def sample(miner: str, data: str, flags: str = "", target: float | None = None) -> Case:
        name = f"{miner.rpartition('.')[2]} {flags}".strip() + f", {data}"
        return job(name, f"{miner} -t {data}.arff {flags}", target, f"{data}.arff")

    numpy_alone = Process([sys.executable, "-c", "import numpy"])
    yield Case("weka: start-up", command(f"{APRIORI} -t tiny.arff"), {"import numpy": numpy_alone})
    yield sample(APRIORI, "weather.nominal", target=1.4)
    yield sample(APRIORI, "supermarket", target=10)
    yield sample(APRIORI, "supermarket", "-N 1000 -C 0.8 -M 0.05", 25)
    yield sample(FPGROWTH, "supermarket")
    yield job("Apriori, survey", f"{APRIORI} -t survey.arff -N 1000 -T 1 -C 1.6")
    yield job("Apriori -A, survey", f"{APRIORI} -t survey.arff -A -N 100 -C 0.5")
    yield job("FPGrowth, 1M baskets", f"{FPGROWTH} -t sparse-1M.arff -M 0.005 -C 0.8", 20)
    yield job("GSP, visits", f"{GSP} -t visits.arff -S 0.3")
    yield job("GSP, SIGN", f"{GSP} -t SIGN.arff -S 0.2", 30, "SIGN.txt.gz")
    yield job("CSVLoader, 50 MB", "weka.core.converters.CSVLoader numeric.csv", 3)
    yield job("Discretize, 50 MB", f"{FILTERS}attribute.Discretize -i numeric.arff", 3)
    yield job("Remove, 50 MB", f"{FILTERS}attribute.Remove -R 2 -i nominal.arff")
    for kind in ARFF_KINDS:
        ours = Process([sys.executable, "-c", READ, f"{kind}.arff"])
        peer = java(f"{weka.current}:.", f"ReadArff {kind}.arff")
        yield Case(f"weka: reading {kind}", ours, {"Weka": peer}, 4)


def mining() -> Iterator[Case]:
    def pyfim(work: Workload, target: str) -> dict[str, Call]:
        names = ("fpgrowth", "eclat")
        return {f"pyfim {name}": call("pyfim", *work.words, name, target) for name in names}

    def rusket(work: Workload, kind: str) -> dict[str, Call]:
        return {"rusket": call(f"rusket_{kind}", *work.words)}

    for work in ITEMSETS:
        ours = call("arffmine_itemsets", *work.words)
        peers = pyfim(work, "s") | rusket(work, "itemsets")
        yield Case(f"itemsets: {work.title}", ours, peers, 2, work.public, work.expected, 1e-5)
    for work in RULES:
        name, ours = f"rules, one item: {work.title}", call("arffmine_rules", *work.words, 1)
        yield Case(name, ours, pyfim(work, "r"), 3, work.public, work.expected, 0.01)
    for work in RULES:
        name, ours = f"rules, all: {work.title}", call("arffmine_rules", *work.words, None)
        yield Case(name, ours, rusket(work, "rules"), 5, work.public, work.all_rules, 0.03)
    for work in SEQUENCES:
        name, ours = f"sequences: {work.title}", call("arffmine_sequences", *work.words)
        yield Case(name, ours, rusket(work, "sequences"), 2, work.public, work.expected)


def pruning() -> Iterator[Case]:
    """A narrower job beside the whole one."""
    chess, retail = Workload("chess.dat.gz", 1598), Workload("retail.dat.gz", 9)
    all_rules = {"all rules": call("arffmine_rules", *retail.words, 1)}
    for item, share in (("65", "5%"), ("39", "57%")):
        name = f"pruning: --rhs, an item in {share} of {retail.title}"
        ours = call("arffmine_rules", *retail.words, 1, item)
        yield Case(name, ours, all_rules, public=retail.public, slack=None)
    all_sets = {"all sets": call("arffmine_itemsets", *chess.words)}
    for switch in ("closed", "maximal"):
        name = f"pruning: --{switch}, {chess.title}"
        ours = call("arffmine_itemsets", *chess.words, switch)
        yield Case(name, ours, all_sets, public=chess.public, slack=None)


def formats() -> Iterator[Case]:
    for way, kind in product(("read", "write"), ARFF_KINDS):
        ours, peer = (call(f"{who}_{way}", f"{kind}.arff") for who in ("arffmine", "liac"))
        yield Case(f"{way}: {kind}", ours, {"liac-arff": peer}, 10)
    ours, peer = (call(f"{who}_invoices", "invoices-100k.csv") for who in ("arffmine", "pandas"))
    yield Case("convert: 1M invoice lines", ours, {"pandas, liac-arff": peer}, 2)
    for format in ("text", "csv", "json", "pandas", "html"):
        ours, peer = (call(f"{w}_save", *MANY_RULES.words, format) for w in ("arffmine", "pandas"))
        peers = {"pandas": peer} if format in ("csv", "json") else {}
        yield Case(f"1M rules: {format}", ours, peers)


def commands() -> Iterator[Case]:
    """Each command as a process, beside the same line through the API. No peer does these."""
    for line in (
        "convert invoices-100k.csv written.arff --sparse " + INVOICES,
        "convert numeric.csv written.arff",
        "check tiny.arff",
        "check nominal.arff",
        "itemsets tiny.arff --min-count 2",
        "itemsets shop.dat --min-count 8 --format csv",
        "rules tiny.arff",
        "rules shop.dat",
        "rules survey.dat --min-count 2000 --min-confidence 0.8 --format csv",
        "rules survey.arff --top 1000 -o saved.html",
        "correlate survey.arff a1 a2",
        "correlate shop.dat --all-pairs --min-count 20",
        "sequences visits.txt --min-count 200",
        "sequences visits.txt --min-count 100 --max-gap 3",
        "classify tiny.arff",
        "classify survey.arff --folds 10",
        "compare report.txt survey.arff",
    ):
        api = call("arffmine_line", *line.split())
        yield Case(f"command: {line}", command(line), {"the API": api})


def scale() -> Iterator[Case]:
    """Ten times the rows: a ratio of 1/12, 0.083, or more is linear."""
    for line, large, small in (
        ("fpgrowth sparse-{}.arff -M 0.005 -C 0.8", "10M", "1M"),
        ("apriori sparse-{}.arff -Z -M 0.005 -C 0.8", "10M", "1M"),
        ("itemsets sparse-{}.arff --min-support 0.001", "10M", "1M"),
        ("convert sparse-{}.arff written.csv --to baskets", "10M", "1M"),
        ("check sparse-{}.arff", "10M", "1M"),
        ("convert invoices-{}.csv written.arff --sparse " + INVOICES, "10M", "1M"),
        ("rules invoices-{}.csv --min-support 0.001 " + INVOICES, "10M", "1M"),
        ("correlate sparse-{}.arff --all-pairs --min-support 0.001", "10M", "1M"),
        ("sequences visits-{}.txt --min-support 0.1", "1M", "100k"),
        ("classify table-{}.arff", "1M", "100k"),
    ):
        peers = {f"{small} rows": command(line.format(small))}
        name = line.format(large).removesuffix(" " + INVOICES)
        yield Case(f"scale: {name}", command(line.format(large)), peers, 1 / 12)
    yield Case("scale: 100,000 items, 1M baskets", command("rules wide.arff --min-count 20"), {})
    line = f"rules {{}} --min-support 0.001 --format csv {INVOICES}"
    parts = " ".join(f"part-{part}.csv" for part in range(4)) + " --scheduler local"
    whole = {"one process": command(line.format("invoices-1M.csv"), csv_rows)}
    yield Case("scale: 1M baskets on a local cluster", command(line.format(parts), csv_rows), whole)
