"""Action files: one JSON object a line."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.files.source import as_text, read_file
from game.files.templates import Library
from rules.action import Action
from rules.errors import BadInput, WartableError
from rules.history import History
from rules.overrides import Add
from rules.play import read_action, resolve
from rules.system import System


def run_actions(history: History, path: Path) -> None:
    """Applies all of them, or none."""
    text = read_file(path)
    trial = History(history.battle)
    try:
        actions = list(_actions(history.battle.system, as_text(text)))
        for number, action in actions:
            try:
                trial.commit(resolve(trial.battle, action))
            except WartableError as error:
                raise BadInput(f"line {number}: {error}") from None
    except BadInput as error:
        raise error.within(path) from None
    history.extend(trial)


def _actions(system: System, text: str) -> Iterator[tuple[int, Action]]:
    library = Library(system)
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        try:
            if line.strip():
                action = read_action(system, _object(line.strip()))
                if isinstance(action, Add):
                    action = replace(action, values=library.filled(action.values))
                yield number, action
        except BadInput as error:
            raise error.within(f"line {number}") from None


def _object(line: str) -> dict[str, Any]:
    try:
        typed = json.loads(line, object_pairs_hook=_once_each, parse_int=_whole_number)
        json.dumps(typed, ensure_ascii=False).encode()  # half of a surrogate pair could never be saved
    except json.JSONDecodeError as error:
        curly = ' Use straight quotes (") rather than curly ones.' if "“" in line else ""
        raise BadInput(f"column {error.colno}: this is not JSON: {error.msg}.{curly}") from None
    except UnicodeError:
        raise BadInput("it holds a \\u escape that is no character.") from None
    except RecursionError:
        raise BadInput("it is nested too deeply.") from None
    if not isinstance(typed, dict):
        raise BadInput('each line is one action, such as {"do": "end_turn"}.')
    return typed


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    typed: dict[str, Any] = {}
    for key, value in pairs:
        if key in typed:
            raise BadInput(f'"{key[:80]}" is given twice.')
        typed[key] = value
    return typed


def _whole_number(digits: str) -> int:
    if len(digits) > 18:
        raise BadInput(f"{digits[:18]}... is far too large a number.")
    return int(digits)
