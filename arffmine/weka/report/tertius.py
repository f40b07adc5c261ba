"""The report of Weka's Tertius."""

from collections.abc import Iterator

from arffmine.weka.miners.tertius import TertiusRun
from arffmine.weka.miners.tertius_results import Hypothesis
from arffmine.weka.report.lines import number_width


def tertius_text(run: TertiusRun) -> Iterator[str]:
    yield "\nTertius\n=======\n\n"
    width, n = number_width(len(run.hypotheses) or 1), run.total
    for number, rule in enumerate(run.hypotheses, 1):
        shares = (
            [(rule.a - rule.c, n - rule.h), (rule.c, rule.h)] if run.options.roc else [(rule.c, n)]
        )
        figures = " ".join(f"{part / whole:.6f}" if whole else "NaN" for part, whole in shares)
        body, head = " and ".join(_side(rule, False)), " or ".join(_side(rule, True))
        yield f"{number:>{width}}. /* {-rule.loss:.6f} {figures} */ "
        yield f"{body or 'TRUE'} ==> {head or 'FALSE'}\n"
    yield f"\nNumber of hypotheses considered: {run.considered}"
    yield f"\nNumber of hypotheses explored: {run.explored}"


def _side(rule: Hypothesis, in_head: bool) -> Iterator[str]:
    for literal in rule.literals:
        if literal.in_head == in_head:
            yield f"{'not ' * literal.is_negated}{literal.name} = {literal.label}"
