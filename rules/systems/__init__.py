"""The rule sets. Each is a package here with a `SYSTEM`, imported when a battle first needs it."""

from importlib import import_module

from rules.base.errors import BadInput, suggestion
from rules.base.names import fold_key
from rules.model.system import System

NAMES = ("ex3", "ex2", "many-hands", "fate", "large-scale")
DEFAULT = NAMES[0]


def system_named(name: str) -> System:
    package = fold_key(name)
    if package not in map(fold_key, NAMES):
        raise BadInput(f'"{name[:80]}" is not a rule set.{suggestion(name, NAMES)}')
    system: System = import_module(f"{__name__}.{package}").SYSTEM
    return system
