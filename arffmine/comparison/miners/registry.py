"""The associators whose reports can be compared. A new one is a file here, and a row."""

from typing import Any

from arffmine.comparison.explain.rerun import Guesser
from arffmine.comparison.miners.apriori import AprioriGuesser
from arffmine.comparison.miners.fpgrowth import FPGrowthGuesser
from arffmine.comparison.miners.gsp import GspGuesser

ROWS: tuple[Guesser[Any], ...] = (
    AprioriGuesser(),
    FPGrowthGuesser(),
    GspGuesser(),
)
GUESSERS = {guesser.parser.miner: guesser for guesser in ROWS}
PARSERS = [guesser.parser for guesser in ROWS]
