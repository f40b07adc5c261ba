"""What is timed, against what, and how many times faster it is meant to be."""

import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import Call, Process, csv_rows, same_text

ARFFMINE = str(Path(sys.executable).with_name("arffmine"))
APRIORI, FPGROWTH = "weka.associations.Apriori", "weka.associations.FPGrowth"
GSP = "weka.associations.GeneralizedSequentialPatterns"
FILTERS = "weka.filters.unsupervised."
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


class Workload(NamedTuple):
    file: str
    count: int
    expected: int | None = None
    all_rules: int | None = None

    @property
    def title(self) -> str:
        return f"{self.file.split('.')[0]} {self.count}"

    @property
    def public(self) -> str | None:
        if self.file == "supermarket.dat":
            return "supermarket.arff"
        return self.file if self.file.endswith(".gz") else None


ITEMSETS = (
    Workload("survey.dat", 2400),
    Workload("shop.dat", 8),
    Workload("chess.dat.gz", 1598, 1_272_932),
    Workload("mushroom.dat.gz", 407, 3_755_511),
    Workload("connect.dat.gz", 54046, 533_975),
    Workload("Adult.dat.gz", 49, 880_992),
    Workload("supermarket.dat", 93, 3_510_346),
    Workload("retail.dat.gz", 9, 240_852),
    Workload("T10I4D100K.dat.gz", 10, 411_365),
    Workload("Groceries.dat.gz", 5),
    Workload("connect.dat.gz", 48000),
    Workload("retail.dat.gz", 88),
    Workload("T10I4D100K.dat.gz", 500),
)
RULES = (
    Workload("survey.dat", 4000),
    Workload("chess.dat.gz", 2397, 126_177, 2_215_019),
    Workload("supermarket.dat", 232, 246_489, 255_093),
    Workload("retail.dat.gz", 18, 15_569, 16_654),
    Workload("T10I4D100K.dat.gz", 100, 65_959, 277_447),
)
SEQUENCES = (
    Workload("visits.txt", 200),
    Workload("SIGN.txt.gz", 146, 9_718),
    Workload("FIFA.txt.gz", 2045, 40_642),
    Workload("LEVIATHAN.txt.gz", 59, 167_189),
    Workload("BMS1_spmf.txt.gz", 39, 69_369),
)
MANY_RULES = ("survey.dat", 2000)


def command(line: str, answer: object = None) -> Process:
    return Process([ARFFMINE, *line.split()], answer)


def java(classpath: str, line: str, answer: object = None) -> Process:
    return Process(["java", "-cp", classpath, *line.split()], answer)


def call(name: str, *words: object) -> Call:
    return Call(name, words)


def weka_jobs(weka: Weka) -> Iterator[Case]:
    def job(name: str, line: str, target: float | None, public: str | None = None) -> Case:
        peer = java(weka.old if GSP in line else weka.current, line, same_text)
        return Case(f"weka: {name}", command(line, same_text), {"Weka": peer}, target, public)

    numpy_alone = Process([sys.executable, "-c", "import numpy"])
    yield Case("weka: start-up", command(f"{APRIORI} -t tiny.arff"), {"import numpy": numpy_alone})
    yield job("Apriori, 14 rows", f"{APRIORI} -t tiny.arff", 1.4)
    yield job("Apriori, survey", f"{APRIORI} -t survey.arff -N 1000 -T 1 -C 1.6", None)
    yield job("Apriori -A, survey", f"{APRIORI} -t survey.arff -A -N 100 -C 0.5", None)
    yield job("FPGrowth, 1M baskets", f"{FPGROWTH} -t sparse-1M.arff -M 0.005 -C 0.8", 20)
    yield job("GSP, visits", f"{GSP} -t visits.arff -S 0.3", None)
    for name, line, target, public in (
        ("Apriori, weather", f"{APRIORI} -t weather.nominal.arff", 1.4, "weather.nominal.arff"),
        ("Apriori, supermarket", f"{APRIORI} -t supermarket.arff", 10, "supermarket.arff"),
        (
            "Apriori -N 1000 -C 0.8 -M 0.05, supermarket",
            f"{APRIORI} -t supermarket.arff -N 1000 -C 0.8 -M 0.05",
            25,
            "supermarket.arff",
        ),
        ("FPGrowth, supermarket", f"{FPGROWTH} -t supermarket.arff", None, "supermarket.arff"),
        ("GSP, SIGN", f"{GSP} -t SIGN.arff -S 0.2", 30, "SIGN.txt.gz"),
    ):
        yield job(name, line, target, public)
    yield job("CSVLoader, 50 MB", "weka.core.converters.CSVLoader numeric.csv", 3)
    yield job("Discretize, 50 MB", f"{FILTERS}attribute.Discretize -i numeric.arff", 3)
    yield job("Remove, 50 MB", f"{FILTERS}attribute.Remove -R 2 -i nominal.arff", None)
    for kind in ("nominal", "flags", "numeric", "sparse-1M"):
        ours = Process([sys.executable, "-c", READ, f"{kind}.arff"])
        peer = java(f"{weka.current}:.", f"ReadArff {kind}.arff")
        yield Case(f"weka: reading {kind}", ours, {"Weka": peer}, 4)


READ = "import sys, arffmine; arffmine.read(sys.argv[1])"


def mining() -> Iterator[Case]:
    def pyfim(work: Workload, target: str) -> dict[str, Call]:
        names = ("fpgrowth", "eclat")
        return {f"pyfim {name}": call("pyfim", *work[:2], name, target) for name in names}

    for work in ITEMSETS:
        ours = call("arffmine_itemsets", *work[:2])
        peers = pyfim(work, "s") | {"rusket": call("rusket_itemsets", *work[:2])}
        yield Case(f"itemsets: {work.title}", ours, peers, 2, work.public, work.expected, 1e-5)
    for work in RULES:
        ours, peers = call("arffmine_rules", *work[:2], 1), pyfim(work, "r")
        yield Case(
            f"rules, one item: {work.title}", ours, peers, 3, work.public, work.expected, 0.01
        )
        ours, peers = (
            call("arffmine_rules", *work[:2], None),
            {"rusket": call("rusket_rules", *work[:2])},
        )
        yield Case(f"rules, all: {work.title}", ours, peers, 5, work.public, work.all_rules, 0.03)
    for work in SEQUENCES:
        ours = call("arffmine_sequences", *work[:2])
        peers = {"rusket": call("rusket_sequences", *work[:2])}
        yield Case(f"sequences: {work.title}", ours, peers, 2, work.public, work.expected)


def pruning() -> Iterator[Case]:
    chess, retail = ("chess.dat.gz", 1598), ("retail.dat.gz", 9)
    everything = {"all rules": call("arffmine_rules", *retail, 1)}
    for item, about in (("65", "an item in 5% of"), ("39", "an item in 57% of")):
        ours = call("arffmine_rules", *retail, 1, item)
        yield Case(
            f"pruning: --rhs, {about} retail 9", ours, everything, None, retail[0], slack=None
        )
    for switch in ("closed", "maximal"):
        ours, peer = call("arffmine_itemsets", *chess, switch), call("arffmine_itemsets", *chess)
        yield Case(
            f"pruning: --{switch}, chess 1598", ours, {"all sets": peer}, None, chess[0], slack=None
        )


def formats() -> Iterator[Case]:
    for kind in ("nominal", "flags", "numeric", "sparse-1M"):
        for way in ("read", "write"):
            ours, peer = (
                call(f"arffmine_{way}", f"{kind}.arff"),
                call(f"liac_{way}", f"{kind}.arff"),
            )
            yield Case(f"{way}: {kind}", ours, {"liac-arff": peer}, 10)
    ours, peer = (call(f"{who}_invoices", "invoices-100k.csv") for who in ("arffmine", "pandas"))
    yield Case("convert: 1M invoice lines", ours, {"pandas, liac-arff": peer}, 2)
    for format in ("text", "csv", "json", "pandas", "html"):
        peers = (
            {"pandas": call("pandas_save", *MANY_RULES, format)}
            if format in ("csv", "json")
            else {}
        )
        yield Case(f"1M rules: {format}", call("arffmine_save", *MANY_RULES, format), peers)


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
        "rules survey.dat --min-count 3600 --format csv",
        "rules survey.arff --top 1000 -o saved.html",
        "correlate survey.arff a1 a2",
        "correlate shop.dat --all-pairs --min-count 20",
        "sequences visits.txt --min-count 200",
        "classify tiny.arff",
        "classify survey.arff --folds 10",
        "compare report.txt survey.arff",
    ):
        yield Case(
            f"command: {line}", command(line), {"the API": call("arffmine_line", *line.split())}
        )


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
