"""Tells a file's kind from its contents, so that it is neither misread nor overwritten by mistake."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from game.files.source import file_stamp, locate
from rules.base.errors import BadInput


class FileKind(Struct, frozen=True):
    noun: str
    signature: bytes  # a pattern that matches its beginning
    hint: str = ""
    suffixes: tuple[str, ...] = ()  # only of the kinds that hold the Storyteller's work


_OPEN = 'Open it from the start screen, or with "wartable FILE".'
_JSON = rb"\s*[\[{]"
BATTLE = FileKind("a saved battle", rb"SQLite format 3\0.{52}Wtbl", _OPEN, (".battle",))
MAP = FileKind(
    "a map", rb"\s*(<[?!][^>]*>\s*)*<map\b|" + _JSON + rb'.*"(layers|tilesets)"\s*:\s*\[', _OPEN, (".tmx", ".tmj")
)
SCENARIO = FileKind("a scenario", rb"(.*\n)?[ \t]*map[ \t]*=[ \t]*[\"']", _OPEN, (".toml",))
_IMPORT = 'To make a map of it, use Import a picture, or "wartable map import".'
PICTURE = FileKind("a picture", rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|GIF8[79]a|....ftypavi[fs]", _IMPORT)
PDF = FileKind("a PDF", rb"%PDF-", _IMPORT)
VTT = FileKind("a Universal VTT file", _JSON + rb'.*"pixels_per_grid"\s*:', _IMPORT)
ACTIONS = FileKind("a file of actions", rb'\s*\{[^\n]*"do"\s*:', 'Apply it with "wartable run FILE ACTIONS".')
STAT_BLOCKS = FileKind(
    "a file of stat blocks",
    _JSON + rb'.*"(health_level_0s|join_?battle|battlegroup|qc_attacks)"\s*:',
    'Use Import in the library, or "wartable template import".',
)
KINDS = (
    *(BATTLE, PICTURE, PDF, FileKind("a zip archive or an office document", rb"PK\x03\x04")),
    FileKind("a web page", rb"\s*<(!doctype )?html"),
    FileKind("a tileset", rb"\s*(<[?!][^>]*>\s*)*<tileset\b", "Open a map that uses it."),
    *(ACTIONS, VTT, STAT_BLOCKS, MAP, SCENARIO),
)
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".avif")
VTT_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
IMPORT_SUFFIXES = (*PICTURE_SUFFIXES, ".pdf", *VTT_SUFFIXES)  # of what a map can be made from


class WouldReplace(BadInput):
    """Writing would destroy the Storyteller's work. A command then offers `--force`, and a dialog asks."""


def kind_of(path: Path) -> FileKind | None:
    if not os.path.isfile(path):  # noqa: PTH113 (pathlib raises on a name that is too long)
        return None
    try:
        with path.open("rb") as file:
            start = file.read(2**16).removeprefix(b"\xef\xbb\xbf")
    except OSError:
        return None
    return next((kind for kind in KINDS if re.match(kind.signature, start, re.DOTALL | re.IGNORECASE)), None)


@contextmanager
def expecting(path: Path, *wanted: FileKind) -> Iterator[None]:
    """If reading fails and the file is of another kind, the error says that instead."""
    try:
        yield
    except BadInput:
        found = kind_of(locate(path))
        if found and found not in wanted:
            *others, last = (kind.noun for kind in wanted)
            nouns = f"{', '.join(others)} or {last}" if others else last
            raise BadInput(f"{path}: this is {found.noun}, not {nouns}. {found.hint}".strip()) from None
        if found and found.suffixes and path.suffix.lower() not in _suffixes_of(found):
            advice = f"Rename it so that its name ends in {found.suffixes[0]}."
            raise BadInput(f"{path}: this is {found.noun} under another kind of name. {advice}") from None
        raise


def _suffixes_of(kind: FileKind) -> tuple[str, ...]:
    return (*kind.suffixes, ".json") if kind is MAP else kind.suffixes


def check_replaceable(path: Path) -> None:
    """Raises WouldReplace if the path holds a battle, a map or a scenario, even a damaged one."""
    real = Path(os.path.realpath(path))
    if not (found := file_stamp(real)) or not found[1] or not real.is_file():
        return
    named = (kind for kind in KINDS if {path.suffix.lower(), real.suffix.lower()} & set(kind.suffixes))
    kind = next(named, None) or kind_of(real)
    if kind and kind.suffixes:
        raise WouldReplace(f"{path}: {kind.noun} is there already, and would be lost.")
