"""Asking for the working."""

from arffmine.options import Options, option


class StepOptions(Options):
    """Showing the steps"""

    steps: bool = option(None, False, "Show each step: the candidates, their counts, what is kept.")
    step_limit: int = option(
        None,
        200,
        "A step with more lines than this shows only its totals.",
        at_least=1,
        at_most=100_000,
    )

    @property
    def wanted(self) -> bool:
        return self.steps


class TreeOptions(StepOptions):
    """Showing the steps"""

    fp_tree: bool = option(None, False, "Show the FP-tree, and how FP-growth mines it.")

    @property
    def wanted(self) -> bool:
        return self.steps or self.fp_tree
