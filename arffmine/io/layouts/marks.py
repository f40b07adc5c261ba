"""The words that say, in a one-hot table, whether a basket has an item."""

from functools import lru_cache

from arffmine.io.grids.numbers import is_number
from arffmine.model.items import ABSENT_WORDS, PRESENT_WORDS

PRESENT = PRESENT_WORDS | {
    *("sim", "si", "sí", "sì", "oui", "ja", "ya", "evet", "tak", "да", "是"),
    *("verdadero", "verdadeiro", "vrai", "vero", "wahr", "waar", "истина"),
}
ABSENT = ABSENT_WORDS | {
    *("nao", "não", "non", "nein", "nee", "tidak", "hay\u0131r", "hayir", "nie", "нет", "否"),
    *("falso", "faux", "falsch", "onwaar", "ложь", "-", "na", "nan"),
}
FLAGS = PRESENT | ABSENT


@lru_cache(1 << 12)
def flag_word(cell: str) -> str:
    """In lower case, and with 1.00 as 1."""
    return f"{abs(float(cell)):g}" if is_number(cell) and float(cell) in (0, 1) else cell.lower()


def mark_in(cell: str, column: str | None) -> str:
    """A cell that repeats its column's name says that the item is there."""
    return "1" if cell == column and not is_number(cell) else flag_word(cell)
