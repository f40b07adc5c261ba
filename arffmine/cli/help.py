"""Help texts, laid out by argparse from the declared options."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter

from arffmine.cli.catalog import find, names
from arffmine.options import Option

EXAMPLES = (
    "arffmine weka.associations.Apriori -t data.arff -N 20 -C 0.8",
    "arffmine convert sales.csv sales.arff --id InvoiceNo --item Description",
    "arffmine compare saved.txt data.arff",
    "arffmine rules baskets.csv --min-support 0.01 --min-confidence 0.3 -o rules.html",
)


def overview() -> str:
    classes = [name for name in names() if name.startswith("weka.")]
    commands = [f"{name:<11}{find(name).summary}" for name in names() if name not in classes]
    return "\n\n".join(
        [
            "usage: arffmine COMMAND [options]\n       arffmine COMMAND --help | --version",
            "Association mining with Weka's options and reports, without Weka.",
            _section("commands", commands),
            _section("Weka's classes, with Weka's flags", classes),
            _section("examples", list(EXAMPLES)) + "\n",
        ]
    )


def command_help(name: str) -> str:
    command = find(name)
    parser = ArgumentParser(
        usage=" ".join(filter(None, ["arffmine", name, command.arguments, "[options]"])),
        description=command.summary,
        epilog=_section("examples", [f"arffmine {name} {line}" for line in command.examples]),
        formatter_class=RawDescriptionHelpFormatter,
        add_help=False,
    )
    for heading, specs in command.sections():
        section = parser.add_argument_group(heading)
        for spec in specs:
            flags = filter(None, [spec.flag, spec.long_flag])
            text = spec.meaning.replace("%", "%%")
            if spec.is_switch:
                section.add_argument(*flags, action="store_true", help=text)
            else:
                section.add_argument(*flags, metavar=placeholder(spec), help=text)
    return parser.format_help()


def placeholder(spec: Option) -> str:
    by_type = {int: "N", float: "X"}.get(spec.kinds[0], "TEXT")
    return spec.metavar or "|".join(spec.choices) or by_type


def _section(title: str, lines: list[str]) -> str:
    return "\n  ".join([f"{title}:", *lines])
