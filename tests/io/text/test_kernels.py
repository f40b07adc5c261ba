"""The numpy kernels for text, against plain Python."""

import math
import random
from decimal import ROUND_HALF_UP, Decimal

import numpy as np
import pytest

from arffmine.io.text.decimals import read_decimals, read_whole
from arffmine.io.text.numerals import number_strings
from arffmine.io.text.strings import StringArray, beside, merged
from arffmine.io.text.tokens import Tokens, TokenTable
from arffmine.java import java_double, rounded


def tokens_of(texts):
    lengths = np.array([len(text.encode()) for text in texts])
    return Tokens.of(",".join(texts).encode(), (lengths + 1).cumsum() - lengths - 1, lengths)


def texts_of(strings):
    return beside(strings, "\n").text().decode().split("\n")[:-1]


@pytest.mark.parametrize("seed", range(6))
def test_vocabulary_numbers_texts_as_they_appear(seed):
    rng, vocabulary, expected = random.Random(seed), TokenTable(), {}
    for longest in (1, 7, 8, 17, 70, 3):
        words = ["".join(rng.choices("abé", k=rng.randint(0, longest))) for _ in range(700)]
        words += ["x" * longest + end for end in ("", "y", "z")]
        texts = rng.choices(words, k=rng.choice([5, 6000]))
        codes = [expected.setdefault(text, len(expected)) for text in texts]
        assert vocabulary.codes(tokens_of(texts)).tolist() == codes
    assert vocabulary.texts == list(expected)


@pytest.mark.parametrize("longest", [7, 15, 19, 30])
def test_decimals_are_read_as_float_reads_them(longest):
    rng, texts = random.Random(longest), ["9007199254740993", "-0", "0.000001234567890123456"]
    for _ in range(20_000):
        digits = "".join(rng.choices("0123456789", k=rng.randint(1, longest)))
        point = rng.randint(0, len(digits))
        texts.append(
            rng.choice(["", "-"]) + digits[:point] + rng.choice([".", ""]) + digits[point:]
        )
    values, others = read_decimals(tokens_of(texts))
    expected = np.array(list(map(float, texts)))
    values[others] = expected[others]
    assert values.tobytes() == expected.tobytes()
    assert all(len(texts[position]) > 15 for position in others)


def test_other_tokens_are_left_to_the_caller():
    texts = ["", "-", ".", "1.2.3", "1e5", "--1", "1-", "?", "é", "1_0"]
    assert read_decimals(tokens_of(texts))[1].tolist() == list(range(len(texts)))
    assert read_whole(tokens_of(["0", "007", "99999999"])).tolist() == [0, 7, 99999999]
    assert all(read_whole(tokens_of([text])) is None for text in ["-1", "1.0", "123456789"])


@pytest.mark.parametrize("decimals", [None, 0, 2, 6])
@pytest.mark.parametrize("places", [0, 1, 3, 30])
def test_numbers_to_text(decimals, places):
    def expected(value):
        if decimals is None:
            return repr(value).removesuffix(".0")
        unit = Decimal(10) ** -decimals
        return f"{Decimal(value).quantize(unit, ROUND_HALF_UP).normalize():f}"

    rng = random.Random(places)
    values = [
        round(rng.gauss(0, 10 ** rng.randint(-5, 3 * places % 7)), places) for _ in range(3000)
    ]
    strings = number_strings(
        np.array([*values, math.nan, -math.inf]), decimals, before=",", nan="?"
    )
    assert texts_of(strings) == [f",{text}" for text in [*map(expected, values), "?", "-Infinity"]]


@pytest.mark.parametrize(
    ("value", "decimals", "weka"),
    [
        (0.125, 2, "0.13"),
        (0.995, 2, "0.99"),
        (1.005, 2, "1"),
        (-0.001, 2, "-0"),
        (5e-7, 6, "0.000001"),
        (123456789012.123456, 6, "123456789012.12346"),
        (2.82879384806159e17, 6, "282879384806159008"),
        (1e23, 6, "99999999999999990000000"),
        (2e23, 6, "199999999999999980000000"),
    ],
)
def test_wekas_rounding(value, decimals, weka):
    assert rounded(value, decimals) == weka


def test_javas_notation():
    texts = ["1.0", "0.001", "-1.0E-4", "1.25E7", "9.999999999999999E22", "Infinity"]
    assert [java_double(float(text)) for text in texts] == texts


@pytest.mark.parametrize("longest", [0, 2, 20, 300])
def test_strings(longest):
    words = ["", "a", "é", "b", "c", "x" * longest]
    table, codes = StringArray.of(words), np.array([5, 0, 2, 2, -1])
    picked = [words[code] for code in codes]
    assert texts_of(beside("<", table.take(codes), ">")) == [f"<{word}>" for word in picked]
    assert table.narrowed().take(codes).text().decode() == "".join(picked)
    grouped = table.take(codes).grouped(np.array([0, 0, 3, 5]))
    assert texts_of(grouped) == ["", "".join(picked[:3]), "".join(picked[3:])]
    patched = merged([(slice(None), table), (np.array([1]), StringArray.of(["patch"]))], len(words))
    assert texts_of(patched) == [words[0], "patch", *words[2:]]
