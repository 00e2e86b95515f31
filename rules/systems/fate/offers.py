"""A unit's actions, as buttons."""

from collections.abc import Iterator

from rules.model.action import Offer
from rules.systems.fate import aspects, battlegroups, duels, obedience
from rules.systems.fate.attacks import Attack, attack_abilities
from rules.systems.fate.basic_actions import Aid, Concede, CreateAdvantage, Defend, Overcome, Serve, Sprint
from rules.systems.fate.unit import ABILITIES, Ability, FateBattle, FateUnit, Role

ROLES: dict[Role, tuple[str, str]] = {
    "leader": ("Take the lead", "Act in place of the group, with the better of its Abilities and your own."),
    "hero": ("Serve as a hero", "Take your own turns, sheltered by the group's Scale."),
    "relay": ("Serve as a relay", "Take no turns, and add to the group's Drill."),
}


def offers(battle: FateBattle, unit: FateUnit) -> Iterator[Offer]:
    id, enemies = unit.id, tuple(enemy.id for enemy in battle.enemies(unit))
    acting = obedience.acting_for(battle, unit)
    for ability in sorted(attack_abilities(acting), key=acting.rated, reverse=True):
        label, reach = ("Attack", "in its zone or in contact") if ability == "fight" else ("Shoot", "in range")
        yield Offer(label, Attack(unit=id, ability=ability), f"An enemy {reach}.", "attack", enemies)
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
        better = [each for each in ABILITIES if unit in battlegroups.able_to_aid(battle, group, each)]
        aid = Aid(unit=unit.id, ability=better[0] if better else "fight")
        yield Offer("Aid the group", aid, "+1 to an Ability at which you are better.", "command", asks=("ability",))
    for other, (label, tip) in ROLES.items():
        if other != role:
            yield Offer(label, Serve(unit=unit.id, role=other), tip, "command")


def _duelling(battle: FateBattle, unit: FateUnit) -> Iterator[Offer]:
    duellist = duels.duellist_for(battle, unit)
    if battlegroups.duel_of(battle, unit):
        yield Offer("Break off", duels.BreakOff(unit=unit.id), "Try to leave a willing duel.", "movement")
    elif duellist and not battlegroups.duel_of(battle, duellist):
        rivals = tuple(enemy.id for enemy in battle.enemies(unit) if not enemy.group)
        tip = "Challenge a leader or hero in this zone or the next."
        yield Offer("Duel", duels.Challenge(unit=unit.id, target=""), tip, "command", rivals)
        if duels.duel_for(battle, battlegroups.host_of(battle, duellist)):
            yield Offer("Join the duel", duels.JoinDuel(unit=unit.id), "There is no leaving it.", "command")
    if duels.duel_for(battle, unit):
        tip = "Some of its members are caught up in the duel."
        yield Offer("Draw into the duel", duels.DrawIn(unit=unit.id), tip, "command", asks=("troops",))
