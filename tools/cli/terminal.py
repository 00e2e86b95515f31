"""Printing to the terminal, without control characters that could move the cursor or set a colour."""

import errno
import os
import re
import sys
from typing import TextIO

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: object) -> str:
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", str(text))


def print_result(text: object = "") -> None:
    """To standard output."""
    _print(text, sys.stdout)


def print_message(text: object) -> None:
    """To standard error."""
    _print(text, sys.stderr)


def _print(text: object, stream: TextIO) -> None:
    """Ignores a closed pipe, as from `head`, since the command still has its files to write."""
    try:
        print(printable(text), file=stream, flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # the second is Windows' word for it
            raise
