"""How the computer values attacks and chooses among its actions."""

from collections.abc import Iterator
from math import ceil

from rules.field.squares import CONTACT
from rules.mechanics import ranges
from rules.model.system import Option
from rules.systems.fate import aspects, battlegroups, duels, ladder, morale, obedience
from rules.systems.fate.attacks import Attack, AttackAbility, attack_abilities, cannot_attack
from rules.systems.fate.basic_actions import Aid, CreateAdvantage, Defend
from rules.systems.fate.movement import within
from rules.systems.fate.opposition import matchup_of
from rules.systems.fate.unit import FateBattle, FateUnit, absorbable

WITHIN_A_GROUP = 0.25  # what harm to one character is worth, while its whole group fights on
USELESS_HARM = 0.4  # shifts of harm, below which an advantage is worth more than an attack


def reach(battle: FateBattle, unit: FateUnit) -> float:
    """In squares, for planning. A shooter that finds the zones too narrow for that closes in."""
    if unit.shoot <= unit.fight:
        return CONTACT
    usual = _usual_range(battle, unit)
    near = [enemy for enemy in battle.enemies(unit) if ranges.gap(unit, enemy) <= usual]
    return CONTACT if near and not any(within(battle, unit, enemy, unit.range) for enemy in near) else usual


def _usual_range(battle: FateBattle, unit: FateUnit) -> float:
    return max(CONTACT, (unit.range - 0.4) * battle.settings.zone_size) if unit.shoot > unit.fight else CONTACT


def _mean_harm(battle: FateBattle, unit: FateUnit, target: FateUnit, ability: AttackAbility) -> float:
    matchup = matchup_of(battle, unit, target, ability, "attack")
    return ladder.mean_harm(matchup.edge, matchup.extra_harm)


def _share(battle: FateBattle, target: FateUnit, harm: float) -> float:
    sheltered = target.attached and not battlegroups.duel_of(battle, target)
    share = min(1.0, harm / (absorbable(target, battle.settings) + 1))
    share += (1 - share) * min(1.0, harm) * morale.chance_to_rout(battle, target, ceil(harm))
    return share * (WITHIN_A_GROUP if sheltered else 1)


def worth(battle: FateBattle, unit: FateUnit, target: FateUnit, distance: float) -> float:
    if distance > _usual_range(battle, unit):
        return 0
    if battlegroups.duel_of(battle, unit) != battlegroups.duel_of(battle, target):
        return 0
    ability: AttackAbility = "shoot" if unit.shoot > unit.fight else "fight"
    return _share(battle, target, max(_mean_harm(battle, unit, target, ability), USELESS_HARM / 4))


def options(battle: FateBattle, unit: FateUnit) -> Iterator[Option]:
    if unit.action_used or unit.state != "fighting" or not battlegroups.takes_turns(battle, unit):
        return
    free = not battlegroups.leader_duels(battle, unit)
    enemies, best = battle.enemies(unit), 0.0
    for target in enemies:
        for ability in attack_abilities(unit):
            if not cannot_attack(battle, unit, target, ability):
                for option in _against(battle, unit, target, ability, free):
                    best = max(best, option.score)
                    yield option
    if free and (unit.attached or not unit.group or battlegroups.leader_of(battle, unit)):
        yield from _individual_options(battle, unit, enemies, best)
    if not best and unit.attackers:
        yield Option(0.001, Defend(unit=unit.id), "has nobody to strike")


def _against(
    battle: FateBattle, unit: FateUnit, target: FateUnit, ability: AttackAbility, free: bool
) -> Iterator[Option]:
    obeying = obedience.chance_to_obey(battle, unit, target)
    if not obeying:
        return
    harm = _mean_harm(battle, unit, target, ability)
    if harm < USELESS_HARM:
        harm += aspects.invoke_budget(battle, unit, target)[0] * USELESS_HARM / 2
    attack = Attack(unit=unit.id, target=target.id, ability=ability)
    yield Option(obeying * _share(battle, target, harm), attack, f"expects {harm:.1f} shifts of harm to {target.name}")
    if harm < USELESS_HARM and free and not obedience.must_obey(battle, unit):
        prepare = CreateAdvantage(
            unit=unit.id,
            target=unit.id,
            ability=ability if ability == "fight" else "notice",
            aspect="Well placed",
        )
        yield Option(_share(battle, target, USELESS_HARM), prepare, f"needs an edge to hurt {target.name}")


def _individual_options(battle: FateBattle, unit: FateUnit, enemies: list[FateUnit], best: float) -> Iterator[Option]:
    duellist = duels.duellist_for(battle, unit)
    assert duellist
    for rival in enemies:
        sheltered = rival.attached and duels.duel_strength(duellist) > duels.duel_strength(rival)
        if sheltered and not duels.cannot_challenge(battle, duellist, rival):
            edge = duellist.war - duels.screening_drill(battle, rival).total
            score = 0.15 * ladder.chance_of(2, ladder.RollTerms(edge))
            yield Option(score, duels.Challenge(unit=unit.id, target=rival.id), f"outmatches {rival.name}")
    group = battlegroups.host_of(battle, unit)
    if group and not battlegroups.duel_of(battle, unit) and unit in battlegroups.able_to_aid(battle, group, "fight"):
        score = 0.002 if group.acted or not best else 0.06
        yield Option(score, Aid(unit=unit.id), f"fights better than {group.name}")
