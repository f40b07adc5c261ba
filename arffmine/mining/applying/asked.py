"""Answering a command that may ask for more than the mining."""

from collections.abc import Callable
from typing import Any

from arffmine.errors import OptionError
from arffmine.mining.applying.mined import Mined
from arffmine.options import Options, Settings


def answered(
    answer: Callable[[Any, dict[str, Any]], Mined],
    data: Any,
    options: dict[str, Any],
    *groups: type[Options],
) -> Mined:
    """`answer` mines data or filters a result, and `groups` are all that the command takes."""
    if options.get("supporting") or any(options.get(name) is not None for name in ("test", "by")):
        from arffmine.mining.applying.requests import put_to_work

        result = put_to_work(answer, data, options, Settings(options, *groups))
    else:
        result = answer(data, options)
    if result.working is None and (options.get("steps") or options.get("fp_tree")):
        raise OptionError(
            "Steps are shown only while data is mined. Name the data, and no --pattern."
        )
    inherited = data.hierarchy if isinstance(data, Mined) else None
    result.hierarchy = inherited if options.get("hierarchy") is None else options["hierarchy"]
    return result
