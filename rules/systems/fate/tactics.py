"""What a character could do: as buttons for the Storyteller, and as scores for the computer."""

from collections.abc import Iterator
from math import ceil

from rules.field.squares import CONTACT
from rules.mechanics import ranges
from rules.model.action import Offer
from rules.model.system import Option
from rules.systems.fate import aspects, battlegroups, duels, ladder, morale, obedience
from rules.systems.fate.attacks import Attack, Weapon, cannot_attack, weapons
from rules.systems.fate.basic_actions import Aid, Concede, CreateAdvantage, Defend, Overcome, Serve, Sprint
from rules.systems.fate.movement import within
from rules.systems.fate.opposition import clash
from rules.systems.fate.unit import ABILITIES, Ability, FateBattle, FateUnit, Role, endurance

ROLES: dict[Role, tuple[str, str]] = {
    "leader": ("Take the lead", "Act in place of the group, with the better of its Abilities and your own."),
    "hero": ("Serve as a hero", "Take your own turns, sheltered by the group's Scale."),
    "relay": ("Serve as a relay", "Take no turns, and add to the group's Drill."),
}
WITHIN_A_GROUP = 0.25  # what harm to one character is worth, while its whole group fights on
HOPELESS = 0.4  # shifts of harm, below which an advantage is worth more than an attack


def offers(battle: FateBattle, unit: FateUnit) -> Iterator[Offer]:
    id, enemies = unit.id, tuple(enemy.id for enemy in battle.enemies(unit))
    acting = obedience.acting_for(battle, unit)
    for weapon in sorted(weapons(acting), key=acting.rated, reverse=True):
        label, reach = ("Attack", "in its zone or in contact") if weapon == "fight" else ("Shoot", "in range")
        yield Offer(label, Attack(unit=id, ability=weapon), f"An enemy {reach}.", "attack", enemies)
    tip = "Choose how Scale is spent, trade style for a boost, or loose a single large effect."
    yield Offer("Special attack", Attack(unit=id), tip, "attack", enemies, ("before", "trade", "single"))
    yield from _advantages(battle, unit, enemies)
    for name in dict.fromkeys(aspect.name for aspect in aspects.obstacles(battle, acting)):
        rid = Overcome(unit=id, aspect=name)
        yield Offer(f"Overcome {name}", rid, "Be rid of this aspect.", asks=("ability", "difficulty"))
    yield Offer("Overcome", Overcome(unit=id), "Any obstacle that you set.", asks=("ability", "difficulty"))
    yield Offer("Sprint", Sprint(unit=id), "Athletics, to cross a second zone.", "movement")
    yield Offer("Full defence", Defend(unit=id), "Defend better until its next turn.", "defence")
    yield from _within_group(battle, unit)
    yield from _duelling(battle, unit)
    yield Offer("Concede", Concede(unit=id), "Leave the battle on its own terms.", "movement")


def _advantages(battle: FateBattle, unit: FateUnit, enemies: tuple[str, ...]) -> Iterator[Offer]:
    best = _best_ability(obedience.acting_for(battle, unit))
    friends = (unit.id, *(friend.id for friend in battle.friends(unit)))
    unopposed = ("aspect", "ability", "difficulty")
    hinder = CreateAdvantage(unit=unit.id, ability=best)
    tip = "Create an advantage on an enemy, who defends."
    yield Offer("Hinder", hinder, tip, "command", enemies, ("aspect", "ability", "before"))
    prepare = CreateAdvantage(unit=unit.id, ability=best, aspect="Well placed")
    yield Offer("Prepare", prepare, "Create an advantage on itself or a friend.", "command", friends, unopposed)
    ground = CreateAdvantage(unit=unit.id, ability=best, aspect="Prepared ground")
    yield Offer("Shape the zone", ground, "Create an advantage on its zone.", "command", asks=unopposed)


def _best_ability(unit: FateUnit) -> Ability:
    return max((each for each in ABILITIES if each != "shoot"), key=unit.rated)


def _within_group(battle: FateBattle, unit: FateUnit) -> Iterator[Offer]:
    group = battlegroups.host_of(battle, unit)
    if group is None:
        return
    role = battlegroups.role_of(battle, unit)
    if role == "hero":
        better = [each for each in ABILITIES if unit in battlegroups.helpers(battle, group, each)]
        aid = Aid(unit=unit.id, ability=better[0] if better else "fight")
        yield Offer("Aid the group", aid, "+1 to an Ability at which you are better.", "command", asks=("ability",))
    for other, (label, tip) in ROLES.items():
        if other != role:
            yield Offer(label, Serve(unit=unit.id, role=other), tip, "command")


def _duelling(battle: FateBattle, unit: FateUnit) -> Iterator[Offer]:
    champion = duels.champion(battle, unit)
    if battlegroups.duel_of(battle, unit):
        yield Offer("Break off", duels.BreakOff(unit=unit.id), "Try to leave a willing duel.", "movement")
    elif champion and not battlegroups.duel_of(battle, champion):
        rivals = tuple(enemy.id for enemy in battle.enemies(unit) if not enemy.group)
        tip = "Challenge a leader or hero in this zone or the next."
        yield Offer("Duel", duels.Challenge(unit=unit.id, target=""), tip, "command", rivals)
        if duels.duel_for(battle, battlegroups.host_of(battle, champion)):
            yield Offer("Join the duel", duels.JoinDuel(unit=unit.id), "There is no leaving it.", "command")
    if duels.duel_for(battle, unit):
        tip = "Some of its members are caught up in the duel."
        yield Offer("Draw into the duel", duels.DrawIn(unit=unit.id), tip, "command", asks=("troops",))


def reach(battle: FateBattle, unit: FateUnit) -> float:
    """In squares, for planning. A shooter that finds the zones too narrow for that closes in."""
    if unit.shoot <= unit.fight:
        return CONTACT
    usual = _usual_range(battle, unit)
    near = [enemy for enemy in battle.enemies(unit) if ranges.gap(unit, enemy) <= usual]
    return CONTACT if near and not any(within(battle, unit, enemy, unit.range) for enemy in near) else usual


def _usual_range(battle: FateBattle, unit: FateUnit) -> float:
    return max(CONTACT, (unit.range - 0.4) * battle.settings.zone_size) if unit.shoot > unit.fight else CONTACT


def _mean_harm(battle: FateBattle, unit: FateUnit, target: FateUnit, weapon: Weapon) -> float:
    sides = clash(battle, unit, target, weapon, "attack")
    return ladder.mean_harm(sides.edge, sides.extra_harm)


def _share(battle: FateBattle, target: FateUnit, harm: float) -> float:
    sheltered = target.attached and not battlegroups.duel_of(battle, target)
    share = min(1.0, harm / (endurance(target, battle.settings) + 1))
    share += (1 - share) * min(1.0, harm) * morale.chance_to_rout(battle, target, ceil(harm))
    return share * (WITHIN_A_GROUP if sheltered else 1)


def worth(battle: FateBattle, unit: FateUnit, target: FateUnit, distance: float) -> float:
    if distance > _usual_range(battle, unit):
        return 0
    if battlegroups.duel_of(battle, unit) != battlegroups.duel_of(battle, target):
        return 0
    weapon: Weapon = "shoot" if unit.shoot > unit.fight else "fight"
    return _share(battle, target, max(_mean_harm(battle, unit, target, weapon), HOPELESS / 4))


def options(battle: FateBattle, unit: FateUnit) -> Iterator[Option]:
    if unit.spent or unit.state != "fighting" or not battlegroups.takes_turns(battle, unit):
        return
    free = not battlegroups.leader_duels(battle, unit)
    enemies, best = battle.enemies(unit), 0.0
    for target in enemies:
        for weapon in weapons(unit):
            if not cannot_attack(battle, unit, target, weapon):
                for option in _against(battle, unit, target, weapon, free):
                    best = max(best, option.score)
                    yield option
    if free and (unit.attached or not unit.group or battlegroups.leader_of(battle, unit)):
        yield from _as_champion(battle, unit, enemies, best)
    if not best and unit.attackers:
        yield Option(0.001, Defend(unit=unit.id), "has nobody to strike")


def _against(battle: FateBattle, unit: FateUnit, target: FateUnit, weapon: Weapon, free: bool) -> Iterator[Option]:
    heeds = obedience.chance_to_obey(battle, unit, target)
    if not heeds:
        return
    harm = _mean_harm(battle, unit, target, weapon)
    if harm < HOPELESS:
        harm += aspects.purse(battle, unit, target)[0] * HOPELESS / 2
    attack = Attack(unit=unit.id, target=target.id, ability=weapon)
    yield Option(heeds * _share(battle, target, harm), attack, f"expects {harm:.1f} shifts of harm to {target.name}")
    if harm < HOPELESS and free and not obedience.must_obey(battle, unit):
        prepare = CreateAdvantage(
            unit=unit.id,
            target=unit.id,
            ability=weapon if weapon == "fight" else "notice",
            aspect="Well placed",
        )
        yield Option(_share(battle, target, HOPELESS), prepare, f"needs an edge to hurt {target.name}")


def _as_champion(battle: FateBattle, unit: FateUnit, enemies: list[FateUnit], best: float) -> Iterator[Option]:
    champion = duels.champion(battle, unit)
    assert champion
    for rival in enemies:
        sheltered = rival.attached and duels.prowess(champion) > duels.prowess(rival)
        if sheltered and not duels.cannot_challenge(battle, champion, rival):
            edge = champion.war - duels.screen(battle, rival).total
            score = 0.15 * ladder.chance_of(2, ladder.Stakes(edge))
            yield Option(score, duels.Challenge(unit=unit.id, target=rival.id), f"outmatches {rival.name}")
    group = battlegroups.host_of(battle, unit)
    if group and not battlegroups.duel_of(battle, unit) and unit in battlegroups.helpers(battle, group, "fight"):
        score = 0.002 if group.done or not best else 0.06
        yield Option(score, Aid(unit=unit.id), f"fights better than {group.name}")
