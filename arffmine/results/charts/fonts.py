"""Fonts for the letters that matplotlib's own font lacks, such as Chinese and Japanese."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from arffmine.errors import note

OWN_FONT = "DejaVu Sans"


def fit_fonts(figure: Figure) -> None:
    """Let each text fall back on installed fonts that have its letters."""
    texts = _foreign_texts(figure)
    lacking, families = _lacking(texts), [OWN_FONT]
    for path, font in _installed() if lacking else ():
        if found := _known_to(font, lacking):
            font_manager.fontManager.addfont(path)
            families.append(font.family_name)
            lacking -= found
        if not lacking:
            break
    for text in texts:
        text.set_fontfamily(families)


def note_lacking_letters(figure: Figure) -> None:
    if lacking := _lacking(_foreign_texts(figure)):
        note(
            f"No installed font has {''.join(map(chr, sorted(lacking)[:5]))!r}, so the picture "
            "shows boxes. Install a Noto font that has them (for Chinese, Japanese and Korean, "
            "Noto Sans CJK, in Debian fonts-noto-cjk), or plot to a .svg file."
        )


def _foreign_texts(figure: Figure) -> list[Text]:
    return [text for text in figure.findobj(Text) if not text.get_text().isascii()]


def _lacking(texts: Iterable[Text]) -> set[int]:
    """The code points that no font of the texts has."""
    lacking: set[int] = set()
    for text in texts:
        points = set(map(ord, text.get_text()))
        for family in text.get_fontfamily():
            font = font_manager.get_font(
                font_manager.findfont(font_manager.FontProperties(family=[family]))
            )
            points -= _known_to(font, points)
        lacking |= points
    return lacking


def _known_to(font: FT2Font, points: set[int]) -> set[int]:
    return {point for point in points if font.get_char_index(point)}


def _plain_sans_first(path: str) -> tuple[bool, bool, str]:
    name = os.path.basename(path).lower()
    return bool(re.search("bold|black|light|thin|italic|oblique", name)), "sans" not in name, name


def _installed() -> Iterator[tuple[str, FT2Font]]:
    """The folders are read, since matplotlib's stored list misses what was installed after it."""
    for path in sorted(font_manager.findSystemFonts(), key=_plain_sans_first):
        with suppress(OSError, RuntimeError):  # a damaged font
            font = FT2Font(path)
            if font.scalable and "lastresort" not in font.postscript_name.lower():
                yield path, font
