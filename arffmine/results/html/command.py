"""The command that gives a page's filtered rows. The script adds the filters, as `--where`."""

import re
import sys
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from arffmine.results.listing import Listing
from arffmine.wording import shell_line

SUPPORTS = {"--min-support", "--min-count", "--level-support"}
AFTER_WHERE = {"--top", "--by"}  # these would act on fewer rows, and so give other ones


def file_stem(listing: Listing) -> str:
    return re.sub(r"\W+", "-", listing.origin.source.partition(".")[0]).strip("-") or "result"


def filter_command(listing: Listing, *, is_part: bool) -> dict[str, Any] | None:
    """`--where` joins the run's own command if it would change nothing else there. Otherwise the
    result is saved, and a second command filters the file."""
    words, stem = list(listing.origin.command), file_stem(listing)
    if not words or words[0] == "classify":  # its JSON is a model, which is not filtered
        return None
    recorded = listing.origin.details.get("options", {})
    if (is_cut := "top" in recorded) and is_part:  # the script could not count what --top must be
        return None
    name = "sequences" if listing.unit == "sequences" else listing.kind
    rest, order = _without_order(words) if words[0] == name else ([], [])
    if SUPPORTS & {*rest} and not AFTER_WHERE & {*rest}:
        lines = [rest]
    else:
        saved, end = f"{stem}-all.json", [*words, "--"].index("--")  # the rest is passed on
        lines = [[*words[:end], "-o", saved, *words[end:]], [name, saved]]
    if is_cut:  # a saved part is filtered only in the order that cut it
        order = ["--sort", ",".join(recorded["sort"]), *["--reverse"] * ("reverse" in recorded)]
    return {
        "start": "\n".join(shell_line(["arffmine", *line]) for line in lines),
        "order": shell_line(order),
        "isCut": is_cut,
        "end": shell_line(["-o", f"{stem}-filtered.csv"]),
        "forWindows": sys.platform == "win32",
    }


def _without_order(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """The words but for those that sort, which the table's own order replaces; and those."""
    rest: list[str] = []
    order: list[str] = []
    for before, word in pairwise(["", *words]):
        (order if word in ("--sort", "--reverse") or before == "--sort" else rest).append(word)
    return rest, order
