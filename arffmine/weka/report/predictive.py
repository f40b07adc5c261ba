"""The report of Weka's PredictiveApriori."""

from collections.abc import Iterator

from arffmine.io.text.numerals import number_strings
from arffmine.weka.miners.predictive import PredictiveRun
from arffmine.weka.report.lines import FIELD, rule_lines


def predictive_text(run: PredictiveRun) -> Iterator[str | bytes]:
    if not len(run.rules):
        yield "\nNo large itemsets and rules found!\n"
        return
    yield "\nPredictiveApriori\n===================\n\n\nBest rules found:\n\n"
    yield from rule_lines(
        run.rules,
        run.options.num_rules + 5,
        " ",
        lambda rows: [number_strings(run.accuracy[rows], 5)],
        ". # # ==> # #    acc:(#)".split(FIELD),
    )
