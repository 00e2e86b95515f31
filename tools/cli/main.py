"""The `wartable` command. A mistake in input is one message and exit status 2, never a traceback."""

import atexit
import gc
import os
import sys
from collections.abc import Callable
from io import TextIOWrapper

from rules.base.errors import BadInput, WartableError, suggestion

COMMANDS = (
    "render",
    "carry",
    "recap",
    "serve",
    "distances",
    "status",
    "range",
    "route",
    "odds",
    "run",
    "simulate",
    "map",
    "log",
    "replay",
    "template",
)


def main(arguments: list[str] | None = None) -> None:
    tune_interpreter()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            # Left to itself, Windows fills a file or a pipe in a code page that lacks most letters.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        _dispatch(sys.argv[1:] if arguments is None else arguments)
    except MemoryError:
        _fail("there is not enough memory for this. A smaller map or picture would need less.")
    except (WartableError, OSError) as error:
        _fail(error)
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        from game.ui.shell.bugs import report

        _fail(f"Wartable has met a bug of its own ({type(error).__name__}). {report(error)}", 70)


def _fail(cause: object, status: int = 2) -> None:
    from tools.cli.terminal import print_message

    print_message(f"wartable: {cause}")
    sys.exit(status)


def tune_interpreter() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads only slow the start
    # A battle is very many small tuples, with no cycles to look for.
    gc.set_threshold(50_000, 5, 10)
    atexit.register(gc.freeze)  # or Python would search all that is left for cycles, several times
    # A frame lets go of the interpreter often, and a job must soon give it back.
    # Windows waits in whole milliseconds: less would round to none, and the waiting thread would spin.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0002)


def _dispatch(arguments: list[str]) -> None:
    first = arguments[0] if arguments else ""
    if first.lower() == "help":
        first, arguments = "--help", [*arguments[1:], "--help"]
    completing = "_WARTABLE_COMPLETE" in os.environ  # the shell, asking what Tab should offer
    gc.set_threshold(200_000)  # more than a quick command makes, or the window before its first frame
    if len(arguments) < 2 and first.lower() not in COMMANDS and not first.startswith("-") and not completing:
        open_window(first or None)  # without waiting for the command line's own libraries
        return
    from tools.cli.commands import app

    if first.lower() in COMMANDS:
        arguments = [first.lower(), *arguments[1:]]
    app(arguments, prog_name="wartable")


def open_window(file: str | None) -> None:
    if file and not os.path.lexists(file):
        _refuse_a_misspelt_command(file)
    import_window()(file)


def import_window() -> Callable[[str | None], None]:
    """Gives the function that runs it. Modules last for good, so the collector need never look through them."""
    for unused in ("mixer", "mixer_music", "_debug", "system"):  # which pygame then does without
        sys.modules.setdefault(f"pygame.{unused}", None)  # type: ignore[arg-type]
    gc.disable()
    from game.ui.screens.startup import run

    gc.freeze()
    gc.enable()
    return run


def _refuse_a_misspelt_command(word: str) -> None:
    from difflib import get_close_matches

    if get_close_matches(word.lower(), COMMANDS, cutoff=0.75):
        raise BadInput(f'"{word}" is neither a command nor a file.{suggestion(word, COMMANDS)}')
