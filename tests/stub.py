"""Writes arffmine/__init__.pyi, in which editors and type checkers see each function's keywords.

To bring it up to date: python tests/stub.py
"""

import inspect
import re
import subprocess
import sys
import textwrap
from pathlib import Path
from types import NoneType
from typing import get_type_hints

import arffmine
from arffmine.options import members_of

STUB = Path(arffmine.__file__).with_suffix(".pyi")
OPENING = """# Written by tests/stub.py from the declared options. Change those, and run it again.
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, Literal, Optional, Union
"""
DOTTED = re.compile(r"\b((?:[a-z_]\w*\.)+)([A-Z]\w*)")


def stub():
    public = {name: getattr(arffmine, name) for name in arffmine.__all__}
    spelled_out = {name: one for name, one in public.items() if "groups" in vars(one)}
    body = "\n".join(declaration(name, function) for name, function in spelled_out.items())
    imports = {(module[:-1], name) for module, name in DOTTED.findall(body)}
    imports |= {(one.__module__, name) for name, one in public.items() if name not in spelled_out}
    lines = [f"from {module} import {name}" for module, name in sorted(imports)]
    names = f"__version__: str\n__all__ = {arffmine.__all__}"
    text = "\n".join([OPENING, *lines, names, DOTTED.sub(r"\2", body)])
    return ruff("format", text=ruff("check", "--select=I,F401,F811,UP", "--fix-only", text=text))


def declaration(name, function):
    hints, signature = get_type_hints(function), inspect.signature(function)
    parameters = [
        one.replace(annotation=hints.get(one.name, one.annotation))
        for one in signature.parameters.values()
    ]
    # Where the data or a keyword decides among several types, a union would reject right programs.
    returned = hints["return"] if len(members_of(hints["return"])) == 1 else "Any"
    signature = signature.replace(
        parameters=parameters, return_annotation=None if returned is NoneType else returned
    )
    lines = [
        textwrap.fill(f"    {line}", 96, subsequent_indent=" " * 12)
        for line in inspect.getdoc(function).replace("\\", "\\\\").splitlines()
    ]
    words = "\n".join(lines).strip()
    return f'def {name}{signature}:\n    """{words}\n    """\n'.replace("-> 'Any'", "-> Any")


def ruff(*words, text):
    command = [sys.executable, "-m", "ruff", *words, "--quiet", "--stdin-filename", STUB]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8").stdout


if __name__ == "__main__":
    STUB.write_text(stub(), encoding="utf-8")
