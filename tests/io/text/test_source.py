"""Bytes to blocks of lines."""

import gzip
import io
import os
import sys

import pytest

import arffmine
from arffmine import ArffmineError, LimitError
from arffmine.io.text import decoding, gzipped, source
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
    monkeypatch.setattr(decoding, "MAX_LINE_BYTES", 1000)
    monkeypatch.setattr(gzipped, "FREE_EXPANSION", 1000)
    with pytest.raises(LimitError, match="line is longer"):
        text_of(b"x" * 2000)
    with pytest.raises(LimitError, match="unpacks to over"):
        text_of(gzip.compress(b"\n" * 10**6), size=4096)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("хлеб,молоко,масло,сыр,хлеб", "cp1251"),
        ("mléko,máslo,sýr\nrýže,kuře,čaj\n", "cp1250"),
        ("面包,牛奶\n啤酒,尿布,面包\n", "gbk"),
        ("パン,牛乳\nビール,パン\n", "cp932"),
        ("voucher £5\n" + "milk,bread\n" * 50, "cp1252"),
    ],
)
def test_the_code_pages_of_windows(text, encoding, caplog):
    assert text_of(text.encode(encoding), size=4096).strip() == text.strip()
    assert "--encoding" in caplog.text


@pytest.mark.parametrize("size", [8, 4096])
def test_faults_in_the_bytes_have_their_line(size, caplog):
    assert text_of(b"a,b\r\nc\r\nd\r\n\0e\r\n", size=size) == "a,b\nc\nd\ne\n"
    assert "line 4: Skipped zero bytes" in caplog.text
    with pytest.raises(ArffmineError, match=r"line 4: .*one encoding"):
        text_of("é\nmilk\nbread\n".encode() + b"th\xe9\n", size=size)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_peek_at_a_pipe_loses_nothing(pack, monkeypatch):
    monkeypatch.setattr(source, "PIPE_BYTES", 2000)
    raw = b"".join(b"%d\n" % (number * 7919 % 10007) for number in range(5000))
    pipe = source.peekable(io.BytesIO(pack(raw)))
    assert source.peek(pipe, size=100) == source.peek(pipe, size=100) != b""
    assert b"".join(text_blocks(pipe)) == raw
    with pytest.raises(ArffmineError, match="only once"):
        list(text_blocks(pipe))


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/fd")
def test_a_pipe_with_a_name(fixtures):
    reading, writing = os.pipe()
    os.write(writing, (fixtures / "weather.arff").read_bytes())
    os.close(writing)
    checked = arffmine.check(f"/dev/fd/{reading}")
    os.close(reading)
    assert (checked.summary.rows, checked.weka, checked.liac_arff) == (14, "reads", "reads")


def test_text_in_place_of_a_name(fixtures):
    with pytest.raises(ArffmineError, match=r"^This is text, not the name of a file\. .{,50}$"):
        arffmine.read((fixtures / "weather.arff").read_text())
