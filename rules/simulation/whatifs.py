"""The same battle with one thing changed."""

from collections.abc import Sequence

from msgspec import Struct

from rules import play
from rules.actions.events import RemoveEvent
from rules.actions.settings import LayStratagem
from rules.base.errors import BadInput, WartableError, error_context, suggestion
from rules.base.names import find, fold, fold_key
from rules.base.schema import KeyInfo, read_value
from rules.model.action import Action
from rules.model.battle import Battle
from rules.model.sides import Stratagem
from rules.model.unit import Unit
from rules.simulation.playout import contenders
from rules.simulation.traits import MANY, PRESENT, setting, stepped, traits, value_of

MOST_TRIED = 4  # units of a side
MOST_VALUES = 64
NEARBY = 6  # values either side of a trait's own that are tried, when none are given


class WhatIf(Struct, frozen=True):
    label: str
    actions: tuple[Action, ...] = ()  # the Storyteller's overrides that bring it about
    value: str = ""  # of the trait that it varies, in words

    def applied(self, battle: Battle) -> Battle:
        try:
            for action in self.actions:
                battle = play.resolve(battle, action, quiet=True).battle
            contenders(battle)
        except WartableError as error:
            raise BadInput(str(error)).within(self.label) from None
        return battle

    def then(self, other: "WhatIf") -> "WhatIf":
        """Both changes."""
        return WhatIf(f"{self.label}; {other.label}", self.actions + other.actions) if self.actions else other

    def is_legal(self, battle: Battle) -> bool:
        try:
            self.applied(battle)
        except BadInput:
            return False
        return True


AS_IT_IS = WhatIf("As it is")


def with_stratagem(battle: Battle, name: str, side: str) -> WhatIf:
    known = {fold_key(word): each for each in _stratagems(battle) for word in (each, each.split()[0])}
    if fold_key(name) not in known:
        raise BadInput(f'There is no stratagem "{name[:80]}".{suggestion(name, _stratagems(battle))}')
    stratagem = Stratagem(known[fold_key(name)], battle.side(side).name)
    return WhatIf(f"{stratagem.name.capitalize()} for {stratagem.side}", (LayStratagem(stratagem=stratagem),))


def each_stratagem(battle: Battle) -> list[WhatIf]:
    return [with_stratagem(battle, name, side) for name in _stratagems(battle) for side in contenders(battle)]


def _stratagems(battle: Battle) -> tuple[str, ...]:
    if not battle.system.stratagems:
        raise BadInput(f"{battle.system.title} has no stratagems.")
    return battle.system.stratagems


def units_called(battle: Battle, who: str) -> list[Unit]:
    """One unit, or a side's groups, or its individuals if it has no groups."""
    if named := battle.units.get(who) or battle.awaited(who) or find(who, battle.units.values()):
        return [named]
    if units := [unit for unit in battle.roster if fold(unit.side) == fold(who) and unit.standing]:
        return [unit for unit in units if unit.group] or units
    names = [*(unit.name for unit in battle.roster), *(side.name for side in battle.sides)]
    raise BadInput(f'There is no unit or side "{who[:200]}".{suggestion(who, names)}')


def without(battle: Battle, units: Sequence[Unit]) -> WhatIf:
    return _with_value(battle, units, PRESENT, False)


def without_event(battle: Battle, index: int) -> WhatIf:
    words = battle.events[index].say
    quoted = f': "{words[:40]}{"…" * (len(words) > 40)}"' if words else ""
    return WhatIf(f"Without event {index + 1}{quoted}", (RemoveEvent(number=index + 1),))


def over_trait(battle: Battle, who: str, trait: str, values: Sequence[object] = ()) -> list[WhatIf]:
    """A what-if for each value of a unit's or a side's trait. With no values given, those near its own."""
    units, known = units_called(battle, who), traits(battle)
    if (entry := known.get(fold_key(trait))) is None:
        raise BadInput(f'{battle.system.title} has no trait "{trait[:80]}" to vary.{suggestion(trait, known)}')
    if len(values) > MOST_VALUES:
        raise BadInput(f"{entry.key}: that is {len(values):,} values. The limit is {MOST_VALUES}.")
    with error_context(entry.key):
        checked = [read_value(entry, value) for value in values] or _usual_values(battle, units[0], entry)
    tried = sorted(units, key=battle.system.survivors)
    del tried[MOST_TRIED // 2 : -MOST_TRIED // 2]  # a value fails first for the smallest or the largest
    return [
        _with_value(battle, units, entry, value)
        for value in dict.fromkeys(checked)
        if values or _changed(battle, units if entry is PRESENT else tried, entry, value)
    ]


def by_steps(battle: Battle, units: Sequence[Unit], entry: KeyInfo, steps: int) -> WhatIf | None:
    """Each unit's trait moved so far from its own value, or as far as it goes. None if none goes all the way."""
    values = ((unit, _furthest(battle, unit, entry, steps)) for unit in units)
    moved = [(unit, value) for unit, value in values if value is not None]
    if all(value != stepped(battle, unit, entry, steps) for unit, value in moved):
        return None
    actions = tuple(action for unit, value in moved for action in setting(battle, unit, entry, value))
    unit, value = moved[0]
    was = not value if entry.kind == "bool" else value_of(battle, unit, entry)
    if entry is PRESENT:
        return without(battle, [unit for unit, _ in moved])
    if len(moved) == 1:
        return WhatIf(f"{unit.name}: {entry.title} {_shown(value)} (was {_shown(was)})", actions)
    if entry.kind == "bool":
        change = _shown(value)
    elif entry.kind != "choice" and any(value_of(battle, each, entry) > MANY for each, _ in moved):
        change = f"{2 ** (steps / 3) - 1:+.0%}"
    else:
        change = f"{steps:+}"
    return WhatIf(f"All of {unit.side}: {entry.title} {change}", actions)


def _furthest(battle: Battle, unit: Unit, entry: KeyInfo, steps: int) -> object:
    values = (stepped(battle, unit, entry, fewer) for fewer in range(steps, 0, -1 if steps > 0 else 1))
    return next((value for value in values if value is not None and _can_take(battle, unit, entry, value)), None)


def _with_value(battle: Battle, units: Sequence[Unit], entry: KeyInfo, value: object) -> WhatIf:
    name = units[0].name if len(units) == 1 else units[0].side
    actions = tuple(action for unit in units for action in setting(battle, unit, entry, value))
    if entry is PRESENT:
        name = f"the groups of {name}" if len(units) > 1 and units[0].group else name
        return WhatIf(f"{'With' if value else 'Without'} {name}", actions, _shown(value))
    return WhatIf(f"{name}: {entry.title} {_shown(value)}", actions, _shown(value))


def _usual_values(battle: Battle, unit: Unit, entry: KeyInfo) -> list[object]:
    if entry.kind in ("choice", "bool"):
        return [*entry.choices] or [False, True]
    return [value for steps in range(-NEARBY, NEARBY + 1) if (value := stepped(battle, unit, entry, steps)) is not None]


def _changed(battle: Battle, units: Sequence[Unit], entry: KeyInfo, value: object) -> Battle | None:
    """None unless the change is legal, and leaves each group a group and each unit in the fight."""
    try:
        changed = _with_value(battle, units, entry, value).applied(battle)
    except BadInput:
        return None
    kept = ((now := changed.enlisted(unit.id)).group == unit.group and now.standing for unit in units)
    return changed if entry is PRESENT or all(kept) else None


def _can_take(battle: Battle, unit: Unit, entry: KeyInfo, value: object) -> bool:
    """Whether the value is legal, stays as given, and means something for this unit."""
    if entry.key == "essence" and not battle.system.is_exalted(unit):
        return False
    changed = _changed(battle, [unit], entry, value)
    return bool(changed and (entry is PRESENT or value_of(changed, changed.enlisted(unit.id), entry) == value))


def _shown(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)
