"""A classifier's rule list, its evaluation in Weka's layout, and its predictions as CSV."""

import math
from collections.abc import Iterator, Mapping
from decimal import ROUND_HALF_UP, Decimal
from string import ascii_lowercase

from arffmine.classifier.evaluation import Evaluation
from arffmine.classifier.model import Classifier
from arffmine.classifier.validation import Scored
from arffmine.java import rounded
from arffmine.results.csv_rows import NOT_FINITE, quoted
from arffmine.results.listing import BLOCK_ROWS
from arffmine.results.notation import escape_controls
from arffmine.results.rows import exact_cells, joined

HEADINGS = {
    "cba": "CBA rules. The first that matches a row decides.",
    "vote": "Voting rules. All that match a row vote, each with its reliability.",
}
COLUMN_WIDTHS = (9, 9, 11, 9, 11, 9, 10, 10)


def model_text(model: Classifier, facts: Mapping[str, object]) -> Iterator[str]:
    yield f"=== Classifier model (full training set) ===\n\n{HEADINGS[model.decision]}\n"
    yield "In brackets: the training rows that match, and those of another class among them.\n\n"
    rules = model.premises.rows
    numbers = [*(f"{number}." for number in range(1, rules + 1)), ""]
    counts = zip(model.covered, model.covered - model.correct, strict=True)
    for number, text, (covered, wrong) in zip(numbers, model.rule_texts(), counts, strict=True):
        yield f"{number:>{len(str(rules)) + 1}} {escape_controls(text)} ({covered}/{wrong})\n"
    yield f"\nNumber of rules: {rules}"
    if "candidates" in facts:
        yield f", from {facts['candidates']} candidates of length {facts['max_length']} or less"
    yield "\n"


def accuracy_text(evaluation: Evaluation) -> str:
    return (
        f"Accuracy {evaluation.measured_on}: {evaluation.accuracy:.1%}. "
        f"Baseline, always the commonest class: {evaluation.baseline:.1%}."
    )


def evaluation_text(evaluation: Evaluation) -> Iterator[str]:
    yield f"=== {evaluation.title} ===\n\n"
    yield from _summary(evaluation.summary)
    yield "\n\n=== Detailed Accuracy By Class ===\n\n"
    yield from _by_class(evaluation)
    yield "\n\n=== Confusion Matrix ===\n\n"
    yield from _confusion(evaluation)


def _summary(summary: Mapping[str, float]) -> Iterator[str]:
    for caption, value in summary.items():
        line = f"{caption:<{43 if caption.startswith('Ignored') else 35}}{_aligned(value)}"
        if "Classified" in caption:
            line += f"     {_aligned(100 * value / summary['Total Number of Instances'])} %"
        yield line + (" %\n" if "relative" in caption.lower() else "\n")


def _aligned(value: float) -> str:
    """Decimal points go under each other."""
    whole, point, fraction = rounded(value, 4).partition(".")
    return f"{whole:>7}{point + fraction:<5}"


def _by_class(evaluation: Evaluation) -> Iterator[str]:
    def line(start: str, cells: list[str], end: str) -> str:
        padded = (cell.ljust(width) for cell, width in zip(cells, COLUMN_WIDTHS, strict=True))
        return f"{start:<17}{''.join(padded)}{escape_controls(end)}\n"

    columns = evaluation.by_class
    yield line("", list(columns), "Class")
    for index, label in enumerate(evaluation.classes):
        yield line("", [_rate(column[index]) for column in columns.values()], label)
    yield line("Weighted Avg.", list(map(_rate, evaluation.averages.values())), "")


def _rate(value: float) -> str:
    """Java rounds the shortest digits half up, where `format` rounds the binary value to even."""
    if math.isnan(value):
        return "?"
    return str(Decimal(repr(float(value))).quantize(Decimal("0.001"), ROUND_HALF_UP))


def _confusion(evaluation: Evaluation) -> Iterator[str]:
    ids = list(map(_letters, range(len(evaluation.classes))))
    width = 1 + max(len(str(evaluation.confusion.max())), len(_letters(len(ids))))
    yield "".join(name.rjust(width) for name in ids) + "   <-- classified as\n"
    for counts, name, label in zip(evaluation.confusion, ids, evaluation.classes, strict=True):
        cells = "".join(str(count).rjust(width) for count in counts)
        yield f"{cells} |{name:>{width}} = {escape_controls(label)}\n"


def _letters(index: int) -> str:
    """a to z, then aa, ab..."""
    before, last = divmod(index, 26)
    return (_letters(before - 1) if before else "") + ascii_lowercase[last]


def prediction_chunks(scored: Scored) -> Iterator[str]:
    columns = scored.columns()
    yield ",".join(columns) + "\n"
    before = ["", *[","] * (len(columns) - 1)]
    for start in range(0, len(scored.actual), BLOCK_ROWS):
        block = (column[start : start + BLOCK_ROWS] for column in columns.values())
        yield joined([exact_cells(column, quoted, NOT_FINITE) for column in block], before, "\n")
