"""How the computer values attacks and chooses among its actions."""

from collections.abc import Iterator

from rules.field.squares import CONTACT
from rules.mechanics import ranges
from rules.model.action import Action
from rules.model.system import Option
from rules.systems.ex2 import morale, strikes, traits, turns
from rules.systems.ex2.attacks import CoordinatedAttack, Flurry, FlurryOrder, HeroicAssault, WarAttack, is_ready
from rules.systems.ex2.basic_actions import Guard, PositionTroops, Rally, RallyCause, manoeuvre
from rules.systems.ex2.movement import ChangeFormation
from rules.systems.ex2.settings import Ex2Settings
from rules.systems.ex2.strikes import Strike
from rules.systems.ex2.unit import Ex2Battle, Ex2Unit, Weapon
from rules.systems.ex2_common import range_rules
from rules.systems.ex2_common.worth_cache import cached, key_reader

IDLE_SCORE = 0.001  # the score of what it does for want of an attack
SOLO_TRACKS = 4  # the Magnitude that a character is weighed as, or armies would do nothing but hunt them

_TIMING = ("next_tick", "precedence", "troops_ready", "guarding", "hesitating", "scattered")
_unit_key = key_reader(Ex2Unit, *_TIMING, "wounds", "tired", "dv_penalty", "aimed", "positioned")
_settings_key = key_reader(Ex2Settings, "tick", "reaction")


def increment(leader: Ex2Unit, troops: Ex2Unit | None) -> int:
    """The longest range increment that it can attack with."""
    return troops.range if troops else max([0, *(weapon.range for weapon in leader.attacks)])


def _possible_strikes(leader: Ex2Unit, troops: Ex2Unit | None, target: Ex2Unit, distance: float) -> Iterator[Strike]:
    if troops is None or troops is leader or (leader.role == "hero" and leader.attached == troops.id):
        yield from (strikes.heroic_assault(leader, troops, target, distance, each) for each in leader.attacks)
    if troops and (troops is leader or leader.role != "hero" or leader.attached != troops.id):
        yield strikes.war_based(leader, troops, target, distance)


def _tracks_left(settings: Ex2Settings, unit: Ex2Unit) -> int:
    """The health tracks to empty before it is out. Most break by the second check that can break them."""
    if not unit.group:
        return SOLO_TRACKS
    to_break = max(0, settings.breaks_after - unit.magnitude_lost) + 1
    return min(traits.magnitude(unit), to_break) if settings.breaks_after else traits.magnitude(unit)


def _score(battle: Ex2Battle, strike: Strike) -> float:
    """Damage in the time of a War-based Attack, as a share of all that the target can take."""
    if strike.distance > range_rules.reach(strike.increment) or (strike.ranged and not strike.increment):
        return 0
    settings, target = battle.settings, strike.target
    levels = strikes.attack_numbers(battle, strike).expected(strikes.pool(battle, strike).total)
    whole = traits.health_levels(settings, target).total * _tracks_left(settings, target)
    return min(1.0, levels / whole) * (settings.speeds.war_attack / strike.weapon.speed if strike.weapon else 1)


def _score_key(battle: Ex2Battle, unit: Ex2Unit) -> tuple[object, ...]:
    """All that `_score` reads of a unit, so that the cache never changes a result."""
    host = battle.host(unit)
    company = traits.magnitude(host) if host else traits.short_of_relays(battle, unit)
    return _unit_key(unit), traits.dice_penalty(battle.settings, unit), company


def best_attack(
    battle: Ex2Battle, leader: Ex2Unit, troops: Ex2Unit | None, target: Ex2Unit, distance: float
) -> tuple[float, Weapon | None]:
    """The worth of its best attack, and the weapon, which is None for a War-based one."""
    if distance > range_rules.reach(longest := increment(leader, troops)):
        return 0, None
    steps = 0 if distance <= CONTACT else range_rules.increments(distance, longest) if troops else distance
    led = troops and (troops is leader or (leader.attached == troops.id, _score_key(battle, troops)))
    key = (
        _score_key(battle, leader),
        led,
        _score_key(battle, target),
        target.dv_penalty,
        steps,
        _settings_key(battle.settings),
    )

    def score_best() -> tuple[float, Weapon | None]:
        scored = [(_score(battle, way), way.weapon) for way in _possible_strikes(leader, troops, target, distance)]
        return max(scored, key=lambda way: way[0], default=(0, None))

    return cached(key, score_best)


def worth(battle: Ex2Battle, unit: Ex2Unit, target: Ex2Unit, distance: float) -> float:
    return best_attack(battle, unit, unit if unit.group else None, target, distance)[0]


def _in_reach(battle: Ex2Battle, leader: Ex2Unit, troops: Ex2Unit | None) -> Iterator[tuple[Ex2Unit, float]]:
    return range_rules.within_reach(battle, troops or leader, increment(leader, troops))


def _attacks(battle: Ex2Battle, unit: Ex2Unit, troops: Ex2Unit | None) -> Iterator[Option]:
    for enemy, distance in _in_reach(battle, unit, troops):
        score, weapon = best_attack(battle, unit, troops, enemy, distance)
        # Leading another's troops uses up the attack that their commander would have made.
        forgone = worth(battle, troops, enemy, distance) if troops and troops is not unit else 0
        if score > forgone:
            action: Action = (
                HeroicAssault(unit=unit.id, target=enemy.id, weapon=weapon.name, alone=not troops)
                if weapon
                else WarAttack(unit=unit.id, target=enemy.id)
            )
            yield Option(score, action, f"attacks {enemy.name}, in the way that does most for the time")


def usual_orders(battle: Ex2Battle, general: Ex2Unit) -> list[tuple[float, FlurryOrder]]:
    """Each ready unit's best target under this General, and how much better it does than by itself."""
    orders = []
    for troops in battle.on_field():
        if troops.side == general.side and troops.group and is_ready(battle, troops):
            aims = [
                (best_attack(battle, general, troops, enemy, distance)[0], distance, enemy)
                for enemy, distance in _in_reach(battle, general, troops)
            ]
            if aims:
                score, distance, enemy = max(aims, key=lambda aim: aim[0])
                orders.append((score - worth(battle, troops, enemy, distance), FlurryOrder(troops.id, enemy.id)))
    return sorted(orders, key=lambda order: -order[0])[: general.war]


def is_general(unit: Ex2Unit) -> bool:
    return not unit.group and unit.role == "officer"


def _general_options(battle: Ex2Battle, unit: Ex2Unit) -> Iterator[Option]:
    if orders := [order for order in usual_orders(battle, unit) if order[0] > 0]:
        gain, first = orders[0]
        yield Option(
            gain, Flurry(unit=unit.id, orders=(first,)), "directs troops that fight better under their General"
        )
        if len(joined := tuple(order.unit for _, order in orders if order.target == first.target)) > 1:
            together = CoordinatedAttack(unit=unit.id, target=first.target, units=joined)
            yield Option(gain * len(joined), together, "has several units strike together")
    if unit.positioned < battle.settings.most_readied:
        yield Option(IDLE_SCORE * 1.5, PositionTroops(unit=unit.id), "prepares its next attack")


def _rallies(battle: Ex2Battle, unit: Ex2Unit, troops: Ex2Unit) -> Iterator[Option]:
    wanted: list[RallyCause] = []
    if troops.scattered:
        wanted.append("numbers")
    if troops.tired and traits.endurance(troops) <= 1:
        wanted.append("second-wind")
    if traits.short_of_relays(battle, troops):
        wanted.append("organization")
    if unit is not troops and ranges.in_contact(battle, troops):
        if morale.would_break(battle.settings, troops):
            wanted.append("morale")
        wanted += "ferocity", "drill"
    for cause in wanted:
        rally = Rally(unit=unit.id, cause=cause)
        if not rally.why_useless(battle, unit, troops) and (chance := rally.check(battle, unit, troops).chance) > 0.25:
            yield Option(IDLE_SCORE * (2 + chance), rally, "rallies troops that need it")
            return


def options(battle: Ex2Battle, unit: Ex2Unit) -> Iterator[Option]:
    if turns.has_acted(battle, unit) or unit.state != "fighting":
        return
    troops = unit if unit.group else battle.host(unit)
    ready = troops is not None and is_ready(battle, troops)
    if ready and (unit.group or unit.role in ("hero", "officer")):
        yield from _attacks(battle, unit, troops)
    if not (unit.group and ready):
        yield from _attacks(battle, unit, None)
    if troops and (unit.group or unit.role == "officer"):
        yield from _rallies(battle, unit, troops)
    if is_general(unit):
        yield from _general_options(battle, unit)
    if unit.attached or is_general(unit):
        yield Option(IDLE_SCORE, Guard(unit=unit.id), "has nothing better to do")
    elif unit.group and _should_form_up(battle, unit):
        yield Option(IDLE_SCORE, ChangeFormation(unit=unit.id, formation="relaxed"), "forms up out of disorder")


def _should_form_up(battle: Ex2Battle, unit: Ex2Unit) -> bool:
    """A mob that is unlikely to manage it does better to keep marching."""
    if unit.formation != "unordered" or unit.forming or traits.short_of_relays(battle, unit):
        return False
    return manoeuvre(battle, unit, unit, "").chance > 0.75
