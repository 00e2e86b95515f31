"""Many Hands, behind the protocol."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules import ranges
from rules.action import Action, Offer
from rules.field.squares import CONTACT
from rules.sheet import Badge, Sheet, Slot
from rules.system import Band, Option, System
from rules.systems.many_hands import combat, long_ticks, sheets
from rules.systems.many_hands.combat import Attack, MoraleRoll, Search, TraitRoll, Withdraw
from rules.systems.many_hands.unit import CompanyUnit, Draft, Table, War, muster
from rules.systems.second_edition import ground
from rules.systems.second_edition.memory import Memory, traits_of
from rules.turns import give_turn

DOOMED = 0.01  # what is left of the worth of a target that this tick's damage will destroy

_unit_traits = traits_of(CompanyUnit, "incoming", "steeled", "initiative", "acted", "attacked")
_known = Memory()


class ManyHands(System[CompanyUnit, Table]):
    name = "many-hands"
    title = "Many Hands"
    unit_type = CompanyUnit
    table_type = Table
    actions = (Attack, Search, MoraleRoll, TraitRoll, Withdraw)
    size_keys = ("troops",)
    passing_keys = ("wounds",)
    overlap = True

    def muster(self, unit: CompanyUnit, table: Table, old: CompanyUnit | None = None) -> CompanyUnit:
        return muster(unit, table, old)

    def sheet(self, battle: War, unit: CompanyUnit) -> Sheet:
        return sheets.sheet(battle, unit)

    def badge(self, battle: War, unit: CompanyUnit) -> Badge:
        return sheets.badge(unit)

    def status(self, battle: War, unit: CompanyUnit) -> dict[str, Any]:
        return sheets.status(battle, unit)

    def damage(self, r: Draft, unit: CompanyUnit, amount: int, supernatural: bool = False) -> None:
        long_ticks.harm(r, unit, amount)

    def strike_all(self, r: Draft, unit: CompanyUnit, targets: Sequence[CompanyUnit]) -> None:
        combat.strike_all(r, unit, targets)

    def speed(self, battle: War, unit: CompanyUnit) -> float:
        return sheets.move(battle, unit).total

    def bands(self, battle: War, unit: CompanyUnit) -> tuple[Band, ...]:
        return ground.bands(unit.rating("range"))

    def begin(self, r: Draft) -> None:
        for unit in r.battle.on_field():
            long_ticks.roll_order(r, r.update(unit, acted=False, attacked=False))
        r.set(turn=None)
        long_ticks.end_turn(r)

    def join(self, r: Draft, unit: CompanyUnit) -> None:
        long_ticks.roll_order(r, unit)

    def end_turn(self, r: Draft) -> None:
        long_ticks.end_turn(r)

    def take_turn(self, r: Draft, unit: CompanyUnit) -> None:
        give_turn(r, r.update(unit, acted=False, attacked=False))

    def order(self, battle: War) -> Sequence[Slot]:
        return [Slot(unit.id, int(unit.initiative), unit.acted) for unit in long_ticks.queue(battle)]

    def clock(self, battle: War) -> str:
        return f"Long tick {battle.round}"

    def offers(self, battle: War, unit: CompanyUnit) -> Iterator[Offer]:
        enemies = ranges.nearest_first(unit, battle.enemies(unit))
        melee = Attack(unit=unit.id, target="", ranged=False)
        yield Offer("Melee attack", melee, "At a Company that it touches or overlaps.", "attack", enemies)
        if unit.rating("range"):
            shot = Attack(unit=unit.id, target="", ranged=True)
            yield Offer("Ranged attack", shot, "Out to three range increments.", "attack", enemies)
        yield Offer(
            "Search", Search(unit=unit.id), "Perception against hidden enemies, in place of its attack."
        )
        yield Withdraw(unit=unit.id).offer()
        help = "When you call for one. If it fails, it withdraws."
        yield Offer("Morale roll", MoraleRoll(unit=unit.id), help, asks=("difficulty",))
        help = "Discipline, Loyalty, Resistance, Ride and the rest."
        yield Offer("Roll a trait", TraitRoll(unit=unit.id), help, asks=("trait", "difficulty"))

    def attack(self, battle: War, unit: CompanyUnit, target: CompanyUnit | None) -> Action:
        return Attack(unit=unit.id, target=ground.usual_target(battle, unit, target))

    def reach(self, battle: War, unit: CompanyUnit) -> float:
        return ground.reach(unit.rating("range"))

    def worth(self, battle: War, unit: CompanyUnit, target: CompanyUnit, distance: float) -> float:
        return _best(battle.table, unit, target, distance)[0]

    def options(self, battle: War, unit: CompanyUnit) -> Iterator[Option]:
        if not unit.attacked:
            for enemy, distance in ground.within_reach(battle, unit, unit.rating("range")):
                score, ranged = _best(battle.table, unit, enemy, distance)
                attack = Attack(unit=unit.id, target=enemy.id, ranged=ranged)
                yield Option(score, attack, f"attacks {enemy.name}, where it can do the most")

    def retreat(self, battle: War, unit: CompanyUnit) -> Action:
        return Withdraw(unit=unit.id)


def _best(table: Table, unit: CompanyUnit, target: CompanyUnit, distance: float) -> tuple[float, bool]:
    """The worth of its better attack, and whether that is the ranged one."""
    steps = 0 if distance <= CONTACT else ground.increments(distance, unit.rating("range"))
    if steps > ground.INCREMENTS:
        return 0, False
    key = _unit_traits(unit), _unit_traits(target), steps, table
    ways = [False] * (not steps) + [True] * bool(unit.rating("range"))
    levels, ranged = _known.get(key) or _known.keep(
        key,
        max(
            (combat.blow(table, unit, target, distance, way).expected(combat.pool(unit, way).total), way)
            for way in ways
        ),
    )
    left = target.health_left - target.incoming
    return min(1.0, levels / left) if left > 0 else DOOMED, ranged
