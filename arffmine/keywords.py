"""Giving a function the keywords that its groups of options declare."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from arffmine.io.text.guard import guarded
from arffmine.options import Option, Options

Function = TypeVar("Function", bound=Callable[..., Any])


class _Verbatim(str):
    """A type that `help` shows without quotes."""

    def __repr__(self) -> str:
        return str(self)


def takes(*groups: type[Options], passes_on: bool = False) -> Callable[[Function], Function]:
    """Declare what a function's `**options` are, for its command, `help` and the type stub.

    With `passes_on` it takes other keywords as well.
    A call is one job, none of whose outputs may replace a file that it uses.
    """

    def declare(bare: Function) -> Function:
        function = guarded()(bare)
        specs = {spec.name: spec for group in groups for spec in group.specs}
        meanings = (f"    {name}: {spec.meaning}" for name, spec in specs.items())
        function.__doc__ = "\n".join([inspect.getdoc(function) or "", "", "Keywords:", *meanings])
        vars(function).update(groups=groups, __signature__=_signature(function, specs, passes_on))
        return function

    return declare


def groups_of(function: Callable[..., Any]) -> tuple[type[Options], ...]:
    groups: tuple[type[Options], ...] = vars(function)["groups"]
    return groups


def _signature(
    function: Callable[..., Any], specs: dict[str, Option], passes_on: bool
) -> inspect.Signature:
    """A parameter that the function spells out stays as it is."""
    signature = inspect.signature(function)
    own = [one for one in signature.parameters.values() if one.kind != one.VAR_KEYWORD]
    keywords = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=spec.default,
            annotation=_Verbatim(spec.annotation),
        )
        for name, spec in specs.items()
        if name not in signature.parameters
    ]
    rest = [one for one in signature.parameters.values() if passes_on and one not in own]
    return signature.replace(parameters=[*own, *keywords, *rest])
