"""Many short texts in one block of bytes, compared eight bytes at a time."""

from functools import cache
from typing import NamedTuple

import numpy as np

from arffmine.model.arrays import Array, ranges

MAX_WORDS = 8  # a token of more 8-byte words than this is looked up in Python
MARGIN = 8 * MAX_WORDS
LONG = 32  # bytes that Python slices faster than numpy gathers them
PROBES = 3
SLOTS_PER_TEXT = 8
SAMPLE = 1024
MIXERS = np.cumprod(np.full(MAX_WORDS, 0x9E3779B97F4A7C15, np.uint64))  # the golden ratio's powers


class Tokens(NamedTuple):
    """Token i is `lengths[i]` bytes of a block from `starts[i]`. None holds a zero byte."""

    buffer: Array  # the block between two margins, so that a read may overshoot
    starts: Array
    lengths: Array

    @classmethod
    def of(cls, block: bytes, starts: Array, lengths: Array) -> "Tokens":
        margin = bytes(MARGIN)
        return cls(np.frombuffer(b"".join([margin, block, margin]), np.uint8), starts, lengths)

    @property
    def size(self) -> int:
        return len(self.starts)

    def take(self, which: Array | slice) -> "Tokens":
        return Tokens(self.buffer, self.starts[which], self.lengths[which])

    def first_bytes(self) -> Array:
        return self.buffer[MARGIN:].take(self.starts)

    def joined(self) -> bytes:
        """The tokens with a zero byte between each two."""
        if self.lengths.sum() > LONG * self.size:
            block, ends = self.buffer[MARGIN:].tobytes(), self.starts + self.lengths
            return b"\0".join(
                [block[a:b] for a, b in zip(self.starts.tolist(), ends.tolist(), strict=True)]
            )
        text = self.buffer[MARGIN:].take(ranges(self.starts, self.lengths + 1))
        text[(self.lengths + 1).cumsum() - 1] = 0
        return text[:-1].tobytes()

    def texts(self) -> list[str]:
        return self.joined().decode().split("\0") if self.size else []

    def load(self, positions: Array, width: int = 1, before: int = 0) -> Array:
        """`width` little-endian words at each position, less `before`, a multiple of 8."""
        if width > 1:
            shape = len(self.buffer) - 2 * MARGIN + 1
            windows = np.ndarray(shape, f"V{8 * width}", self.buffer, MARGIN - before, (1,))
            return windows[positions].view("<u8").reshape(-1, width)
        # One word is quicker to make from the two aligned words that it straddles.
        aligned = self.buffer[: len(self.buffer) & -8].view("<u8")[(MARGIN - before) // 8 :]
        index, shift = positions >> 3, (positions & 7).astype(np.int64, copy=False).view(np.uint64)
        low, high = aligned.take(index), aligned[1:].take(index)
        shift <<= 3
        low >>= shift
        high <<= np.subtract(64, shift, out=shift)
        low |= high
        return low[:, None]

    def words(self, width: int) -> Array:
        """A row of `width` words for each token, with zeros after its end."""
        if width == 1 and self.size and self.lengths[0] == 1 and (self.lengths == 1).all():
            return self.first_bytes().astype("<u8")[:, None]
        words = self.load(self.starts, width)
        words &= prefix_masks(width).take(self.lengths, axis=0, mode="clip")
        return words


@cache
def prefix_masks(width: int) -> Array:
    """Row n keeps the first n bytes of `width` words."""
    kept = np.arange(8 * width) < np.arange(8 * width + 1)[:, None]
    return (kept * np.uint8(255)).view("<u8")


class TokenTable:
    """Numbers texts in order of first appearance.

    A dictionary holds the truth. A hash table in numpy answers for the texts that it has room
    for, and compares every byte, so a collision costs only time.
    """

    def __init__(self) -> None:
        self.texts: list[str] = []
        self._codes: dict[str, int] = {}
        self._words = np.zeros((0, 1), np.uint64)  # by code, with room to grow
        self._slots = np.zeros(0, np.int32)

    def codes(self, tokens: Tokens) -> Array:
        """Each token's position in `texts`, which grows by the new ones."""
        codes, unknown = self._find(tokens)
        if len(unknown) > 4 * SAMPLE:  # the first few are often all that there is to learn
            codes[unknown[:SAMPLE]] = self._learn(tokens.take(unknown[:SAMPLE]))
            codes[unknown[SAMPLE:]], still = self._find(tokens.take(unknown[SAMPLE:]))
            unknown = unknown[SAMPLE:][still]
        if len(unknown):
            codes[unknown] = self._learn(tokens.take(unknown))
        return codes

    def _find(self, tokens: Tokens) -> tuple[Array, Array]:
        """The codes that the table gives, and the positions of the tokens that it lacks."""
        if not self.texts:
            return np.zeros(tokens.size, np.int32), np.arange(tokens.size)
        width = self._words.shape[1]
        words = tokens.words(width)
        slots = self._home_slots(words)
        codes = self._slots.take(slots)
        unknown = self._differing(words, codes)
        for probe in range(1, PROBES):
            if len(unknown):
                codes[unknown] = nearby = self._slots.take(slots[unknown] + probe)
                unknown = unknown[self._differing(words[unknown], nearby)]
        if tokens.lengths.max(initial=0) >= 8 * width:  # it may match only as far as it was read
            unsure = tokens.lengths >= 8 * width
            unsure[unknown] = True
            unknown = unsure.nonzero()[0]
        return codes, unknown

    def _home_slots(self, words: Array) -> Array:
        hashes: Array = words[:, 0] * MIXERS[0]
        for column in range(1, words.shape[1]):
            hashes += words[:, column] * MIXERS[column]
        hashes >>= np.uint64(65 - len(self._slots).bit_length())
        return hashes.view(np.int64)

    def _differing(self, words: Array, codes: Array) -> Array:
        differs: Array = self._words.take(codes, axis=0) != words
        if words.shape[1] > 1:
            differs = differs.view(f"u{words.shape[1]}")
        return differs.ravel().astype(bool, copy=False).nonzero()[0]

    def _learn(self, tokens: Tokens) -> Array:
        known, texts, numbered = len(self.texts), tokens.texts(), self._codes
        codes = np.array([numbered.setdefault(text, len(numbered)) for text in texts], np.int32)
        if len(numbered) > known:
            highest = np.maximum.accumulate(codes)
            firsts = highest.searchsorted(np.arange(known, len(numbered)))
            self.texts += [texts[position] for position in firsts.tolist()]
            self._store(tokens.take(firsts), known)
        return codes

    def _store(self, new: Tokens, known: int) -> None:
        """Add the words of the latest texts. Widths are powers of two, with a byte to spare."""
        total, (room, width) = len(self.texts), self._words.shape
        needed = min(max(width, 1 << (int(new.lengths.max()) // 8).bit_length()), MAX_WORDS)
        grows = total > room
        if grows or needed > width:
            room = max(2 << total.bit_length(), 512) if grows else room
            words = np.zeros((room, needed), np.uint64)
            words[:known, :width] = self._words[:known]
            self._words = words
        self._words[known:total] = new.words(needed)
        if grows:
            self._slots = np.zeros(room * SLOTS_PER_TEXT + PROBES, np.int32)
        self._place(np.arange(0 if grows else known, total))

    def _place(self, codes: Array) -> None:
        """An empty slot holds 0, so the first text needs only its own slot left empty."""
        reserved = self._home_slots(self._words[:1])
        slots = self._home_slots(self._words[codes])
        for _ in range(PROBES):
            free = (self._slots[slots] == 0) & (slots != reserved)
            self._slots[slots[free]] = codes[free]
            waiting = self._slots[slots] != codes
            codes, slots = codes[waiting], slots[waiting] + 1
