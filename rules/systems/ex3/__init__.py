"""Exalted Third Edition: battle groups, the core combat that they lean on, and strategic warfare."""

from collections.abc import Iterable, Sequence
from typing import Any

from rules.action import Action, Offer
from rules.battle import Stratagem
from rules.field.bands import BANDS
from rules.field.going import Footing
from rules.sheet import Badge, Sheet, Slot
from rules.system import Band, March, Option, System
from rules.systems.ex3 import (
    harm,
    initiative,
    movement,
    offers,
    order,
    sheets,
    stratagems,
    tactics,
    traits,
    turn,
)
from rules.systems.ex3.attacks import Attack, Clash, deliver
from rules.systems.ex3.commands import Order, Rally, RallyForNumbers
from rules.systems.ex3.grapple import Engage, Grapple, Release
from rules.systems.ex3.strategy import StrategicManeuver
from rules.systems.ex3.strike import under_template
from rules.systems.ex3.table import Table
from rules.systems.ex3.unit import Draft, Fighter, War, muster


class Exalted3(System[Fighter, Table]):
    name = "ex3"
    title = "Exalted 3e"
    unit_type = Fighter
    table_type = Table
    actions = (
        *(Attack, Clash, Grapple, Engage, Release, Order, Rally, RallyForNumbers, StrategicManeuver),
        *(turn.Aim, turn.Flurry, turn.FullDefense, turn.DefendOther, turn.Delay),
        *(movement.Rush, movement.Withdraw, movement.GoToGround, movement.Surrender),
    )
    stunts = (2, 0), (2, 1), (2, 2)
    stratagems = tuple(stratagems.THRESHOLDS)
    passing_keys = ("magnitude", "wounds", "initiative", "onslaught", "leads")

    def muster(self, unit: Fighter, table: Table, old: Fighter | None = None) -> Fighter:
        return muster(unit, old)

    def sheet(self, battle: War, unit: Fighter) -> Sheet:
        return sheets.sheet(battle, unit)

    def badge(self, battle: War, unit: Fighter) -> Badge:
        return sheets.badge(battle, unit)

    def status(self, battle: War, unit: Fighter) -> dict[str, Any]:
        return sheets.status(battle, unit)

    def damage(self, r: Draft, unit: Fighter, amount: int, supernatural: bool = False) -> None:
        r.say(
            f"{unit.name} takes {amount} damage",
            unit,
            note=harm.foretold(r.battle, unit, 0, amount),
            public=True,
        )
        harm.deal(r, unit, 0, amount, supernatural=supernatural)

    def strike_all(self, r: Draft, unit: Fighter, targets: Sequence[Fighter]) -> None:
        deliver(r, under_template(r.battle, unit, tuple(targets)))

    def speed(self, battle: War, unit: Fighter) -> float:
        return traits.speed(battle, unit)

    def going(self, battle: War, unit: Fighter) -> Footing:
        if traits.won(battle, unit, "fortifications"):
            return "easy"
        return "hard" if traits.suffers(battle, unit, "fortifications") else "terrain"

    def bands(self, battle: War, unit: Fighter) -> tuple[Band, ...]:
        return tuple(Band(name, traits.band_end(battle, index)) for index, name in enumerate(BANDS[:-1]))

    def held(self, battle: War, unit: Fighter) -> str:
        return movement.held(battle, unit)

    def before_move(self, r: Draft, unit: Fighter, march: March) -> bool:
        return movement.before_move(r, unit, march)

    def after_move(self, r: Draft, unit: Fighter, march: March) -> None:
        movement.after_move(r, unit, march)

    def move_notes(self, battle: War, unit: Fighter, march: March) -> Iterable[str]:
        return movement.notes(battle, unit, march)

    def begin(self, r: Draft) -> None:
        order.begin(r)

    def join(self, r: Draft, unit: Fighter) -> None:
        initiative.join_battle(r, r.update(unit, started=False, done=(), holding="", held_by=""))

    def end_turn(self, r: Draft) -> None:
        order.end_turn(r)

    def take_turn(self, r: Draft, unit: Fighter) -> None:
        order.take_turn(r, unit)

    def order(self, battle: War) -> Sequence[Slot]:
        return order.slots(battle)

    def offers(self, battle: War, unit: Fighter) -> Iterable[Offer]:
        return offers.offers(battle, unit)

    def attack(self, battle: War, unit: Fighter, target: Fighter | None) -> Action:
        return Attack(unit=unit.id, target=target.id if target else None)

    def preparations(self, battle: War) -> Iterable[Offer]:
        return offers.preparations(battle)

    def lay_stratagem(self, r: Draft, stratagem: Stratagem, stay: frozenset[str]) -> None:
        stratagems.lay(r, stratagem, stay)

    def reach(self, battle: War, unit: Fighter) -> float:
        return tactics.reach(battle, unit)

    def worth(self, battle: War, unit: Fighter, target: Fighter, distance: float) -> float:
        return tactics.worth(battle, unit, target, distance)

    def sweeps(self, unit: Fighter) -> bool:
        return unit.sweeps

    def commands(self, battle: War, unit: Fighter) -> bool:
        return tactics.commands(unit)

    def options(self, battle: War, unit: Fighter) -> Iterable[Option]:
        return tactics.options(battle, unit)

    def retreat(self, battle: War, unit: Fighter) -> Action | None:
        return tactics.retreat(battle, unit)


SYSTEM = Exalted3()
