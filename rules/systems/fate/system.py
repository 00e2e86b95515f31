"""Fate behind the protocol that every rule set follows."""

from collections.abc import Iterable
from typing import Literal

from rules.field.formation import Spacing
from rules.field.squares import CONTACT, Square
from rules.names import fold
from rules.system import Band, March, System
from rules.systems.fate import (
    character,
    choices,
    deeds,
    duels,
    exchanges,
    harm,
    morale,
    orders,
    sheets,
    zones,
)
from rules.systems.fate.attack import Attack, strike_all
from rules.systems.fate.battlegroups import as_known, duel_of, leader_duels, why_mob
from rules.systems.fate.character import Character, Draft, Fight
from rules.systems.fate.table import Table


class Fate(System[Character, Table]):
    name = "fate"
    title = "Fate Battlegroups"
    ordered_by = "Notice"
    unit_type = Character
    table_type = Table
    yards = None
    size_keys = ("magnitude", "troops")
    passing_keys = ("stress", "passing", "ungoverned")
    heroes_quit = True
    actions = (
        Attack,
        deeds.Overcome,
        deeds.Sprint,
        deeds.CreateAdvantage,
        deeds.Defend,
        deeds.Aid,
        deeds.Serve,
        deeds.Concede,
        duels.Challenge,
        duels.BreakOff,
        duels.JoinDuel,
        duels.DrawIn,
    )

    as_known = staticmethod(as_known)
    sheet = staticmethod(sheets.sheet)
    badge = staticmethod(sheets.badge)
    status = staticmethod(sheets.status)
    strike_all = staticmethod(strike_all)
    begin = staticmethod(exchanges.begin)
    join = staticmethod(exchanges.join)
    end_turn = staticmethod(exchanges.end_turn)
    order = staticmethod(exchanges.order)
    offers = staticmethod(choices.offers)
    reach = staticmethod(choices.reach)
    worth = staticmethod(choices.worth)
    options = staticmethod(choices.options)
    band_between = staticmethod(zones.band_between)

    def muster(self, unit: Character, table: Table, old: Character | None = None) -> Character:
        return character.muster(unit, table, old)

    def damage(self, r: Draft, unit: Character, amount: int, supernatural: bool = False) -> None:
        harm.suffer(r, unit, amount)
        if amount:
            morale.check(r, unit)

    def survivors(self, unit: Character) -> int:
        return 0 if unit.state == "out" and unit.fate not in ("withdrew", "routed") else unit.troops or 1

    def footprint(self, unit: Character) -> int:
        return unit.covers

    def spacings(self, unit: Character) -> tuple[Spacing, ...]:
        return (unit.spacing,)

    def speed(self, battle: Fight, unit: Character) -> float:
        return zones.zones(battle).span(*zones.stride(battle, unit))

    def going(self, battle: Fight, unit: Character) -> Literal["easy"]:
        return "easy"

    def bands(self, battle: Fight, unit: Character) -> tuple[Band, ...]:
        return (Band("contact", CONTACT),)

    def zone_notes(self, battle: Fight) -> dict[str, tuple[str, ...]]:
        notes: dict[str, tuple[str, ...]] = {}
        for aspect in battle.table.aspects:
            if zone := fold(aspect.zone):
                notes[zone] = *notes.get(zone, ()), aspect.name
        return notes

    def confines(self, battle: Fight, unit: Character) -> frozenset[Square]:
        return zones.zones(battle).ground(*zones.stride(battle, unit))

    def held(self, battle: Fight, unit: Character) -> str:
        if duel_of(battle, unit):
            return f"{unit.name} cannot leave the duel."
        if leader_duels(battle, unit):
            return f"{unit.name} can only attack and defend while its leader duels."
        return orders.unruly(unit) if unit.obeys is False and why_mob(battle, unit) else ""

    def before_move(self, r: Draft, unit: Character, march: March) -> bool:
        if not orders.obeys(r, unit):
            return False
        r.update(unit, origin=unit.origin or unit.at)
        return True

    def move_notes(self, battle: Fight, unit: Character, march: March) -> Iterable[str]:
        ground = zones.zones(battle)
        yield f"To {ground.name(ground.at(march.path[-1]))}"
        if orders.must_obey(battle, unit):
            yield f"A Mob: it obeys {orders.chance_to_obey(battle, unit):.0%} of the time"

    def take_turn(self, r: Draft, unit: Character) -> None:
        unit = orders.acting_for(r.battle, unit)
        exchanges.give_turn(r, r.update(unit, spent=False, done=False, obeys=None, origin=None))

    def clock(self, battle: Fight) -> str:
        return f"Exchange {battle.round}"

    def attack(self, battle: Fight, unit: Character, target: Character | None) -> Attack:
        return Attack(unit=unit.id, target=target.id if target else None)

    def commands(self, battle: Fight, unit: Character) -> bool:
        return unit.attached is not None

    def retreat(self, battle: Fight, unit: Character) -> deeds.Concede:
        return deeds.Concede(unit=unit.id)

    zones = staticmethod(zones.zones)  # last, for it hides the module from the rest of the class body
