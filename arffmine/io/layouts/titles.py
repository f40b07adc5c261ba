"""Naming a column to the user."""

from arffmine.io.layouts.plan import Plan


def word_for(plan: Plan, column: int) -> str:
    """In an option: its name, or its position where the name would not do."""
    name = plan.names[column]
    is_plain = name[:1].isalpha() and name != "none" and plan.names.count(name) == 1
    return name if is_plain and name.isprintable() else str(column + 1)


def title_of(plan: Plan, column: int) -> str:
    """In a sentence."""
    name = plan.names[column]
    return f"{name!r:.40}" if name and plan.has_header else f"column {column + 1}"
