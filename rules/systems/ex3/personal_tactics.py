"""What the computer opponent adds for an individual: techniques, gambits, sorcery, and recovering from mishaps."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.actions.moves import Move
from rules.field.squares import CONTACT, between, distance, within
from rules.mechanics import ranges
from rules.mechanics.positions import access_for, centre
from rules.model.system import Option
from rules.systems.ex3 import defenses, hiding, holds, movement, spell_tactics, strikes, tactics, techniques
from rules.systems.ex3.attacks import Attack
from rules.systems.ex3.gambits import Gambit
from rules.systems.ex3.grapple import Throw
from rules.systems.ex3.miscellaneous import Ready, Rise, TakeCover
from rules.systems.ex3.unit import Ex3Battle, Ex3Unit

FAIR_CHANCE = 0.35  # of getting away to fetch a weapon
IDLE = 0.001  # below any attack
TECHNIQUE_WORTH = 1.2  # the mean damage that pays for its Initiative and Defense
TURNS_GAINED = 2  # for which a gambit weakens its target
PRONE_WEAKNESS = 0.5  # the share of its attack that a rider loses with its mount
SPARE_INITIATIVE = 3  # kept back after a gambit


def options(battle: Ex3Battle, unit: Ex3Unit, usual: Iterable[Option]) -> Iterator[Option]:
    """`usual` are its attacks and commands, which this improves where it can."""
    for option in usual:
        yield _improved(battle, unit, option, option.action) if isinstance(option.action, Attack) else option
    if unit.done or unit.state != "fighting":
        return
    if unit.sorcery:
        yield from spell_tactics.options(battle, unit)
    if not unit.has_inert_initiative and unit.current_initiative > 2 * SPARE_INITIATIVE and not unit.holding:
        yield from _gambits(battle, unit)
    if unit.stealth is not None and not unit.hidden and not hiding.cannot_hide(battle, unit):
        yield Option(IDLE, hiding.Hide(unit=unit.id), "has nobody to strike, and hides")
    if unit.dodge is not None and not unit.moved and unit.cover_at != unit.at and _wants_cover(battle, unit):
        yield Option(IDLE / 2, TakeCover(unit=unit.id), "has nobody to strike, and takes cover")


def _improved(battle: Ex3Battle, unit: Ex3Unit, option: Option, attack: Attack) -> Option:
    """The same attack as a throw, a chop or a thrust, where that does more. Its score stays as it was."""
    if unit.holding:
        if holds.victim(battle, unit) and not battle.units[unit.holding].group and 0 <= unit.hold_rounds <= 1:
            boosts = {key: getattr(attack, key) for key in ("decisive", "charms", "excellency", "willpower")}
            return Option(option.score, Throw(unit=unit.id, **boosts), "throws before its hold runs out")
    elif not attack.decisive and any(weapon.tags for weapon in unit.attacks):
        strike = attack.strike(battle)
        defense = defenses.defense_against(battle, strike, target := strike.targets[0]).total
        best = tactics.expected(strike, target, defense) + TECHNIQUE_WORTH
        for technique in ("chop", "pierce"):
            if not techniques.unusable(strike, technique):
                damage = tactics.expected(techniques.applied(strike, technique), target, defense)
                if damage > best:
                    best, option = damage, replace(option, action=replace(attack, technique=technique))
    return option


def recovery(battle: Ex3Battle, unit: Ex3Unit) -> Option | None:
    """Rising, or going for its weapon if it has a fair chance to get away."""
    if unit.prone:
        return Option(1, Rise(unit=unit.id), "is prone")
    if not (lies := unit.dropped_at):
        return None
    if distance(unit.squares, [lies]) <= CONTACT:
        return Option(1, Ready(unit=unit.id), "picks up its weapon")
    pressing = [each for each in ranges.in_contact(battle, unit) if each.state == "fighting"]
    spare = unit.current_initiative > movement.DISENGAGE_COST
    if pressing and not (spare and movement.chance_to_outpace(battle, unit, pressing) >= FAIR_CHANCE):
        return None
    access = access_for(battle, unit)
    beside = (each for each in sorted(within([lies], CONTACT)) if battle.field.holds(each) and access.passable(each))
    to = min(beside, key=lambda square: between(centre(unit), square), default=None)
    return to and Option(1, Move(unit=unit.id, to=to), "goes for its weapon")


def _gambits(battle: Ex3Battle, unit: Ex3Unit) -> Iterator[Option]:
    """Only an artifact is worth a disarm, for any other weapon may be a beast's jaws."""
    for enemy in ranges.in_contact(battle, unit):
        if enemy.group or enemy.state != "fighting" or unit.shifting:
            continue
        weapon = strikes.best_weapon(enemy, 0)
        if enemy.mount:
            gambit = Gambit(unit=unit.id, target=enemy.id, kind="unhorse")
            gain = PRONE_WEAKNESS * tactics.worth(battle, enemy, unit, CONTACT)
        elif weapon.artifact and weapon.style != "brawl" and not enemy.dropped:
            gambit = Gambit(unit=unit.id, target=enemy.id, kind="disarm")
            unarmed = replace(enemy, dropped=weapon.name)
            gain = tactics.worth(battle, enemy, unit, CONTACT) - tactics.worth(battle, unarmed, unit, CONTACT)
        else:
            continue
        strike = gambit.strike(battle)
        cost = gambit.needed(strike) + 1
        if unit.current_initiative >= cost + SPARE_INITIATIVE:
            hit, works = gambit.chances(battle, strike)
            score = works * gain * TURNS_GAINED - hit * cost / tactics.staying_power(unit) / 2
            yield Option(score, gambit, f"tries to {gambit.kind} {enemy.name}")


def _wants_cover(battle: Ex3Battle, unit: Ex3Unit) -> bool:
    """An enemy could shoot it in the open, and there is something beside it to get behind."""
    field = battle.field
    beside = (field.terrain(square) for square in within(unit.squares, CONTACT) if field.holds(square))
    return any(terrain.cover != "none" or terrain.blocks_sight for terrain in beside) and any(
        CONTACT < ranges.gap(enemy, unit) <= tactics.reach(battle, enemy)
        and ranges.cover(battle, enemy, unit) == "none"
        for enemy in battle.enemies(unit)
    )
