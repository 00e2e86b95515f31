"""Action files: one JSON object a line."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.files.json_text import parse_json
from game.files.kinds import ACTIONS, expecting
from game.files.portraits import portrait_named, with_portrait
from game.files.source import LARGEST_TEXT, DiskSource, as_text, read_file
from game.files.templates import Library
from rules.actions.events import SetEvent
from rules.actions.overrides import Add, Edit
from rules.base.errors import BadInput, error_context
from rules.base.numerals import typed_float
from rules.model.action import Action
from rules.model.system import System
from rules.play import read_action


def read_actions(system: System, path: Path) -> list[tuple[str, Action]]:
    """Each action with its place in the file, as `Session.run_script` takes them."""
    with expecting(path, ACTIONS):
        data = read_file(path, LARGEST_TEXT)
        with error_context(path):
            actions = _actions(system, as_text(data), path.parent)
            return [(f"{path}: line {number}", action) for number, action in actions]


def _actions(system: System, text: str, folder: Path) -> Iterator[tuple[int, Action]]:
    library, portrait = Library(system), partial(portrait_named, DiskSource(folder))
    for number, line in enumerate(StringIO(text, newline=None), 1):
        if not line.strip():
            continue
        if line.strip() in ("[", "{") or line.rstrip().endswith("},"):
            raise BadInput(f"line {number}: write each action whole on its own line, with no comma after it.")
        typed = parse_json(line.rstrip(), number, typed_float)
        with error_context(f"line {number}"):
            if not isinstance(typed, dict):
                raise BadInput('each line is one action, such as {"do": "end_turn"}.')
            action = with_templates(read_action(system, typed), library, portrait)
        yield number, action


def with_templates(action: Action, library: Library, portrait: Callable[..., str]) -> Action:
    """With the templates, Charms and portraits that it names filled in."""
    if isinstance(action, SetEvent):
        return replace(action, actions=actions_with_templates(action.actions, library, portrait))
    if isinstance(action, Add):
        action = replace(action, values=library.filled(action.values))
    if isinstance(action, Add | Edit):
        action = replace(action, values=with_portrait(library.charms.filled(action.values), portrait))
    return action


def actions_with_templates(
    actions: Iterable[dict[str, Any]], library: Library, portrait: Callable[..., str]
) -> tuple[dict[str, Any], ...]:
    filled = []
    for number, typed in enumerate(actions, 1):
        with error_context("actions", f"number {number}"):
            action = with_templates(read_action(library.system, typed), library, portrait)
        filled.append(action.as_keys())
    return tuple(filled)
