"""Data and thresholds to mine. The engines were tuned at other thresholds than these."""

from typing import NamedTuple


class Workload(NamedTuple):
    file: str
    count: int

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
    Workload("survey.dat", 2300),
    Workload("shop.dat", 9),
    Workload("chess.dat.gz", 1660),
    Workload("mushroom.dat.gz", 570),
    Workload("connect.dat.gz", 54500),
    Workload("Adult.dat.gz", 67),
    Workload("retail.dat.gz", 12),
    Workload("T10I4D100K.dat.gz", 15),
    Workload("Groceries.dat.gz", 4),
)
# Far more sets are frequent here than could be listed.
CONDENSED = (
    (Workload("connect.dat.gz", 14000), "maximal"),
    (Workload("chess.dat.gz", 1040), "maximal"),
    (Workload("connect.dat.gz", 36000), "closed"),
    (Workload("mushroom.dat.gz", 10), "closed"),
)
RULES = (
    Workload("survey.dat", 3800),
    Workload("chess.dat.gz", 2510),
    Workload("supermarket.dat", 250),
    Workload("retail.dat.gz", 16),
    Workload("T10I4D100K.dat.gz", 85),
)
SEQUENCES = (
    Workload("visits.txt", 180),
    Workload("SIGN.txt.gz", 120),
    Workload("FIFA.txt.gz", 2500),
    Workload("LEVIATHAN.txt.gz", 80),
    Workload("BMS1_spmf.txt.gz", 40),
)
MANY_RULES = Workload("survey.dat", 2000)  # just over a million rules
RULES_TO_APPLY = Workload("baskets-100k.dat", 8)  # about 100,000 with one-item consequents
