"""Words for the terminal. A name from a file can never move the cursor or set a colour."""

import re
import sys

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def harmless(text: object) -> str:
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", str(text))


def say(text: object = "") -> None:
    """A result."""
    print(harmless(text))


def tell(text: object) -> None:
    """A message."""
    print(harmless(text), file=sys.stderr)
