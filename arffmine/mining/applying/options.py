"""What can be asked of patterns once they are found."""

from typing import Any

from arffmine.options import Options, option


class SupportingOptions(Options):
    """Putting them to work"""

    test: Any = option(None, None, "Count every pattern again in this other data.", metavar="FILE")
    supporting: bool = option(
        None, False, "List the ids, or else the row numbers, that hold each pattern."
    )


class SegmentOptions(Options):
    """Putting them to work"""

    by: str | None = option(
        None,
        None,
        "Give each rule's figures for each value of this column, and test whether they differ.",
        metavar="COLUMN",
    )


class RankingOptions(Options):
    """Recommending"""

    top: int = option(None, 5, "How many items to offer each basket.", at_least=1)
    sort: tuple[str, ...] = option(
        None, (), "Rank the rules by these measures. Default: confidence_low.", metavar="MEASURES"
    )
