"""What a column's name suggests, in some common languages. It adds weight, and never decides."""

import re
from functools import lru_cache
from unicodedata import normalize

from arffmine.io.layouts import words

BETWEEN_WORDS = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")


def squashed(name: str) -> str:
    """`Invoice No.` and `invoice_no` are one name, and so are `Quantité` and `quantite`."""
    return re.sub(r"[\W_]", "", normalize("NFKD", name.casefold().replace("\u0131", "i")))


def has_role(name: str, *roles: str) -> bool:
    return not _roles(name).isdisjoint(roles)


@lru_cache(1 << 15)
def _roles(name: str) -> set[str]:
    word = squashed(name)
    stem, keyed = word.rstrip("0123456789"), _stems(word, words.KEYS) - _stems(word, ())
    whole, things = keyed | _stems(word, ("name",)), _stems(word, words.KEYS + words.LABELS)
    parts = {squashed(part) for part in BETWEEN_WORDS.split(name)} - words.LINKS - {""}
    if not parts.isdisjoint(words.KEYS) and _are_all(parts - {*words.KEYS}, words.BASKETS):
        whole = keyed = {"order"}  # Sales Order Number, Pedidos_idPedidos
    if _are_all(parts - {*words.KEYS, *words.LABELS}, words.THINGS):
        things = {"item"}
    tests = {
        "basket": word == "tid" or whole & words.BASKETS,
        "owner": word in ("sid", "cid") or whole & words.OWNERS,
        "index": word in ("id", "nr", "no", "index", "unnamed0", ""),
        "key": word in ("id", "tid", "sid", "cid") or keyed & (words.BASKETS | words.OWNERS),
        "coded": word != "id" and "id" in (word[:2], word[-2:], *parts),
        "item": word != "eventid" and things & words.THINGS,
        "list": ({*map(word.removesuffix, words.PLURALS)} - {word}) & words.THINGS,
        "slot": stem != word and stem in words.THINGS,
        "unnamed": stem in ("", "v", "x", "col", "column", "att", "attribute", "field", "unnamed"),
        "time": word in words.PERIODS or word.endswith(("date", "time", "timestamp")),
        "quantity": _stems(word, words.ABOUT_QUANTITIES) & words.QUANTITIES,
        "figure": word == "age" or any(figure in word for figure in words.FIGURES),
    }
    return {role for role, holds in tests.items() if holds}


def _are_all(parts: set[str], known: frozenset[str]) -> bool:
    return bool(parts) and all(_stems(part, ()) & known for part in parts)


def _stems(word: str, affixes: tuple[str, ...]) -> set[str]:
    """The word without one of these before it or after it, and without a plural's s."""
    stems = {word, *map(word.removeprefix, affixes), *map(word.removesuffix, affixes)}
    return stems | {stem.removesuffix("s") for stem in stems}
