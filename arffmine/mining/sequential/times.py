"""Gaps and windows as people write them: `3`, `90s`, `12h`, `2 weeks`."""

import re
from datetime import timedelta
from typing import Any

import numpy as np

from arffmine.engine.sequences.timeline import Timing
from arffmine.errors import OptionError, note
from arffmine.model.transactions import Events
from arffmine.options import Options, number, option

DAY = 86_400
SECONDS = {
    name: seconds
    for names, seconds in {
        "s sec secs second seconds": 1,
        "min mins minute minutes": 60,
        "h hr hrs hour hours": 3_600,
        "d day days": DAY,
        "w week weeks": 7 * DAY,
    }.items()
    for name in names.split()
}


def _amount_and_unit(text: str) -> tuple[float, int | None]:
    match = re.fullmatch(r"((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?) *([a-z]*)", text, re.IGNORECASE)
    if not match or match[2].lower() not in {"", *SECONDS}:  # m may be months
        raise ValueError("a number from 0 up, with s, min, h, d or w after it if times are dates")
    return number(match[1], float), SECONDS.get(match[2].lower())


def time_span(value: Any) -> str:
    """The text of a span, which may come as a number or a timedelta."""
    text = f"{value.total_seconds()}s" if isinstance(value, timedelta) else str(value).strip()
    _amount_and_unit(text)
    return text


def _span(help: str) -> str | None:
    return option(None, None, help, metavar="SPAN", parse=time_span)


class TimeOptions(Options):
    """Time (a SPAN is a number; for dates, with a unit: 90s, 30min, 12h, 7d, 2w)"""

    min_gap: str | None = _span(
        "Minimum gap: the time between two elements must be more than this."
    )
    max_gap: str | None = _span(
        "Maximum gap: the longest time from the start of one element to the end of the next."
    )
    window: str | None = _span("Window size: items within this time may count as one element.")

    def timing(self, events: Events) -> Timing:
        """The spans in the unit of the data's times."""
        timing = Timing(
            _measured(self.min_gap, "--min-gap", events) or 0,
            _measured(self.max_gap, "--max-gap", events),
            _measured(self.window, "--window", events) or 0,
        )
        if timing.max_gap is not None and timing.min_gap >= timing.max_gap:
            note("No gap is both above --min-gap and within --max-gap: patterns have one element.")
        return timing


def _measured(text: str | None, flag: str, events: Events) -> float | None:
    if text is None:
        return None
    amount, unit = _amount_and_unit(text)
    if unit and not events.dated:
        kind = "has no times, so gaps count elements" if events.times is None else "has no dates"
        raise OptionError(
            f"{flag} {text} has a unit, but the data {kind}. Give a plain number.",
            source=events.elements.source,
        )
    if unit or not events.dated or amount == 0:
        return amount * (unit or 1)
    if np.any(np.asarray(events.times) % DAY):
        raise OptionError(
            f"The dates have times of day, so {flag} needs a unit: "
            f"{text}s, {text}min, {text}h or {text}d.",
            source=events.elements.source,
        )
    return amount * DAY
