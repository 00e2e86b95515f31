"""The squares that a scenario names, in its units, fires, orders and events, and moving them with the ground."""

import re
from collections.abc import Callable, Iterator, MutableMapping
from typing import Any

from game.files.toml_edit import edited_text, parse_for_editing
from game.files.toml_text import TomlText
from rules.base.errors import Refusal
from rules.base.names import fold_key
from rules.field.squares import Square

_KEYS = ("at", "to", "square", "squares")
_NUMBERS = re.compile(r"[\[\](),\s\d-]+")


def squares_in(text: str) -> set[Square]:
    return {square for _, _, squares in _named(TomlText(text.encode()).values()) for square in squares}


def with_squares_moved(text: str, move: Callable[[Square], Square | None]) -> str:
    """`move` gives None for a square that is gone. A unit there will deploy in its zone, and a fire goes too."""
    if all(move(square) == square for square in squares_in(text)):
        return text
    document = parse_for_editing(text)
    for heading in list(document):
        part, tables = fold_key(heading), document[heading]
        gone = []
        for number, top in enumerate(tables if isinstance(tables, list) else [tables]):
            for table, key, squares in list(_named(top)):
                kept = [list(new) for new in map(move, squares) if new]
                if kept and kept != [list(square) for square in squares]:
                    table[key] = kept if fold_key(key) == "squares" else kept[0]
                elif not kept and part == "fire":
                    gone.append(number)
                elif not kept and part == "unit":
                    _forget(top, table, key)
                elif not kept:
                    cause = f"{part.capitalize()} {number + 1} uses {list(squares[0])}, which would be off the map"
                    raise Refusal(f"{cause}. Change it first, under Units.")
        if gone and isinstance(tables, list):
            for number in reversed(gone):
                del tables[number]
    return edited_text(document)


def _forget(unit: MutableMapping[str, Any], table: MutableMapping[str, Any], key: str) -> None:
    """Its own square, or the whole of an order that has one."""
    del unit[key if table is unit else next(name for name in unit if unit[name] == table)]


def _named(value: Any) -> Iterator[tuple[MutableMapping[str, Any], str, list[Square]]]:
    """Each table and key that holds squares, with those squares."""
    if isinstance(value, list):
        for each in value:
            yield from _named(each)
    elif isinstance(value, MutableMapping):
        for key, each in value.items():
            if fold_key(key) in _KEYS and _NUMBERS.fullmatch(str(each)):
                numbers = list(map(int, re.findall(r"-?\d+", str(each))))
                if numbers and len(numbers) % 2 == 0:
                    yield value, key, list(zip(numbers[::2], numbers[1::2], strict=True))
            else:
                yield from _named(each)
