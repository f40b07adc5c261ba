"""What an editor, `help` and mypy know of the public names."""

import doctest
import inspect
import pydoc
import re
from pathlib import Path

import pytest
from stub import STUB, stub

import arffmine
from arffmine.keywords import groups_of

ROOT = Path(__file__).parent.parent
MISTAKES = [
    'arffmine.rules("a.csv", min_suport=1)',
    'arffmine.rules("a.csv", top="many")',
    'arffmine.rules("a.csv", layout="pears")',
    'arffmine.rules("a.csv")[0].nonsense',
    'arffmine.itemsets("a.csv")[0].premise',
    'arffmine.apriori("a.arff").nonsense',
]


def test_the_stub_is_current(require_module):
    require_module("ruff")
    assert STUB.read_text(encoding="utf-8") == stub()


@pytest.mark.parametrize("name", ["rules", "apriori", "convert", "classify"])
def test_help_shows_each_keyword_with_its_type_default_and_meaning(name):
    function = getattr(arffmine, name)
    text = pydoc.render_doc(function, renderer=pydoc.plaintext)
    for spec in (spec for group in groups_of(function) for spec in group.specs):
        assert inspect.signature(function).parameters[spec.name].default == spec.default
        assert f"{spec.name}: {spec.help}" in text
    assert "encoding: str | " in text


def test_none_means_the_default(fixtures):
    every = {spec.name: None for group in groups_of(arffmine.rules) for spec in group.specs}
    path = fixtures / "baskets.csv"
    assert str(arffmine.rules(path, **every)) == str(arffmine.rules(path))


def examples_in(page):
    blocks = re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
    return "".join(doctest.script_from_examples(b) if ">>> " in b else b for b in blocks)


def test_mypy_accepts_the_manual_and_rejects_mistakes(require_module, tmp_path, monkeypatch):
    mypy = require_module("mypy.api")
    monkeypatch.chdir(ROOT)
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        script = tmp_path / f"page_{page.stem.replace('-', '_')}.py"
        script.write_text(examples_in(page), encoding="utf-8")
    (tmp_path / "mistakes.py").write_text("\n".join(["import arffmine", *MISTAKES]))
    lenient = [
        "--disable-error-code=import-untyped",
        "--allow-untyped-defs",
        "--allow-untyped-calls",
    ]
    report = mypy.run([*lenient, "--no-error-summary", *map(str, tmp_path.glob("*.py"))])[0]
    errors = {
        (Path(file).name, int(line)) for file, line in re.findall(r"(.+?):(\d+): error", report)
    }
    assert errors == {("mistakes.py", line + 2) for line in range(len(MISTAKES))}, report
