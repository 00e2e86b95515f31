"""The report that is left when the window meets a bug."""

import platform
import traceback
from datetime import datetime

import pygame

from game.files.folders import user_folder


def place_of(error: Exception) -> str:
    """The same for each time that one bug is met."""
    return f"{type(error)} {traceback.format_tb(error.__traceback__)[-1]}"


def report(error: Exception) -> str:
    """Writes it, and gives what to tell the Storyteller."""
    path = user_folder("reports") / f"bug-{datetime.now():%Y-%m-%d-%H%M%S}.txt"
    machine = f"{platform.platform()}, Python {platform.python_version()}, pygame-ce {pygame.__version__}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{machine}\n\n{''.join(traceback.format_exception(error))}\n")
    except OSError as failure:
        where = f"The report could not be written ({failure.strerror}). The fault was: {error!r}"
    else:
        where = f"A report is in:\n{path}"
    return f"The fault is Wartable's. Your battle stands at its last finished step.\n\n{where}"
