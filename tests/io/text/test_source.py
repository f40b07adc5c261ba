"""Bytes to blocks of lines."""

import gzip
import io

import pytest

from arffmine import ArffmineError, LimitError
from arffmine.io.text import gzipped, source
from arffmine.io.text.source import text_blocks


def text_of(raw, encoding=None, size=64):
    blocks = list(text_blocks(io.BytesIO(raw), encoding, size))
    assert all(block.endswith(b"\n") for block in blocks)
    return b"".join(blocks).decode()


@pytest.mark.parametrize("size", range(2, 12))
def test_line_ends_and_characters_may_straddle_blocks(size):
    raw = "\ufeffa\r\nb大\r\r\n🍎\rc\n\nd".encode()
    assert text_of(raw, size=size) == "a\nb大\n\n🍎\nc\n\nd\n"


@pytest.mark.parametrize("word", ["jalapeño", "½", "™", "\u200b", "Ã©", "±±±"])
def test_valid_utf8_is_never_taken_for_anything_else(word):
    text = "1,2,3\n" * 100 + word + "\n"
    assert text_of(text.encode(), size=4096) == text


@pytest.mark.parametrize("encoding", ["utf_8", "utf_8_sig", "cp1252", "utf_16"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_character_deep_in_a_file(encoding, pack):
    text = "milk,bread\n" * 3000 + "jalapeño,€\n" + "tea\n" * 3000 + "thé"
    assert text_of(pack(text.encode(encoding)), size=4096) == text + "\n"


def test_a_named_encoding():
    assert text_of("чай\n".encode("cp1251"), "cp1251") == "чай\n"


@pytest.mark.parametrize(
    ("raw", "encoding", "cause"),
    [
        ("é\n".encode() + b"x\n" * 99 + b"\xe9x\n", None, "one encoding"),
        ("tea".encode("utf_16_le"), None, "zero bytes"),
        (gzip.compress(b"tea\n" * 99, mtime=0)[:-9], None, "damaged"),
        (b"tea", "hex", "no encoding 'hex'"),
    ],
)
def test_refusals(raw, encoding, cause):
    with pytest.raises(ArffmineError, match=cause):
        text_of(raw, encoding)


def test_limits(monkeypatch):
    monkeypatch.setattr(source, "MAX_LINE_BYTES", 1000)
    monkeypatch.setattr(gzipped, "FREE_EXPANSION", 1000)
    with pytest.raises(LimitError, match="line is longer"):
        text_of(b"x" * 2000)
    with pytest.raises(LimitError, match="unpacks to over"):
        text_of(gzip.compress(b"\n" * 10**6), size=4096)
