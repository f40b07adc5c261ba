"""Filters that rename attributes, and rename or merge labels."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from arffmine.errors import DataError, OptionError, note
from arffmine.filters.base import (
    ATTRIBUTE,
    Converted,
    Filter,
    Fitted,
    attribute_option,
    convert_columns,
    ignore_class_option,
    invert_option,
    refuse_repeated_names,
    relabelled,
    text_option,
)
from arffmine.model.dataset import Attribute, Column, Dataset
from arffmine.model.positions import attribute_index, attributes_named, in_range, range_option
from arffmine.options import option

WHOLE_MATCH = "$0"
REPLACEMENT_PART = re.compile(r"\\(?P<escaped>.)|\$\{(?P<name>\w+)\}|\$(?P<digits>[0-9]+)|.", re.S)


class RenameAttribute(Filter):
    """Rename attributes by a regular expression."""

    weka_name = ATTRIBUTE + "RenameAttribute"
    example = "-R 1 -replace age"

    find: str = text_option("-find", r"([\s\S]+)", "What to look for in each name.", "REGEX")
    replace: str = text_option("-replace", WHOLE_MATCH, "What takes its place. $1 is a group.")
    remove: bool = option("-remove", False, "Remove what is found.")
    all: bool = option("-all", False, "Replace every match in a name, not only the first.")
    attributes: str = range_option("first-last", "The attributes to rename.")
    invert: bool = invert_option()

    def check(self) -> None:
        if self.remove and self.replace != WHOLE_MATCH:
            raise OptionError("-remove and -replace cannot go together. Keep one.")

    def weka_words(self, unsaid: str = "") -> Iterator[str]:
        return super().weka_words("-replace" if self.remove else "")

    def transform(self, data: Dataset, class_index: int | None) -> Dataset:
        pattern = _java_pattern(self.find)
        replacement = _java_replacement("" if self.remove else self.replace, pattern)
        attributes = list(data.attributes)
        for index in in_range(self.attributes, len(attributes), self.invert):
            name = pattern.sub(replacement, data.attributes[index].name, count=not self.all)
            attributes[index] = attributes[index]._replace(name=name)
        refuse_repeated_names(attributes, data.source)
        return replace(data, attributes=tuple(attributes))

    def fit(self, data: Dataset, class_index: int | None) -> Fitted:
        return super().fit(data, class_index)._replace(class_index=class_index)


def _java_pattern(text: str) -> re.Pattern[str]:
    """Java's syntax, where Python's has the same meaning or only another spelling."""
    try:
        if re.search(r"\[[^\]]*(\[|&&)", re.sub(r"\\.", "_", text)):
            raise re.error("a set inside a set")
        respelled = re.sub(r"(\\.)|\(\?<(?=[A-Za-z])", lambda part: part[1] or "(?P<", text)
        return re.compile(respelled, re.ASCII)
    except (re.error, ValueError, OverflowError, RecursionError) as failure:
        raise OptionError(
            f"Cannot use -find {text!r}: {failure}. Put \\ before a sign that stands for itself, "
            "and write a set of characters as [a-z]."
        ) from None


def _java_replacement(text: str, pattern: re.Pattern[str]) -> str:
    """Java's `$1`, `${name}` and `\\$` as a template for `pattern.sub`."""

    def respelled(part: re.Match[str]) -> str:
        if part["name"] in pattern.groupindex:
            return rf"\g<{part['name']}>"
        digits = part["digits"] or ""
        for end in range(min(len(digits), 9), 0, -1):  # as many digits as make a group's number
            if int(digits[:end]) <= pattern.groups:
                return rf"\g<{digits[:end]}>{digits[end:]}"
        if part[0].startswith("$") or part[0] == "\\":
            raise OptionError(
                f"In -replace {text!r}, {part[0]} names no group of -find. "
                f"For the sign itself, write \\{part[0][0]}."
            )
        return (part["escaped"] or part[0]).replace("\\", r"\\")

    return REPLACEMENT_PART.sub(respelled, text)


class RenameNominalValues(Filter):
    """Rename labels."""

    weka_name = ATTRIBUTE + "RenameNominalValues"
    example = "-R last -N y:yes,n:no"

    attributes: str = text_option("-R", "", "The attributes, by position or by name.", "RANGE")
    invert: bool = invert_option()
    replacements: str = text_option(
        "-N", "", "Each label and its new name. Labels with one name are merged.", "OLD:NEW,..."
    )
    ignore_case: bool = option("-I", False, "Match the old labels in capitals or small letters.")

    def transform(self, data: Dataset, class_index: int | None) -> Dataset:
        key: Callable[[str], str] = str.lower if self.ignore_case else str
        new_label = {key(old): new for old, new in self._pairs()}

        def convert(attribute: Attribute, column: Column) -> Converted:
            becomes = [new_label.get(key(label), label) for label in attribute.labels]
            return relabelled(attribute, column, becomes, becomes)

        chosen = (i for i in self._chosen(data) if data.attributes[i].kind == "nominal")
        return convert_columns(data, chosen, convert)

    def _pairs(self) -> Iterator[tuple[str, str]]:
        listed = self.replacements.rstrip(",")
        for pair in listed.split(",") if listed else ():
            old, _, new = pair.partition(":")
            if not old or not new or ":" in new:
                raise OptionError(f"-N needs pairs, such as y:yes,n:no, but has {pair!r}.")
            yield old.strip(), new.strip()

    def _chosen(self, data: Dataset) -> list[int]:
        """A range if it can be one, and otherwise names."""
        try:
            return in_range(self.attributes, len(data.attributes), self.invert)
        except OptionError:
            named = attributes_named([self.attributes], data.names, data.source)
        if self.invert:
            note("As in Weka, -V does nothing when -R has names. Give positions to invert them.")
        return named


class MergeManyValues(Filter):
    """Merge some labels of an attribute into one."""

    weka_name = ATTRIBUTE + "MergeManyValues"
    example = "-C 1 -R 2,3 -L other"

    attribute: str = attribute_option("The nominal attribute")
    label: str = text_option("-L", "merged", "The merged label, which comes last.")
    labels: str = range_option("1,2", "The labels to merge, by position.")
    ignore_class: bool = ignore_class_option()

    def transform(self, data: Dataset, class_index: int | None) -> Dataset:
        index = attribute_index(self.attribute, data.names, weka=True, source=data.source)
        name, kind, labels, *_ = data.attributes[index]
        if kind != "nominal":
            problem = f"{name!r} is {kind}, and has no labels to merge. Name another with -C."
            raise DataError(problem, source=data.source)
        if index == class_index and not self.ignore_class:
            raise OptionError(f"{name!r} is the class. Add -unset-class-temporarily to change it.")
        merged = set(in_range(self.labels, len(labels), noun=f"label of {name!r}"))
        becomes = [self.label if code in merged else label for code, label in enumerate(labels)]
        kept = [*(label for label in becomes if label != self.label), self.label]
        return convert_columns(data, [index], partial(relabelled, labels=kept, becomes=becomes))
