"""What the reader notices in a file."""

from typing import Literal, NamedTuple

from arffmine.errors import DataError

WekaEffect = Literal["refuses", "misreads", "reads"]


class Flaw(NamedTuple):
    line: int | None
    problem: str  # the cause, and the cure
    weka: WekaEffect  # what Weka does with it
    fatal: bool = False  # arffmine refuses the file


class Flaws:
    """Reading stops at the first fault. `check` overrides `add`, to go on and list them all."""

    thorough = False  # find every flaw, and what Weka does with each

    def __init__(self, source: str) -> None:
        self.source = source
        self.first_repair: Flaw | None = None
        self.first_doubt: Flaw | None = None

    @property
    def seeks_doubts(self) -> bool:
        """They are slow to find, and one is enough for a note."""
        return self.thorough or self.first_doubt is None

    def fault(self, line: int, problem: str, weka: WekaEffect = "refuses") -> None:
        """Something that cannot be read."""
        self.add(Flaw(line, problem, weka, fatal=True))

    def repair(self, line: int | None, problem: str, weka: WekaEffect = "refuses") -> None:
        """Something that is read as it was meant, though not by Weka."""
        self.first_repair = self.first_repair or Flaw(line, problem, weka)
        self.add(Flaw(line, problem, weka))

    def doubt(self, line: int, problem: str) -> None:
        """Something that is read as Weka reads it, though hardly as it was meant."""
        self.first_doubt = self.first_doubt or Flaw(line, problem, "misreads")
        self.add(Flaw(line, problem, "misreads"))

    def add(self, flaw: Flaw) -> None:
        if flaw.fatal:
            raise DataError(flaw.problem, source=self.source, line=flaw.line)
