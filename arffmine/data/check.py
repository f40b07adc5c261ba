"""`arffmine.check`."""

from typing import Any

from arffmine.data.inspection import Checked, check_source
from arffmine.data.report import check_json, check_text
from arffmine.io.options import ReadOptions
from arffmine.keywords import takes
from arffmine.options import Settings
from arffmine.results.result import Chunks, Result


class Check(Result):
    """`faults` have a `line` and a `problem`. For an ARFF file, `weka` and `liac_arff` are each
    "reads", "misreads" or "refuses"."""

    formats = ("text", "json")

    def __init__(self, checked: Checked) -> None:
        self._checked = checked
        self.summary, self.faults = checked.profile, checked.flaws
        self.weka = checked.weka.effect if checked.weka else None
        self.liac_arff = checked.liac.effect if checked.liac else None

    @property
    def exit_status(self) -> int:
        return int(bool(self.faults))

    def __repr__(self) -> str:
        return str(self)

    def render(self, format: str) -> Chunks:
        return [(check_json if format == "json" else check_text)(self._checked)]


@takes(ReadOptions)
def check(data: Any, **options: Any) -> Check:
    """Summarise a file, list every fault in it, and say whether Weka and liac-arff read it."""
    return Check(check_source(data, Settings(options, ReadOptions)[ReadOptions]))
