"""What is timed, and against what."""

import sys
from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path
from typing import NamedTuple

from benchmarks import workloads
from benchmarks.measure import ARFFMINE, Call, Contender, Process, csv_rows, same_text
from benchmarks.workloads import MANY_RULES, RULES_TO_APPLY, Workload

ASSOCIATORS = "weka.associations."
ONLY_IN_OLD_WEKA = ("GeneralizedSequentialPatterns", "PredictiveApriori", "Tertius")
FILTERS = "weka.filters.unsupervised."
ARFF_KINDS = ("nominal", "flags", "numeric", "sparse-1M")
READ = "import sys, arffmine; arffmine.read(sys.argv[1])"
LOST_SETS = 1e-5  # pyfim leaves out an item that is in every row
LOST_RULES = 0.03  # and the peers lose rules at exactly the confidence
INVOICES = "--id invoice --item item"


class Case(NamedTuple):
    name: str
    ours: Contender
    peers: Mapping[str, Contender]  # the table shows the fastest
    public: str | None = None  # the public file that it needs
    slack: float | None = 0  # the share by which a peer is known to be off; None for another job
    heat: str | None = None  # neighbours with the same heat run together


class Weka(NamedTuple):
    current: str  # class paths
    old: str


def command(line: str, answer: object = None) -> Process:
    return Process((ARFFMINE, *line.split()), answer)


def java(classpath: str, line: str, answer: object = None) -> Process:
    return Process(("java", "-cp", classpath, *line.split()), answer)


def call(name: str, *words: object) -> Call:
    return Call(name, words)


def weka_jobs(weka: Weka) -> Iterator[Case]:
    def job(name: str, line: str, public: str | None = None) -> Case:
        is_old = line.split()[0].endswith(ONLY_IN_OLD_WEKA)
        peer = java(weka.old if is_old else weka.current, line, same_text)
        return Case(f"weka: {name}", command(line, same_text), {"Weka": peer}, public)

    def made(miner: str, data: str, flags: str = "", public: str | None = None) -> Case:
        name = f"{miner} {flags}".strip() + f", {data}"
        return job(name, f"{ASSOCIATORS}{miner} -t {data}.arff {flags}", public)

    def sample(miner: str, data: str, flags: str = "") -> Case:
        return made(miner, data, flags, f"{data}.arff")

    def alone(case: Case) -> Case:
        return case._replace(ours=command(" ".join(case.ours.words[1:])), peers={})

    numpy_alone = Process((sys.executable, "-c", "import numpy"))
    yield Case("weka: start-up", command("apriori tiny.arff"), {"import numpy": numpy_alone})
    yield sample("Apriori", "weather.nominal")
    yield sample("Apriori", "supermarket")
    yield sample("Apriori", "supermarket", "-N 1000 -C 0.8 -M 0.05")
    yield sample("FPGrowth", "supermarket")
    yield made("Apriori", "survey", "-N 1000 -T 1 -C 1.6")
    yield made("Apriori", "survey", "-A -N 100 -C 0.5")
    yield made("FPGrowth", "sparse-1M", "-M 0.005 -C 0.8")
    yield made("GeneralizedSequentialPatterns", "visits", "-S 0.3")
    yield made("GeneralizedSequentialPatterns", "SIGN", "-S 0.2", "SIGN.txt.gz")
    yield sample("PredictiveApriori", "weather.nominal", "-N 100")
    yield sample("PredictiveApriori", "vote", "-N 100")
    yield alone(sample("PredictiveApriori", "soybean", "-N 100"))  # Weka takes minutes
    for data in ("weather.nominal", "breast-cancer", "supermarket"):
        yield sample("Tertius", data)
    for data in ("weather.nominal", "credit-g"):
        yield alone(sample("HotSpot", data))  # it is an add-on, in neither class path
    yield job("CSVLoader, 50 MB", "weka.core.converters.CSVLoader numeric.csv")
    yield job("Discretize, 50 MB", f"{FILTERS}attribute.Discretize -i numeric.arff")
    yield job("Remove, 50 MB", f"{FILTERS}attribute.Remove -R 2 -i nominal.arff")
    for kind in ARFF_KINDS:
        ours = Process((sys.executable, "-c", READ, f"{kind}.arff"))
        peer = java(f"{weka.current}:.", f"ReadArff {kind}.arff")
        yield Case(f"weka: reading {kind}", ours, {"Weka": peer})


def _pyfim(work: Workload, target: str) -> dict[str, Call]:
    return {f"pyfim {name}": call("pyfim", *work, name, target) for name in ("fpgrowth", "eclat")}


def _mining(
    kind: str, work: Workload, form: str, ours: Call, peers: dict[str, Call], slack: float
) -> Case:
    heat = f"{kind}: {work.title}"
    return Case(f"{heat}, {form}", ours, peers, work.public, slack, heat)


def _condensed(work: Workload, only: str) -> Case:
    ours = call("arffmine_itemsets", *work, "to_pandas", only)
    return _mining(only, work, "to_pandas", ours, _pyfim(work, only[0]), LOST_SETS)


def itemsets() -> Iterator[Case]:
    """Each form meets the peer that gives the like: rusket Arrow's lists, and pyfim tuples."""
    for work in workloads.ITEMSETS:
        rusket, pyfim = {"rusket": call("rusket_itemsets", *work)}, _pyfim(work, "s")
        forms = {"20 rows": rusket, "to_arrow": rusket, "to_pandas": pyfim, "list": pyfim}
        for form, peers in forms.items():
            ours = call("arffmine_itemsets", *work, form)
            yield _mining("itemsets", work, form, ours, peers, LOST_SETS)
    for only, work in product(("closed", "maximal"), workloads.ITEMSETS):
        yield _condensed(work, only)
    for work, only in workloads.CONDENSED:
        yield _condensed(work, only)


def rules() -> Iterator[Case]:
    for work, form in product(workloads.RULES, ("20 rows", "to_pandas")):
        ours = call("arffmine_rules", *work, form, 1)
        yield _mining("rules, one item", work, form, ours, _pyfim(work, "r"), LOST_RULES)
    for work, form in product(workloads.RULES, ("20 rows", "to_arrow", "to_pandas")):
        ours, peer = call("arffmine_rules", *work, form, None), call("rusket_rules", *work)
        yield _mining("rules, all", work, form, ours, {"rusket": peer}, LOST_RULES)


def sequences() -> Iterator[Case]:
    for work, form in product(workloads.SEQUENCES, ("20 rows", "to_arrow", "to_pandas")):
        ours, peer = call("arffmine_sequences", *work, form), call("rusket_sequences", *work)
        yield _mining("sequences", work, form, ours, {"rusket": peer}, 0)


def narrower() -> Iterator[Case]:
    """A narrower job beside the whole one."""
    retail = Workload("retail.dat.gz", 9)
    every = {"all rules": call("arffmine_rules", *retail, "20 rows", 1)}
    for item, share in (("65", "5%"), ("39", "57%")):
        name = f"narrower: --rhs, an item in {share} of {retail.title}"
        ours = call("arffmine_rules", *retail, "20 rows", 1, item)
        yield Case(name, ours, every, retail.public, slack=None, heat="narrower")


def applying(rscript: Path | None) -> Iterator[Case]:
    """About 100,000 rules at work, beside mining as many from the same baskets.

    arules takes minutes at that size, so it meets fewer. The answer is the sum of the rules'
    counts, or the number of offers.
    """
    script = Path(__file__).with_name("arules.R")
    for job, many, count, fewer in (("evaluate", "1M", 60, "100k"), ("recommend", "100k", 8, "2k")):
        whole, part = ((job, *RULES_TO_APPLY, f"baskets-{rows}.dat") for rows in (many, fewer))
        mining = {"mining": call("arffmine_rules", f"baskets-{many}.dat", count, "20 rows", 1)}
        yield Case(f"{job}: {many} baskets", call("arffmine_applying", *whole), mining, slack=None)
        if rscript:
            peers = {
                "arules": Process(tuple(map(str, (rscript, script, *part))), times_itself=True)
            }
            yield Case(f"{job}: {fewer} baskets", call("arffmine_applying", *part), peers)


def formats() -> Iterator[Case]:
    for way, kind in product(("read", "write"), ARFF_KINDS):
        ours, peer = (call(f"{who}_{way}", f"{kind}.arff") for who in ("arffmine", "liac"))
        yield Case(f"{way}: {kind}", ours, {"liac-arff": peer})
    ours, peer = (call(f"{who}_invoices", "invoices-100k.csv") for who in ("arffmine", "pandas"))
    yield Case("convert: 1M invoice lines", ours, {"pandas, liac-arff": peer})
    ours, peer = (call(name, "wide.csv") for name in ("arffmine_check", "pandas_read"))
    yield Case("check: a CSV file of 100 x 20,000", ours, {"pandas.read_csv": peer})
    for format in ("text", "csv", "json", "pandas", "html"):
        ours, peer = (call(f"{w}_save", *MANY_RULES, format) for w in ("arffmine", "pandas"))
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
    """Ten times the rows: a ratio of about 0.1 is linear."""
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
        yield Case(f"scale: {name}", command(line.format(large)), peers)
    yield Case("scale: 100,000 items, 1M baskets", command("rules wide.arff --min-count 20"), {})
    line = f"rules {{}} --min-support 0.001 --format csv {INVOICES}"
    parts = " ".join(f"part-{part}.csv" for part in range(4)) + " --scheduler local"
    whole = {"one process": command(line.format("invoices-1M.csv"), csv_rows)}
    yield Case("scale: 1M baskets on a local cluster", command(line.format(parts), csv_rows), whole)
