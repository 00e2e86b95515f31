"""Making an action out of the keys that were typed for it."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from rules.base.errors import BadInput, suggestion
from rules.base.names import fold_key
from rules.base.schema import build
from rules.model.action import Action
from rules.model.system import System


@cache
def by_word(system: System, *more: type[Action]) -> dict[str, type[Action]]:
    """Each action's class, by its `"do"` word. A rule set's own action replaces a common one of the same name."""
    from rules.actions.common import COMMON_ACTIONS

    every: list[type[Action]] = [*COMMON_ACTIONS, *more, *system.actions]
    return {str(action.__struct_config__.tag): action for action in every}


def read_among(known: Mapping[str, type[Action]], typed: Mapping[str, Any]) -> Action:
    keys = {word: value for word, value in typed.items() if fold_key(word) != "do"}
    words = [str(value) for word, value in typed.items() if word not in keys]
    if len(words) != 1:
        raise BadInput('an action needs one "do", such as {"do": "end_turn"}.')
    if fold_key(words[0]) not in known:
        raise BadInput(f'unknown action "{words[0][:80]}".{suggestion(words[0], known)}')
    if fold_key(words[0]) == "attack" and "square" in map(fold_key, keys):
        return build(known["attack_work"], keys)
    return build(known[fold_key(words[0])], keys)
