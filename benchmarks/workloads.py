"""Data and thresholds to mine. Where a number of patterns is given, it is the right answer."""

from typing import NamedTuple


class Workload(NamedTuple):
    file: str
    count: int
    expected: int | None = None
    all_rules: int | None = None

    @property
    def words(self) -> tuple[str, int]:
        return self.file, self.count

    @property
    def title(self) -> str:
        return f"{self.file.split('.')[0]} {self.count}"

    @property
    def public(self) -> str | None:
        """The public file that it needs. The others are made."""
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
    Workload("Groceries.dat.gz", 50),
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
MANY_RULES = Workload("survey.dat", 2000)  # just over a million rules
