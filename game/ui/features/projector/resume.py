"""Which battle the players' window was showing, so that it reopens when that battle is resumed."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from game.files.folders import user_folder
from game.files.source import write_atomically
from rules.base.errors import BadInput


class Showing(Struct, frozen=True):
    battle: str = ""  # the path of its save
    covered: bool = False  # it was frozen or blacked out, so the battle may hold a surprise


def _file() -> Path:
    return user_folder("projecting.json")


def load_showing() -> Showing:
    try:
        return msgspec.json.decode(_file().read_bytes(), type=Showing)
    except (OSError, msgspec.MsgspecError):
        return Showing()


def save_showing(showing: Showing) -> None:
    with suppress(BadInput):  # F2 still opens it
        write_atomically(_file(), msgspec.json.encode(showing))
