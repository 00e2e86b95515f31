"""Distances as they are shown. The rules and the files keep yards, and this computer may show metres instead."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from game.files.folders import user_folder
from game.files.source import write_atomically
from rules.base.words import counted

if TYPE_CHECKING:  # `wartable --help` imports this module, and must not wait for the rules
    from rules.model.log import LogLine
    from rules.model.sheet import Stat

METRES_A_YARD = 0.9144


def unit() -> str:
    """Either "yards" or "metres"."""
    return _remembered(_file())


def set_unit(name: str) -> None:
    write_atomically(_file(), f"{name}\n".encode())
    reread_unit()


def reread_unit() -> None:
    """For a process that is told that another has changed it."""
    _remembered.cache_clear()


def from_yards(yards: float) -> float:
    return yards * METRES_A_YARD if unit() == "metres" else yards


def to_yards(typed: float) -> float:
    return typed / from_yards(1)


def length(yards: float) -> str:
    """Such as "1,200 yards" or "1,097 metres"."""
    shown = round(from_yards(yards))
    return f"{shown:,} {unit().removesuffix('s') if shown == 1 else unit()}"


def stat_text(stat: "Stat") -> str:
    return _converted(stat.shown, stat.yards)


def log_note(line: "LogLine") -> str:
    return _converted(line.note, line.yards)


def _converted(words: str, yards: float) -> str:
    return words.replace(counted(yards, "yard"), length(yards), 1) if yards and unit() == "metres" else words


def _file() -> Path:
    return user_folder("distances.txt")


@cache
def _remembered(file: Path) -> str:
    try:
        return "metres" if b"met" in file.read_bytes().lower() else "yards"
    except OSError:
        return "yards"
