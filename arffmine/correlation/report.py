"""A contingency table's test and measures, with the working that a lecture shows."""

import math
from collections.abc import Callable, Iterator

from arffmine.correlation.contingency import Contingency
from arffmine.model.arrays import Array
from arffmine.model.measures import MEASURES
from arffmine.results.columns import aligned
from arffmine.results.notation import escape_controls
from arffmine.results.table import half_up

JSON_VERSION = 1
SMALL_EXPECTED = 5  # below this, the chi-square distribution is a poor guide
TERMS_SHOWN = 12
UNBALANCED = 0.5
IN_THE_TEST = ("chi_square", "chi_square_p")


def correlation_text(table: Contingency, alpha: float) -> str:
    sections = [
        ["Observed counts", *_observed(table)],
        ["Expected counts, if independent", *_cells(table, table.expected, _decimal)],
        ["Lift: observed / expected", *_cells(table, table.lifts, lambda x: _figure(x, 1))],
        ["Chi-square test", *_test(table, alpha)],
        [_measures_title(table), *_measures(table)],
        ["Reading the measures", *_interpretation(table)],
    ]
    return "\n\n".join("\n  ".join(lines) for lines in sections if lines[1:]) + "\n"


def _observed(table: Contingency) -> list[str]:
    rows = [[*row, sum(row)] for row in table.observed.tolist()]
    rows.append([*table.observed.sum(axis=0).tolist(), table.total])
    named = zip([*table.rows.labels, "total"], rows, strict=True)
    return aligned([["", *table.columns.labels, "total"], *([n, *map(str, r)] for n, r in named)])


def _cells(table: Contingency, cells: Array, spell: Callable[[float], str]) -> list[str]:
    named = zip(table.rows.labels, cells.tolist(), strict=True)
    return aligned([["", *table.columns.labels], *([n, *map(spell, row)] for n, row in named)])


def _test(table: Contingency, alpha: float) -> Iterator[str]:
    height, width = table.shape
    if not table.degrees_of_freedom:
        constant = table.rows if height < 2 else table.columns
        yield f"There is nothing to test: {escape_controls(constant.name)} does not vary."
        return
    used = table.expected > 0
    yield "chi-square = the sum of (observed - expected)^2 / expected"
    if used.sum() <= TERMS_SHOWN:
        yield "           = " + " + ".join(map(_decimal, table.terms[used]))
    chi_square, critical = table.chi_square, table.critical_value(alpha)
    yield f"           = {_decimal(chi_square)}"
    yield f"degrees of freedom = ({height} - 1) * ({width} - 1) = {table.degrees_of_freedom}"
    yield f"critical value at {alpha:g} = {_decimal(critical)}"
    yield f"p-value = {_chance(table.p_value)}"
    negation = "" if chi_square > critical else "not "
    comparison = f"{_decimal(chi_square)} is {negation}above {_decimal(critical)}"
    yield f"{comparison}, so independence is {negation}rejected."
    if (table.expected[used] < SMALL_EXPECTED).any():
        better = "" if table.counts is None else " fisher_p is exact, for a positive relation."
        yield f"An expected count is below {SMALL_EXPECTED}, so the test is only rough.{better}"


def _measures_title(table: Contingency) -> str:
    if table.counts is None:
        return "Strength, from 0 to 1"
    a, b, ab, n = map(int, table.counts)
    rule = escape_controls(f"{table.rows.labels[0]} => {table.columns.labels[0]}")
    return f"Measures of {rule}, with a = {a}, b = {b}, ab = {ab}, n = {n}"


def _measures(table: Contingency) -> list[str]:
    if table.counts is None:
        return [f"cramers_v  {_figure(table.cramers_v, 0)}"]
    rows = []
    for name, value in table.measures.items():
        if name not in IN_THE_TEST:
            mark, reading = MEASURES[name].neutral, table.readings.get(name, "")
            level = mark if reading == "independent" and mark is not None else value
            figure = _chance(value) if MEASURES[name].is_p_value else _figure(level, mark or 0)
            rows.append([name, figure, reading.replace("undefined", ""), MEASURES[name].definition])
    return aligned(rows, right={1})


def _interpretation(table: Contingency) -> Iterator[str]:
    readings, against = table.readings, table.against_lift
    if readings.get("lift", "undefined") == "undefined":
        return
    if against:
        yield "Lift and the null-invariant measures disagree."
        others = "; ".join(
            f"{', '.join(name for name in against if readings[name] == reading)}: {reading}"
            for reading in dict.fromkeys(map(readings.__getitem__, against))
        )
        yield f"lift: {readings['lift']}; {others}."
        yield (
            f"Lift and chi-square depend on the {table.observed[1, 1]} rows that hold neither; "
            "the others do not."
        )
    else:
        yield f"Lift and the null-invariant measures agree: {readings['lift']}."
    kulczynski, imbalance = table.measures["kulczynski"], table.measures["imbalance_ratio"]
    balance = "one is far more common" if imbalance > UNBALANCED else "the two are fairly balanced"
    yield (
        f"Kulczynski {_figure(kulczynski, 0.5)} is {readings['kulczynski']}, and by the "
        f"imbalance ratio {_decimal(imbalance)} {balance}."
    )


def _decimal(value: float) -> str:
    return f"{half_up(value):.2f}"


def _figure(value: float, mark: float) -> str:
    """Two decimals, or as many as show that the value is off its mark."""
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "infinite"
    decimals = next((d for d in range(2, 12) if round(value, d) != mark), 2)
    return f"{half_up(value):.{decimals}f}"


def _chance(p: float) -> str:
    return f"{p:.3g}" if p else "below 1e-300"


def _figures(table: Contingency, alpha: float) -> dict[str, float]:
    test = {"degrees_of_freedom": table.degrees_of_freedom, "alpha": alpha}
    return table.measures | test | {"critical_value": table.critical_value(alpha)}


def correlation_csv(table: Contingency, alpha: float) -> str:
    rows = (
        f"{name},{'' if math.isnan(value) else value},{table.readings.get(name, '')}\n"
        for name, value in _figures(table, alpha).items()
    )
    return "measure,value,reading\n" + "".join(rows)


def correlation_json(table: Contingency, alpha: float) -> str:
    import json

    def plain(value: float) -> float | str | None:
        return value if math.isfinite(value) else None if math.isnan(value) else "Infinity"

    record = {
        "format": "arffmine correlation",
        "version": JSON_VERSION,
        "rows": table.rows.labels,
        "columns": table.columns.labels,
        "observed": table.observed.tolist(),
        "expected": table.expected.tolist(),
        **{name: plain(value) for name, value in _figures(table, alpha).items()},
        "rejects_independence": table.chi_square > table.critical_value(alpha),
        "readings": table.readings,
    }
    return json.dumps(record, indent=1) + "\n"
