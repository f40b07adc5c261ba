"""PredictiveApriori's report, and the options and the mistake of Weka's that could give one."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product

from arffmine.comparison.explain.faults import repeated
from arffmine.comparison.explain.rerun import Attempt, Emulation, Guesser, Rerun
from arffmine.comparison.explain.thresholds import ROUND_SIZES, other_class, predicted_class
from arffmine.comparison.parse.parser import (
    IN_BRACKETS,
    Entries,
    HeaderLine,
    Parser,
    number_width,
    rules,
)
from arffmine.comparison.parse.printed import RULE_COUNTS, EntryKind, Model
from arffmine.model.dataset import Dataset
from arffmine.weka.miners.predictive import EVERY_RULE, PredictiveOptions, mine_predictive

ACCURACY = re.compile(rf":(?<=acc:){IN_BRACKETS}")


class PredictiveParser(Parser):
    miner, kind = "PredictiveApriori", EntryKind("rule", (*RULE_COUNTS, "accuracy"))
    openings = (r"PredictiveApriori\s+=====",)
    header = (
        HeaderLine("No large itemsets and rules found", "()!?", "outcome"),
        HeaderLine("Best rules found", " :?"),
    )
    sign = re.compile(r"acc: ?\(")

    def entries(self, text: str, line: int) -> Entries:
        return rules(text, line, ACCURACY, self.kind)

    def completed(self, model: Model, head: str, listed: str, line: int) -> Model:
        return model._replace(metric="accuracy", number_width=number_width(head, listed))

    def columns(self, model: Model) -> Mapping[str, str]:
        return {"accuracy": "accuracy"}


class PredictiveGuesser(Guesser[PredictiveOptions]):
    parser = PredictiveParser()

    def guesses(self, rerun: Rerun, base: PredictiveOptions) -> Iterator[PredictiveOptions]:
        target = predicted_class(rerun)
        modes = [replace(base, car=True, class_index=target), base] if target else [base]
        for size, mode in product(_sizes(rerun.model), modes):
            yield replace(mode, num_rules=size)

    def meaning(self, data: Dataset, found: PredictiveOptions, asked: PredictiveOptions) -> str:
        return other_class(data, found, asked)

    def emulations(
        self, rerun: Rerun, attempt: Attempt, asked: PredictiveOptions | None
    ) -> Iterator[Emulation]:
        return repeated(rerun, attempt, asked, mine_predictive)


def _sizes(model: Model) -> list[int]:
    """The values of -N to try. The list may be shorter, and is padded to the width of N + 5."""
    last, width = model.last_number, model.number_width
    sizes = [size for size in ROUND_SIZES if size >= last][:4]
    if not model.is_whole:
        return sizes[:1]
    sizes = [max(last, 1), *sizes, last + 5 - last % 5, last + 1, EVERY_RULE]
    padded = [size for size in sizes if size >= last and len(str(size + 5)) == width]
    return list(dict.fromkeys(padded or sizes[:-1]))
