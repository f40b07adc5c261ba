"""What a row may mean when its tokens, cut as Weka cuts them, make no sense."""

import re

from arffmine.io.arff.syntax import BLANKS, split_fields, split_tokens

NO_BREAK_SPACE = "\xa0"


def other_meanings(line: str, tokens: list[str], count: int) -> list[tuple[str, list[str]]]:
    """Other tokens for a row of `count` values, each with what is then wrong with the line."""
    meanings = []
    if NO_BREAK_SPACE in line and (plain := split_tokens(line.replace(NO_BREAK_SPACE, " "))):
        meanings.append(("The line has a no-break space (U+00A0). Use a plain one.", plain))
    fields = _sparse_fields(line) if tokens[0] == "{" else _dense_fields(line, count)
    if fields and fields != tokens:
        problem = "A value with a space or a quote in it needs quotes around it."
        if fields.count("?") > tokens.count("?"):
            problem = "A field is empty. Write ? for a missing value."
        meanings.append((problem, fields))
    return meanings


def _without_weight(line: str) -> tuple[str, list[str]]:
    body, brace, end = line.rpartition("{")
    weight = split_tokens(brace + end)
    is_weight = len(weight) == 3 and weight[::2] == ["{", "}"] and "%" not in body
    return (body, weight) if is_weight else (line, [])


def _dense_fields(line: str, count: int) -> list[str] | None:
    body, weight = _without_weight(line)
    fields = split_fields(body)
    if fields is None or (len(fields) == 1 and count > 1):
        return None
    if weight and fields[-1] == "":
        fields.pop()
    while len(fields) > count and fields[-1] == "":
        fields.pop()
    return [field or "?" for field in fields] + weight


def _sparse_fields(line: str) -> list[str] | None:
    """Pairs cut at commas, for values with spaces or apostrophes but no quotes."""
    body, weight = _without_weight(line)
    inside, brace, after = body.partition("{")[2].partition("}")
    if not brace or split_tokens(after) or "%" in inside:
        return None
    pairs = [re.fullmatch(r"([0-9]+) +([^'\"{ ][^{]*)", p.strip(BLANKS)) for p in inside.split(",")]
    if not all(pairs):
        return None
    return ["{", *(part for pair in pairs if pair for part in pair.groups()), "}", *weight]
