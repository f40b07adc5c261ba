"""A classifier as JSON. A file is data alone, and is checked whole before it is used."""

import math
from typing import Any, TypeVar, get_args

import numpy as np
import orjson

from arffmine.classifier.conditions import Condition
from arffmine.classifier.model import MAX_CLASSES, Classifier, Decision
from arffmine.errors import DataError
from arffmine.io.text.source import Source, source_name, text_blocks
from arffmine.model.csr import CSR
from arffmine.model.items import MAX_TOTAL_WEIGHT

FORMAT, VERSION = "arffmine classifier", 1
MAX_DATE = 2.0**63  # milliseconds
Value = TypeVar("Value")
JSON_NAMES = {
    str: "a text",
    int: "a whole number",
    float: "a number",
    list: "a list",
    dict: "an object",
}


def model_document(model: Classifier) -> dict[str, Any]:
    conditions = [
        {
            key: value
            for key, value in condition._asdict().items()
            if value is not Condition._field_defaults.get(key)
        }
        for condition in model.conditions
    ]
    counts = model.conclusions.tolist(), model.covered.tolist(), model.correct.tolist()
    *outcomes, default = (
        {"then": model.classes[label], "covered": covered, "correct": correct}
        for label, covered, correct in zip(*counts, strict=True)
    )
    return {
        "format": FORMAT,
        "version": VERSION,
        "method": model.decision,
        "class": model.target,
        "classes": dict(zip(model.classes, model.class_counts.tolist(), strict=True)),
        "conditions": conditions,
        "rules": [
            {"if": premise, **outcome}
            for premise, outcome in zip(model.premises.tolist(), outcomes, strict=True)
        ],
        "default": default,
    }


def json_bytes(document: dict[str, Any]) -> bytes:
    return orjson.dumps(
        document,
        lambda array: array.tolist(),
        option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE,
    )


def read_model(source: Source) -> Classifier:
    name, cure = source_name(source), "Make the model again with arffmine classify --save."
    text = b"".join(text_blocks(source))
    try:
        return _model(orjson.loads(text))
    except orjson.JSONDecodeError as failure:
        problem = f"This is not JSON ({failure.msg}). {cure}"
        raise DataError(problem, source=name, line=failure.lineno) from None
    except _Damage as damage:
        raise DataError(f"This is not a usable model: {damage}. {cure}", source=name) from None


class _Damage(Exception):
    pass


def _require(holds: object, problem: str) -> None:
    if not holds:
        raise _Damage(problem)


def _field(record: Any, key: str, kind: type[Value]) -> Value:
    value = record.get(key) if isinstance(record, dict) else None
    value = float(value) if kind is float and type(value) is int else value
    if type(value) is not kind:
        raise _Damage(f"{key!r} must be {JSON_NAMES[kind]}")
    return value


def _model(document: Any) -> Classifier:
    _require(
        isinstance(document, dict) and document.get("format") == FORMAT,
        "it is another kind of file",
    )
    version = _field(document, "version", int)
    _require(version == VERSION, f"it has version {version}, and this arffmine reads {VERSION}")
    method: Any = _field(document, "method", str)
    _require(method in get_args(Decision), f"there is no method {method!r}")
    classes = _field(document, "classes", dict)
    counts = [_field(classes, label, int) for label in classes]
    _require(0 < len(counts) <= MAX_CLASSES, f"it must have 1 to {MAX_CLASSES} classes")
    _require(
        min(counts) >= 0 and 0 < sum(counts) <= MAX_TOTAL_WEIGHT, "the class counts are impossible"
    )
    rules = _field(document, "rules", list)
    conditions = list(map(_condition, _field(document, "conditions", list)))
    outcomes = [_outcome(rule, classes) for rule in [*rules, _field(document, "default", dict)]]
    _require(all(correct for *_, correct in outcomes[:-1]), "a rule has no correct rows")
    return Classifier(
        method,
        _field(document, "class", str),
        tuple(classes),
        np.array(counts),
        conditions,
        CSR.from_lists([_premise(rule, len(conditions)) for rule in rules]),
        *np.array(outcomes, np.int64).T,
    )


def _premise(rule: Any, conditions: int) -> list[int]:
    premise = _field(rule, "if", list)
    listed = all(type(index) is int and 0 <= index < conditions for index in premise)
    _require(premise and listed, "a rule's 'if' must hold positions in 'conditions'")
    return sorted(set(premise))


def _outcome(rule: Any, classes: dict[str, int]) -> tuple[int, int, int]:
    label, covered, correct = (
        _field(rule, "then", str),
        *(_field(rule, key, int) for key in ("covered", "correct")),
    )
    _require(label in classes, f"{label!r} is not among the classes")
    possible = 0 <= correct <= min(covered, classes[label]) and covered <= sum(classes.values())
    _require(possible, f"a rule cannot have {correct} correct rows of {covered}")
    return list(classes).index(label), covered, correct


def _condition(record: Any) -> Condition:
    attribute = _field(record, "attribute", str)
    if record.keys() == {"attribute", "label"}:
        return Condition(attribute, _field(record, "label", str))
    ends = {key: _field(record, key, float) for key in ("above", "at_most") if key in record}
    in_order = ends.get("above", -math.inf) < ends.get("at_most", math.inf)
    is_date = record.get("date") is True
    _require(
        ends and in_order and len(record) == len(ends) + 1 + is_date,
        f"a condition on {attribute!r} needs either a label or the ends of a range",
    )
    is_in_calendar = all(abs(end) < MAX_DATE for end in ends.values())
    _require(is_in_calendar or not is_date, f"a condition on {attribute!r} has an impossible date")
    return Condition(attribute, None, ends.get("above"), ends.get("at_most"), is_date)
