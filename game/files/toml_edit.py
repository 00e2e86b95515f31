"""Editing TOML with tomlkit, keeping each comment with the table below it."""

import re
from textwrap import indent

import tomlkit

_MOVED = "#\ue000"  # marks a comment that belongs above its table's heading
_ABOVE = re.compile(r"^((?:[ \t]*#.*\n)+)([ \t]*\[.*\n)?", re.MULTILINE)
_BELOW = re.compile(rf"^(.*\n)((?:{_MOVED}.*\n)+)", re.MULTILINE)


def parse_for_editing(text: str) -> tomlkit.TOMLDocument:
    """tomlkit gives a comment to the table above it, and would delete or move it with that one."""
    return tomlkit.parse(_ABOVE.sub(lambda found: found[2] + indent(found[1], _MOVED) if found[2] else found[1], text))


def edited_text(document: tomlkit.TOMLDocument) -> str:
    """The text of a document from `parse_for_editing`, with its comments back in place."""
    return _BELOW.sub(lambda found: found[2].replace(_MOVED, "") + found[1], tomlkit.dumps(document))
