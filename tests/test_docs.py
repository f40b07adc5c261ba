"""The manual's examples run, its links lead somewhere, and its command reference is current.

To bring docs/commands.md up to date: python tests/test_docs.py
"""

import doctest
import re
import shlex
import shutil
from collections import Counter
from pathlib import Path

import pytest

import arffmine
from arffmine.cli.catalog import find, names as command_names
from arffmine.cli.help import placeholder

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
REFERENCE = ROOT / "docs" / "commands.md"
INTRODUCTION = """# Commands

`arffmine COMMAND --help` prints the same, with examples. In Python, a long flag is a keyword:
`--min-count 20` is `min_count=20`. Results go to standard output, and notes to standard error.
The miners, `recommend`, `classify` and `compare` can write an HTML page and charts.
Weka's filters print only Weka's text.

| exit status | meaning |
| --- | --- |
| 0 | done |
| 1 | `compare` or `check` found something |
| 2 | bad input or options, or past a [limit](limits.md) |
| 130, 141 | stopped by Ctrl-C, or by a closed pipe |
"""


def reference():
    """A group of options that several commands share is spelled out once, at the end."""
    commands = {name: find(name) for name in command_names()}
    users = Counter(group for command in commands.values() for group in command.groups)
    shared = [group for group in users if users[group] > 1 and "weka_class" not in vars(group)]
    lines, home = [INTRODUCTION], {}
    for name, command in commands.items():
        for group in command.groups:
            home.setdefault(group, title(group) if group in shared else name)
        own = [spec for group in command.groups if home[group] == name for spec in group.specs]
        also = dict.fromkeys(link(home[group]) for group in command.groups if home[group] != name)
        usage = " ".join(filter(None, ["arffmine", name, command.arguments]))
        lines += [f"## {name}\n", f"`{usage}`: {command.summary}"]
        lines[-1] += f" Options: {', '.join(also)}{', and these' * bool(own)}.\n" if also else "\n"
        lines += [table(map(row, own))] * bool(own)
    lines.append("## Shared options\n\nA command's `--help` shows which of a group it takes.\n")
    for heading in dict.fromkeys(map(title, shared)):
        specs = (spec for group in shared if title(group) == heading for spec in group.specs)
        lines += [f"### {heading}\n", table(dict.fromkeys(map(row, specs)))]
    return "\n".join(lines)


def title(group):
    return group.heading().partition(" (")[0]


def link(heading):
    return f"[{heading.lower()}](#{heading.lower().replace(' ', '-')})"


def table(rows):
    return "\n".join(["| option | meaning |", "| --- | --- |", *rows, ""])


def row(spec):
    flags = ", ".join(filter(None, [spec.flag, spec.long_flag]))
    cells = [f"`{flags}`" if spec.is_switch else f"`{flags} {placeholder(spec)}`", spec.meaning]
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def plain(text):
    text = re.sub(r"Elapsed time: \S+", "Elapsed time:", text)
    return "\n".join(line.rstrip() for line in text.splitlines() if line.strip())


def run_console(block, cli):
    for line, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        program, *words = shlex.split(line.replace("\\\n", ""), comments=True)
        assert program == "arffmine"
        target = Path(words.pop()) if words[-2:-1] == [">"] else None
        status, out, err = cli(*(words[:-1] if target else words))
        assert status != 2 or shown.startswith("arffmine: "), f"{line}\n{err}"
        if target:
            target.write_text(out, encoding="utf-8")
        pattern = re.escape(plain(shown)).replace(r"\.\.\.", ".*").replace("\\\n.*\\\n", "\n.*")
        matches = (re.search(pattern, plain(text), re.DOTALL) for text in (err + out, out + err))
        assert any(matches), f"{line}\n{err}{out}"


def run_python(block, names):
    if ">>> " not in block:
        exec(block, names)
        return
    examples = doctest.DocTestParser().get_doctest(block, names, "example", None, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert runner.run(examples, clear_globs=False).failed == 0
    names.update(examples.globs)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, cli, fixtures, tmp_path, monkeypatch, caplog):
    caplog.set_level("WARNING", "arffmine")  # and back again, after an example that silences it
    text, names = page.read_text(encoding="utf-8"), {}
    links = re.findall(r"\]\(([\w./-]+)(?:#[^)]*)?\)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
    shutil.copytree(fixtures, tmp_path / "fixtures")
    monkeypatch.chdir(tmp_path)
    for kind, block in re.findall(
        r"^```(console|python)\n(.*?)^```", text, re.MULTILINE | re.DOTALL
    ):
        if kind == "console":
            run_console(block, cli)
        else:
            run_python(block, names)


def test_the_command_reference_is_current():
    assert REFERENCE.read_text(encoding="utf-8") == reference()


def test_every_public_name_is_documented():
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    assert [name for name in arffmine.__all__ if f"`{name}" not in page] == []
    assert all(getattr(arffmine, name) for name in arffmine.__all__)


if __name__ == "__main__":
    REFERENCE.write_text(reference(), encoding="utf-8")
