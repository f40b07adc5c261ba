"""The associators whose reports can be compared. A new one is a file here, and a row."""

from typing import Any

from arffmine.comparison.explain.rerun import Guesser
from arffmine.comparison.miners.apriori import AprioriGuesser
from arffmine.comparison.miners.fpgrowth import FPGrowthGuesser
from arffmine.comparison.miners.gsp import GspGuesser
from arffmine.comparison.miners.hotspot import HotSpotGuesser
from arffmine.comparison.miners.predictive import PredictiveGuesser
from arffmine.comparison.miners.tertius import TertiusGuesser

# A list without its header goes to the first whose sign it has, so the narrower signs come first.
ROWS: tuple[Guesser[Any], ...] = (
    FPGrowthGuesser(),
    HotSpotGuesser(),
    AprioriGuesser(),
    PredictiveGuesser(),
    TertiusGuesser(),
    GspGuesser(),
)
GUESSERS = {guesser.parser.miner: guesser for guesser in ROWS}
PARSERS = [guesser.parser for guesser in ROWS]
