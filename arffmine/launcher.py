"""What a script says to start Weka: `java -Xmx2g -cp weka.jar weka.Run .Apriori -t data.arff`."""

import re
from collections.abc import Callable, Iterable, Sequence

from arffmine.errors import OptionError

JAVA = ("java", "javaw")
JAVA_OPTIONS = ("-X", "-D", "-cp", "-classpath", "--class-path", "--add-opens")
WEKA_CLASS = r"weka(\.[a-z]\w*)*\.[A-Z]\w*"
RUN, RUN_FLAGS = "weka.Run", ("-no-scan", "-no-load", "-match-anywhere")


def without_launcher(words: Sequence[str], classes: Callable[[], Iterable[str]]) -> list[str]:
    """From the class's full name on. `classes` is asked only for a short name."""
    if words and _starts_java(words[0]):
        start = next((at for at, word in enumerate(words) if re.fullmatch(WEKA_CLASS, word)), None)
        if start is None:
            raise OptionError(
                "This Java line names none of Weka's classes. Add one, such as "
                "weka.associations.Apriori, before its options."
            )
        words = words[start:]
    if words and words[0] == RUN:
        words = [word for word in words[1:] if word not in RUN_FLAGS]
        if not words:
            raise OptionError(f"{RUN} needs a class after it, such as .Apriori.")
    elif not words or not words[0].startswith("."):
        return list(words)
    return [full_class_name(words[0], classes()), *words[1:]]


def full_class_name(word: str, classes: Iterable[str]) -> str:
    """The class that ends in `.Apriori` or `Apriori`; or the word itself, if none does."""
    ending = "." + word.removeprefix(".")
    meant = [name for name in classes if name.startswith("weka.") and name.endswith(ending)]
    if len(meant) > 1:
        raise OptionError("\n  ".join([f"{word} may be any of these. Name one in full:", *meant]))
    return meant[0] if meant else word


def _starts_java(word: str) -> bool:
    """The program, or one of its own options if the user left the program out."""
    program = word.lower().replace("\\", "/").rpartition("/")[2].removesuffix(".exe")
    return program in JAVA or word.startswith(JAVA_OPTIONS)
