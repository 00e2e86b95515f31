"""The same battle with one thing changed, and the search for the change that makes it an even fight."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from rules import play
from rules.actions.overrides import Edit
from rules.actions.settings import LayStratagem
from rules.base.errors import BadInput, WartableError, error_context, suggestion
from rules.base.names import find, fold, fold_key
from rules.base.schema import KeyInfo, form_of, read_value
from rules.model.action import Action
from rules.model.battle import Battle
from rules.model.sides import Stratagem
from rules.model.unit import Unit
from rules.simulation.playout import contenders
from rules.simulation.totals import Totals

MOST_TRIED = 4  # units of a side
MOST_VALUES = 64
FEW = 4  # so few values are all tried, for choices such as spacing are in no order of strength
NEARBY = 6  # values either side of a trait's own that are tried, when none are given


class WhatIf(Struct, frozen=True):
    label: str
    actions: tuple[Action, ...] = ()  # the Storyteller's overrides that bring it about

    def applied(self, battle: Battle) -> Battle:
        try:
            for action in self.actions:
                battle = play.resolve(battle, action, quiet=True).battle
        except WartableError as error:
            raise BadInput(str(error)).within(self.label) from None
        return battle


AS_IT_IS = WhatIf("As it is")


class Trial(Struct, frozen=True):
    what_if: WhatIf
    totals: Totals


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


def traits(battle: Battle) -> list[KeyInfo]:
    """The keys of a unit that can be varied."""
    shape: type[Struct] = battle.system.unit_type
    return [entry for entry in form_of(shape) if entry.kind in ("int", "float", "choice", "bool")]


def units_called(battle: Battle, who: str) -> list[Unit]:
    """One unit, or a side's groups, or its individuals if it has no groups."""
    if named := battle.units.get(who) or battle.awaited(who) or find(who, battle.units.values()):
        return [named]
    if units := [unit for unit in battle.roster if fold(unit.side) == fold(who) and unit.standing]:
        return [unit for unit in units if unit.group] or units
    names = [*(unit.name for unit in battle.roster), *(side.name for side in battle.sides)]
    raise BadInput(f'There is no unit or side "{who[:200]}".{suggestion(who, names)}')


def over_trait(battle: Battle, who: str, trait: str, values: Sequence[object] = ()) -> list[WhatIf]:
    """A what-if for each value of a unit's or a side's trait. With no values given, those near its own."""
    units, known = units_called(battle, who), {entry.key: entry for entry in traits(battle)}
    if (entry := known.get(fold_key(trait))) is None:
        raise BadInput(f'There is no trait "{trait[:80]}" to vary.{suggestion(trait, known)}')
    if len(values) > MOST_VALUES:
        raise BadInput(f"{entry.key}: that is {len(values):,} values. The limit is {MOST_VALUES}.")
    with error_context(entry.key):
        checked = [read_value(entry, value) for value in values] or _usual_values(entry, units[0])
    name = units[0].name if len(units) == 1 else units[0].side
    what_ifs = [
        WhatIf(
            f"{name}: {entry.title} {_shown(value)}",
            tuple(Edit(unit=u.id, values={entry.key: value}) for u in units),
        )
        for value in dict.fromkeys(checked)
    ]
    tried = sorted(units, key=battle.system.survivors)
    del tried[MOST_TRIED // 2 : -MOST_TRIED // 2]  # a value fails first for the smallest or the largest
    return what_ifs if values else [each for each in what_ifs if _keeps_its_kind(battle, each, tried)]


def _usual_values(entry: KeyInfo, unit: Unit) -> list[object]:
    if entry.kind in ("choice", "bool"):
        return [*entry.choices] or [False, True]
    now = getattr(unit, entry.key) or 0
    if now > 4 * NEARBY:
        values = [round(now * 2 ** (step / 3)) for step in range(-NEARBY, NEARBY + 1)]
    else:
        values = [now + step for step in range(-NEARBY, NEARBY + 1)]
    return [value for value in values if entry.minimum <= value <= entry.maximum]


def _keeps_its_kind(battle: Battle, what_if: WhatIf, units: Sequence[Unit]) -> bool:
    """Whether the what-if is legal, and leaves each group a group and each unit in the fight."""
    ids = {unit.id for unit in units}
    edits = tuple(each for each in what_if.actions if isinstance(each, Edit) and each.unit in ids)
    try:
        changed = WhatIf(what_if.label, edits).applied(battle)
    except BadInput:
        return False
    return all((now := changed.enlisted(unit.id)).group == unit.group and now.standing for unit in units)


def _shown(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


class Balance(Struct, frozen=True):
    side: str
    trials: tuple[Trial, ...]  # those that were played, in the order of their values
    fairest: Trial

    @property
    def even(self) -> bool:
        """Whether the fairest is within 40% to 60% of the battles that were decided."""
        rate = self.fairest.totals.decided_rate(self.side)
        return rate.of > 0 and abs(rate.share - 0.5) <= 0.1


def most_trials(values: int) -> int:
    """The most trials that `balance` may play for so many values."""
    return values if values <= FEW else 2 + (values - 2).bit_length()


def balance(side: str, what_ifs: Sequence[WhatIf], run: Callable[[WhatIf], Totals]) -> Balance:
    """Halves the range until it finds where the side's chances cross even. They may rise or fall along it."""
    if not what_ifs:
        raise BadInput("That trait has no values to try.")
    played: dict[int, Trial] = {}

    def lead(index: int) -> float:
        if index not in played:
            played[index] = Trial(what_ifs[index], run(what_ifs[index]))
        rate = played[index].totals.decided_rate(side)
        return rate.share - 0.5 if rate.of else 0.5

    if len(what_ifs) <= FEW:
        for index in range(len(what_ifs)):
            lead(index)
    low, high = 0, len(what_ifs) - 1
    while lead(low) * lead(high) < 0 and high - low > 1:
        half = (low + high) // 2
        low, high = (low, half) if lead(low) * lead(half) <= 0 else (half, high)
    fairest = min(sorted(played), key=lambda index: (abs(lead(index)), abs(played[index].totals.mean_margin(side))))
    return Balance(side, tuple(played[index] for index in sorted(played)), played[fairest])
