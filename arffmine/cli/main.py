"""From words to a result, and from a result or an error to an exit status."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NoReturn

from arffmine import __version__
from arffmine.cli.catalog import commands_with, find, names
from arffmine.errors import AmbiguityError, ArffmineError, OptionError, UnknownOptionError
from arffmine.io.text.guard import guarded, reserve
from arffmine.io.text.output import write_chunks
from arffmine.launcher import without_launcher
from arffmine.machine import keep_freed_memory

if TYPE_CHECKING:
    from arffmine.cli.command import OutputOptions
    from arffmine.results.result import Result

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


def run(line: str | Sequence[str]) -> Any:
    """Run a command line, less the word `arffmine`, and return its result without printing it."""
    from arffmine.options import words_of

    result, output = _execute(without_launcher(words_of(line), names))
    if result is not None and output.output:
        result.save(output.output, output.format)
    return result


def _execute(words: Sequence[str]) -> tuple["Result | None", "OutputOptions"]:
    from arffmine.cli.command import SEVERAL_FILES, OutputOptions
    from arffmine.options import parse_words

    name, *rest = words or [""]
    command = find(name)
    groups = command.groups
    try:
        arguments, keywords = parse_words(rest, *groups, passes_on=command.passes_on)
    except UnknownOptionError as error:
        if not (others := commands_with(error.flag)):
            raise
        problem = f"{name} has no option {error.flag}. These commands do: {', '.join(others)}."
        raise OptionError(problem) from None
    arguments = [name for word in arguments for name in _expanded(word)]
    if len(arguments) not in command.argument_counts:
        raise OptionError(
            f"{name} takes {command.arguments or 'only options'}, but got "
            f"{' '.join(map(repr, arguments)) or 'none'}. "
            f"For example: arffmine {name} {command.examples[0]}"
        )
    shared = [spec.name for spec in OutputOptions.specs if OutputOptions in groups]
    output = OutputOptions(**{key: keywords.pop(key) for key in shared if key in keywords})
    is_list = command.arguments == SEVERAL_FILES and len(arguments) > 1
    command.check(output)
    with guarded():
        reserve(output.output, output.plot)
        result = command.call(*([arguments] if is_list else arguments), **keywords)
    if result is not None and output.plot:
        result.plot(output.plot)
    return result, output


def _expanded(word: str) -> list[str]:
    """The files that `*.txt` means, which Windows' shells leave to each program."""
    if not ("*" in word or ("?" in word and "." in word)) or os.path.exists(word):
        return [word]
    from glob import glob

    return sorted(glob(word.replace("[", "[[]"))) or [word]


def main(words: Sequence[str]) -> int:
    try:
        return _answer_or_ask(without_launcher(words, names))
    except ArffmineError as error:
        print(f"arffmine: {error}", file=sys.stderr)
        return BAD_INPUT
    except MemoryError:
        print("arffmine: Out of memory. Raise the support, or use less data.", file=sys.stderr)
        return BAD_INPUT
    except ImportError as error:  # libraries load late, when memory may have run out
        print(f"arffmine: {error}. Allow more memory, or install arffmine again.", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print("arffmine: Interrupted.", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED


def _answer_or_ask(words: list[str] | None) -> int:
    while words is not None:
        try:
            return _answer(words)
        except AmbiguityError as error:
            from arffmine.cli.asking import ask, question

            print(f"arffmine: {question(error, words)}", file=sys.stderr)
            words = ask(error, words)
    return BAD_INPUT


def _answer(words: Sequence[str]) -> int:
    own = words[: words.index("--")] if "--" in words else words
    if list(words) == ["--version"]:
        write_chunks([f"arffmine {__version__}\n"], None)
    elif not words or {"-h", "-help", "--help"} & set(own):
        from arffmine.cli.help import command_help, overview

        named = words and not words[0].startswith("-")
        write_chunks([command_help(words[0]) if named else overview()], None)
    else:
        result, output = _execute(words)
        if result is not None:
            result.save(output.output, output.format)
            return result.exit_status
    return 0


def console() -> NoReturn:
    """The `arffmine` program. A small job is mostly start-up and shut-down, so both are trimmed."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # starting its threads takes longer
    gc.set_threshold(100_000)  # imports make many objects and no garbage
    keep_freed_memory()
    for ending in [signal.SIGTERM] if sys.platform == "win32" else [signal.SIGTERM, signal.SIGHUP]:
        if signal.getsignal(ending) != signal.SIG_IGN:  # as under nohup
            signal.signal(ending, signal.default_int_handler)  # so that a draft is removed
    status = main(sys.argv[1:])
    # Every output is flushed or has failed by now. Taking the modules apart would only take time.
    atexit._run_exitfuncs()
    sys.stderr.flush()
    os._exit(status)
