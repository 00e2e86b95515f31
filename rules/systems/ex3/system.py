"""Exalted 3e behind the protocol that every rule set follows."""

from rules.action import Action
from rules.field.bands import BANDS
from rules.field.going import Footing
from rules.system import Band, System
from rules.systems.ex3 import (
    harm,
    initiative,
    movement,
    sheets,
    tactics,
    traits,
    turn,
)
from rules.systems.ex3.attacks import AreaAttack, Attack, Clash, strike_all
from rules.systems.ex3.commands import Order, Rally, RallyForNumbers
from rules.systems.ex3.grapple import Engage, Grapple, Release
from rules.systems.ex3.offers import offers, preparations
from rules.systems.ex3.order import begin, end_turn, slots, take_turn
from rules.systems.ex3.stratagems import THRESHOLDS, lay
from rules.systems.ex3.strategy import StrategicManeuver
from rules.systems.ex3.table import Table
from rules.systems.ex3.unit import Draft, Fighter, War, muster


class Exalted3(System[Fighter, Table]):
    name = "ex3"
    title = "Exalted 3e"
    unit_type = Fighter
    table_type = Table
    actions = (
        *(
            Attack,
            AreaAttack,
            Clash,
            Grapple,
            Engage,
            Release,
            Order,
            Rally,
            RallyForNumbers,
            StrategicManeuver,
        ),
        *(turn.Aim, turn.Flurry, turn.FullDefense, turn.DefendOther, turn.Delay),
        *(movement.Rush, movement.Withdraw, movement.GoToGround, movement.Surrender),
    )
    stunts = (2, 0), (2, 1), (2, 2)
    stratagems = tuple(THRESHOLDS)
    passing_keys = ("magnitude", "wounds", "initiative", "onslaught", "leads")

    sheet = staticmethod(sheets.sheet)
    badge = staticmethod(sheets.badge)
    status = staticmethod(sheets.status)
    speed = staticmethod(traits.speed)
    held = staticmethod(movement.held)
    before_move = staticmethod(movement.before_move)
    after_move = staticmethod(movement.after_move)
    move_notes = staticmethod(movement.notes)
    begin = staticmethod(begin)
    end_turn = staticmethod(end_turn)
    take_turn = staticmethod(take_turn)
    preparations = staticmethod(preparations)
    lay_stratagem = staticmethod(lay)
    reach = staticmethod(tactics.reach)
    worth = staticmethod(tactics.worth)
    options = staticmethod(tactics.options)
    retreat = staticmethod(tactics.retreat)
    order = staticmethod(slots)
    offers = staticmethod(offers)
    strike_all = staticmethod(strike_all)

    def muster(self, unit: Fighter, table: Table, old: Fighter | None = None) -> Fighter:
        return muster(unit, old)

    def damage(self, r: Draft, unit: Fighter, amount: int, supernatural: bool = False) -> None:
        r.say(
            f"{unit.name} takes {amount} damage",
            unit,
            note=harm.foretold(r.battle, unit, 0, amount),
            public=True,
        )
        harm.deal(r, unit, 0, amount, supernatural=supernatural)

    def going(self, battle: War, unit: Fighter) -> Footing:
        if traits.won(battle, unit, "fortifications"):
            return "easy"
        return "hard" if traits.suffers(battle, unit, "fortifications") else "terrain"

    def bands(self, battle: War, unit: Fighter) -> tuple[Band, ...]:
        return tuple(Band(name, traits.band_end(battle, index)) for index, name in enumerate(BANDS[:-1]))

    def join(self, r: Draft, unit: Fighter) -> None:
        initiative.join_battle(r, r.update(unit, started=False, done=(), holding="", held_by=""))

    def attack(self, battle: War, unit: Fighter, target: Fighter | None) -> Action:
        return Attack(unit=unit.id, target=target.id if target else None)

    def sweeps(self, unit: Fighter) -> bool:
        return unit.sweeps

    def commands(self, battle: War, unit: Fighter) -> bool:
        return tactics.commands(unit)
