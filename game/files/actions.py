"""Action files: one JSON object a line."""

from collections.abc import Iterator
from io import StringIO
from pathlib import Path

from msgspec.structs import replace

from game.files.json_text import parse_json
from game.files.source import LARGEST_TEXT, as_text, read_file
from game.files.templates import Library
from rules.action import Action
from rules.errors import BadInput, WartableError
from rules.history import History
from rules.overrides import Add
from rules.play import read_action, resolve
from rules.system import System


def run_actions(history: History, path: Path) -> None:
    """Applies all of them, or none."""
    data = read_file(path, LARGEST_TEXT)
    trial = History(history.battle)
    try:
        for number, action in list(_actions(history.battle.system, as_text(data))):
            try:
                trial.commit(resolve(trial.battle, action))
            except WartableError as error:
                raise BadInput(f"line {number}: {error}") from None
    except BadInput as error:
        raise error.within(path) from None
    history.extend(trial)


def _actions(system: System, text: str) -> Iterator[tuple[int, Action]]:
    library = Library(system)
    for number, line in enumerate(StringIO(text, newline=None), 1):
        if not line.strip():
            continue
        typed = parse_json(line.rstrip(), number)
        try:
            if not isinstance(typed, dict):
                raise BadInput('each line is one action, such as {"do": "end_turn"}.')
            action = read_action(system, typed)
            if isinstance(action, Add):
                action = replace(action, values=library.filled(action.values))
        except BadInput as error:
            raise error.within(f"line {number}") from None
        yield number, action
