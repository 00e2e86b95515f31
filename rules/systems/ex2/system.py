"""Exalted 2e with house rules, behind the protocol."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.action import Action
from rules.errors import BadInput
from rules.field.formation import Spacing
from rules.names import fold
from rules.sheet import Slot
from rules.system import Band, System
from rules.systems.ex2 import attacks, hazards, manoeuvres, scores, sheets, ticks, traits
from rules.systems.ex2.offers import offers
from rules.systems.ex2.rulings import Table
from rules.systems.ex2.unit import MOST_POINTS, Draft, Ex2Unit, War, formed, sized
from rules.systems.second_edition import ground
from rules.systems.second_edition.leaving import Withdraw


class Ex2(System[Ex2Unit, Table]):
    name = "ex2"
    title = "Exalted 2e"
    ordered_by = "Tick"
    unit_type = Ex2Unit
    table_type = Table
    actions = (
        attacks.HeroicAssault,
        attacks.WarAttack,
        attacks.Flurry,
        attacks.CoordinatedAttack,
        manoeuvres.Aim,
        manoeuvres.PositionTroops,
        manoeuvres.ChangeFormation,
        manoeuvres.Dash,
        manoeuvres.Guard,
        manoeuvres.Rally,
        manoeuvres.SignalUnits,
        manoeuvres.DedicatedStunt,
        hazards.RoutCheck,
        hazards.Exhaustion,
        Withdraw,
    )
    size_keys = ("magnitude", "troops")
    passing_keys = ("spacing", "wounds", "tired", "magnitude_lost", "hesitating", "next_tick")
    heroes_quit = True

    sheet = staticmethod(sheets.sheet)
    badge = staticmethod(sheets.badge)
    status = staticmethod(sheets.status)
    strike_all = staticmethod(attacks.strike_all)
    speed = staticmethod(traits.pace)
    end_turn = staticmethod(ticks.end_turn)
    worth = staticmethod(scores.worth)
    options = staticmethod(scores.options)
    offers = staticmethod(offers)

    def muster(self, unit: Ex2Unit, table: Table, old: Ex2Unit | None = None) -> Ex2Unit:
        if unit.morale_points + unit.drill_points > MOST_POINTS:
            raise BadInput(f"morale_points and drill_points come to {MOST_POINTS} at most.")
        if len({fold(weapon.name) for weapon in unit.attacks}) < len(unit.attacks):
            raise BadInput("attacks: two weapons have the same name.")
        unit = formed(sized(unit, old), old)
        if unit.state == "out":
            return unit
        return replace(unit, wounds=min(unit.wounds, traits.health_levels(table, unit).total - 1))

    def damage(self, r: Draft, unit: Ex2Unit, amount: int, supernatural: bool = False) -> None:
        hazards.harm(r, unit, amount)
        if supernatural and unit.group and r.now(unit).magnitude == unit.magnitude and unit.standing:
            hazards.check_rout(r, r.now(unit), r.battle.table.rout_difficulty)

    def spacings(self, unit: Ex2Unit) -> tuple[Spacing, ...]:
        return (unit.spacing,)

    def bands(self, battle: War, unit: Ex2Unit) -> tuple[Band, ...]:
        return ground.bands(scores.increment(unit, unit if unit.group else None))

    def held(self, battle: War, unit: Ex2Unit) -> str:
        return f"{unit.name} is hesitating, and cannot move until it has acted." if unit.hesitating else ""

    def begin(self, r: Draft) -> None:
        ticks.join_war(r, r.battle.on_field(), opening=True)
        r.set(turn=None)
        ticks.end_turn(r)

    def join(self, r: Draft, unit: Ex2Unit) -> None:
        ticks.join_war(r, [unit], opening=False)

    def take_turn(self, r: Draft, unit: Ex2Unit) -> None:
        ticks.start_turn(r, r.update(unit, troops_ready=0))

    def order(self, battle: War) -> Sequence[Slot]:
        queue = sorted(ticks.queue(battle), key=lambda unit: unit.id != battle.turn)
        return [Slot(unit.id, unit.next_tick) for unit in queue]

    def clock(self, battle: War) -> str:
        return f"Tick {battle.table.tick}"

    def attack(self, battle: War, unit: Ex2Unit, target: Ex2Unit | None) -> Action:
        aim = ground.usual_target(battle, unit, target)
        if attacks.follows(battle, unit, "officer"):
            return attacks.WarAttack(unit=unit.id, target=aim)
        return attacks.HeroicAssault(unit=unit.id, target=aim)

    def reach(self, battle: War, unit: Ex2Unit) -> float:
        return ground.reach(scores.increment(unit, unit if unit.group else None))

    def commands(self, battle: War, unit: Ex2Unit) -> bool:
        leads = unit.attached or scores.is_general(unit)
        return bool(leads) and any(friend.group and friend.standing for friend in battle.friends(unit))

    def retreat(self, battle: War, unit: Ex2Unit) -> Action:
        return Withdraw(unit=unit.id)
