"""What Weka prints around an associator's report, on its command line and in its Explorer."""

from collections.abc import Sequence
from typing import NamedTuple

from arffmine.java import java_double
from arffmine.options import Options, option

MOST_ATTRIBUTES_LISTED = 99
HEADING_WIDTH = 14


class ReportOptions(Options):
    """Report"""

    explorer: bool = option(None, False, "Add the 'Run information' header of Weka's Explorer.")


class Frame(NamedTuple):
    before: str
    after: str
    shows_log: bool = True  # the Explorer does not show what an associator prints as it goes


def evaluation(seconds: float) -> str:
    """What follows the report on the command line."""
    return f"\n=== Evaluation ===\n\nElapsed time: {java_double(round(seconds, 3))}s\n\n"


def run_information(scheme: str, relation: str, rows: int, attributes: Sequence[str]) -> str:
    """What the Explorer shows before the report. After the report it adds one line end."""
    listed = len(attributes) <= MOST_ATTRIBUTES_LISTED
    lines = [
        ("Scheme:", scheme),
        ("Relation:", relation),
        ("Instances:", rows),
        ("Attributes:", len(attributes)),
        *(("", name) for name in (attributes if listed else ["[list of attributes omitted]"])),
    ]
    facts = "".join(f"{heading:<{HEADING_WIDTH}}{value}\n" for heading, value in lines)
    return f"=== Run information ===\n\n{facts}=== Associator model (full training set) ===\n\n"
