"""The two errors that users see: `BadInput` for malformed input, and `Refusal` for what the rules forbid."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class WartableError(Exception):
    """Its text is for the Storyteller to read. It is shown as it is, with no traceback."""


class BadInput(WartableError):
    """A mistake in a file, a form or a command.

    The innermost code gives the cause, and each caller adds where it was: `with error_context("ford.toml"):`.
    """

    def within(self, *places: object) -> "BadInput":
        return BadInput(": ".join([*(str(place) for place in places if place), str(self)]))


class Refusal(WartableError):
    """A well-formed action that the rules do not allow. Nothing has changed."""


@contextmanager
def error_context(*places: object, refusals: bool = False) -> Iterator[None]:
    """Prefixes these places to any `BadInput` raised inside. With `refusals`, a `Refusal` becomes one too."""
    try:
        yield
    except BadInput as error:
        raise error.within(*places) from None
    except Refusal as refusal:
        if not refusals:
            raise
        raise BadInput(str(refusal)).within(*places) from None


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence, with its leading space, that offers the nearest valid name or lists a few."""
    from difflib import get_close_matches

    names = {name.casefold(): name for name in known}
    typed = word.casefold()[:200]
    part_of = [name for name in names if len(typed) > 2 and typed in name]
    if nearest := get_close_matches(typed, names, 1, 0.8) or part_of or get_close_matches(typed, names, 1, 0.6):
        return f' Did you mean "{names[nearest[0]]}"?'
    shown = ", ".join(list(names.values())[:12]) + (", ..." if len(names) > 12 else "")
    return f" Choose from: {shown}." if names else ""
