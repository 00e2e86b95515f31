"""The buttons for a fighter's turn. `rules.play.offers` tries each, so no rule is repeated here."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.actions.overrides import Split
from rules.mechanics import ranges
from rules.mechanics.shapes import Shape
from rules.model.action import Offer
from rules.systems.ex3 import hiding, holds, morale, spell_tactics, traits, turns
from rules.systems.ex3.attacks import Attack, Clash
from rules.systems.ex3.basic_actions import Aim, DefendOther, Delay, Flurry, FullDefense
from rules.systems.ex3.charm_actions import EndCharm, Prepare, UseCharm, stands_alone
from rules.systems.ex3.charm_text import describe_charm
from rules.systems.ex3.commands import Order, Rally, RallyForNumbers
from rules.systems.ex3.equipment import Weapon
from rules.systems.ex3.gambits import Gambit
from rules.systems.ex3.grapple import Drag, Engage, Grapple, Release, Restrain, Throw
from rules.systems.ex3.hazards import PlaceHazard, RemoveHazards
from rules.systems.ex3.miscellaneous import AnythingElse, Ready, Rise, TakeCover
from rules.systems.ex3.movement import GoToGround, Rush, Surrender, Withdraw
from rules.systems.ex3.sorcery import Countermagic, ShapeSorcery, describe_spell
from rules.systems.ex3.stratagem_tactics import with_choice
from rules.systems.ex3.strategic_maneuver import General, StrategicManeuver
from rules.systems.ex3.unit import TROOPS, Ex3Battle, Ex3Unit

SPLIT_FROM = 1500
MOST_TRIED = 24  # nobody picks from more targets than this, and trying each takes time


def offers(battle: Ex3Battle, unit: Ex3Unit) -> Iterator[Offer]:
    enemies = ranges.nearest_first(unit, battle.enemies(unit))[:MOST_TRIED]
    yield from _attacks(battle, unit, enemies)
    if not unit.group:
        yield from _commands(battle, unit)
    yield from _charms(battle, unit, enemies)
    yield from (replace(offer, situational=True) for offer in _personal_combat(battle, unit, enemies))
    id = unit.id
    turns_hidden = hiding.turns_hidden(unit)
    yield Offer(
        f"Hide deeper: {turns_hidden + 1} of {len(hiding.PENALTIES)}" if turns_hidden else "Hide",
        hiding.Hide(unit=id),
        "Stealth against Awareness. Three turns running go to ground.",
        "defence",
        situational=unit.group,
    )
    yield Offer(
        "Rush",
        Rush(unit=id, target=""),
        "Win, and follow it when it next moves.",
        "movement",
        enemies,
        situational=True,
    )
    yield Offer("Withdraw", Withdraw(unit=id), "Leave the battle, over several turns.", "movement")
    yield Offer("Full Defense", FullDefense(unit=id), "+ 2 Defense, for 1 Initiative.", "defence")
    friends = ranges.nearest_first(unit, battle.friends(unit))[:MOST_TRIED]
    yield Offer(
        "Defend Other",
        DefendOther(unit=id, target=""),
        "Attacks on an ally in contact must get past it first.",
        "defence",
        friends,
        situational=True,
    )
    yield Offer("Flurry", Flurry(unit=id), "Two different actions, at - 3 dice each and - 1 Defense.")
    later = tuple(each.id for each in turns.yet_to_act(battle, unit)[:MOST_TRIED])
    yield Offer("Delay", Delay(unit=id), "Act just after another unit, for 2 Initiative.", targets=later)
    if (unit.troops or 0) >= SPLIT_FROM:
        extra = min(TROOPS[5], (unit.troops or 0) - TROOPS[5])
        yield Offer(f"Split off {extra:,} troops", Split(unit=id, troops=extra), "So many make more than Size 5.")
    yield Offer("Go to ground", GoToGround(unit=id), "It hides, and is out of the fight.")
    yield Offer("Surrender", Surrender(unit=id), "It is taken captive, and is out of the fight.")


def _attacks(battle: Ex3Battle, unit: Ex3Unit, enemies: tuple[str, ...]) -> Iterator[Offer]:
    id, several = unit.id, len(unit.weapons) > 1
    if held := holds.victim(battle, unit):
        about, only = "Against the one it holds: it cannot miss.", (held.id,)
        yield Offer("Savage", Attack(unit=id), about, "attack", only)
        if not unit.has_inert_initiative:
            yield Offer("Savage decisively", Attack(unit=id, decisive=True), about, "attack", only)
        yield from (replace(offer, situational=True) for offer in _holding(unit))
        yield Offer("Release", Release(unit=id), "Let go, and be free to act.")
        return
    # In contact the close weapons come first, for the first legal attack is the usual one.
    for weapon in sorted(unit.weapons, key=lambda weapon: weapon.ranged):
        attack = Attack(unit=id, weapon=weapon.name)
        named = f": {weapon.name}" if several else ""
        if unit.group and not weapon.ranged:
            yield Offer(f"Attack{named}", attack, "One roll against every enemy in contact.", "attack")
        elif unit.has_inert_initiative:
            yield Offer(
                f"{'Shoot' if weapon.ranged else 'Attack'}{named}", attack, "A withering attack.", "attack", enemies
            )
        else:
            suited = _within_reach(battle, unit, weapon, enemies) if unit.player and not unit.sheetless else None
            # Past the reach of all its weapons, a player is offered only the one that reaches farthest.
            outreached = any(other.farthest > weapon.farthest for other in unit.weapons)
            targets = suited if outreached and suited is not None else enemies
            about = "Takes Initiative, or a group's Magnitude."
            yield Offer(f"Withering{named}", attack, about, "attack", targets, suited=suited)
            decisive = Attack(unit=id, weapon=weapon.name, decisive=True)
            yield Offer(
                f"Decisive{named}", decisive, "Rolls its Initiative as damage.", "attack", targets, suited=suited
            )
    yield from _spells(battle, unit)
    yield Offer(
        "Aim", Aim(unit=id, target=""), "+ 3 dice next turn. Needed first from medium range.", "attack", enemies
    )
    hold = (Engage if unit.group else Grapple)(unit=id, target="")
    yield Offer(type(hold).__name__, hold, "Pin an enemy in place, for 3 Initiative.", "attack", enemies)
    clash_asks = ("decisive", "answer_decisive")
    yield Offer("Clash", Clash(unit=id, target=""), "Both attack at once.", "attack", enemies, clash_asks)
    special: tuple[str, ...] = (
        ("unexpected", "supernatural") if unit.has_inert_initiative else ("decisive", "unexpected", "supernatural")
    )
    special += ("extra",)
    yield Offer(
        "Special attack",
        Attack(unit=id),
        "By surprise, by great magic, or as an extra attack.",
        "attack",
        enemies,
        special,
    )


def _within_reach(battle: Ex3Battle, unit: Ex3Unit, weapon: Weapon, enemies: tuple[str, ...]) -> tuple[str, ...]:
    """A player may attack from farther, with a Charm or a weapon that Wartable has not been told of."""
    distances = {id: ranges.attack_range(battle, unit, battle.units[id]) for id in enemies if unit.squares}
    return tuple(id for id, distance in distances.items() if traits.band_index(battle, distance) <= weapon.farthest)


def _charms(battle: Ex3Battle, unit: Ex3Unit, enemies: tuple[str, ...]) -> Iterator[Offer]:
    """Those that are used on their own. The rest are in the `charm_menu` of the action that they ride on."""
    for charm in unit.charms:
        if (
            not stands_alone(charm)
            or charm in unit.running
            or (charm.used_on and not charm.lasting and not charm.extra_attacks and charm.scope == "self")
        ):
            continue
        targets = None
        if charm.scope == "group" and not unit.group:
            targets = ranges.nearest_first(unit, (each for each in battle.friends(unit) if each.group))[:MOST_TRIED]
        elif charm.force_rout and not charm.radius:
            targets = tuple(each for each in enemies if battle.units[each].group)
        hint = "Click where it is to go." if charm.places else ""
        use = UseCharm(unit=unit.id, name=charm.name)
        yield Offer(charm.name, use, describe_charm(charm), "charm", targets, click_hint=hint)
    for charm in unit.running:
        yield Offer(f"End {charm.name}", EndCharm(unit=unit.id, name=charm.name), "Frees its motes.", "charm")
    if unit.has_magic:
        about = "Spend now on its next disengage, opposed roll or Defense."
        asks = ("on", "charms", "excellency", "willpower")
        yield Offer("Prepare a roll", Prepare(unit=unit.id), about, "charm", asks=asks)


def _holding(unit: Ex3Unit) -> Iterator[Offer]:
    about = "Gives up the hold for more damage, and leaves the victim prone."
    yield Offer("Throw", Throw(unit=unit.id), about, "attack")
    yield Offer("Throw decisively", Throw(unit=unit.id, decisive=True), about, "attack")
    about = "For 2 rounds of control, the victim loses its next action."
    yield Offer("Restrain", Restrain(unit=unit.id), about)
    yield Offer("Drag", Drag(unit=unit.id), f"{about} Then move, and it comes along.")


def _spells(battle: Ex3Battle, unit: Ex3Unit) -> Iterator[Offer]:
    """Each starts aimed as it was last turn, leaving out the same friends, or else where it would do most."""
    for spell in unit.spells:
        spared = unit.shaping_spares if spell.name == unit.shaping_spell else ()
        shape = ShapeSorcery(unit=unit.id, spell=spell.name, spare=tuple(id for id in spared if id in battle.units))
        if unit.squares and not shape.aim(battle) and (target := spell_tactics.best_aim(battle, unit, spell)[1]):
            shape = replace(shape, target=target.id)
        hint = "Click a unit or a square to aim it." if spell.area or spell.places else "Click a unit to aim it."
        yield Offer(
            spell.name,
            shape,
            describe_spell(spell),
            "attack" if spell.hostile else "command",
            timely=spell.name == unit.shaping_spell,
            click_hint=hint if spell.aimed else "",
        )


def _personal_combat(battle: Ex3Battle, unit: Ex3Unit, enemies: tuple[str, ...]) -> Iterator[Offer]:
    id = unit.id
    if unit.prone:
        yield Offer("Rise", Rise(unit=id), "An action. It is rolled with an enemy in contact.", timely=True)
    if unit.group:
        return
    if shapers := tuple(each.id for each in battle.enemies(unit) if each.shaping_spell):
        about = "Takes sorcerous motes from a spell that is gathering."
        yield Offer("Countermagic", Countermagic(unit=id, target=""), about, "command", shapers)
    for gambit, about in (
        (Gambit(unit=id, target="", kind="disarm"), "Knocks its weapon away to short range."),
        (Gambit(unit=id, target="", kind="unhorse"), "Leaves the rider prone and on foot."),
        (Gambit(unit=id, target="", kind="distract"), "Gives Initiative to an ally who is to attack it."),
    ):
        yield Offer(gambit.kind.capitalize(), gambit, f"A gambit. {about}", "gambit", enemies)
    if any(weapon.ranged for each in enemies for weapon in battle.units[each].attacks) or unit.stealth is not None:
        about = "A Dodge roll, at a difficulty that you choose."
        yield Offer("Take cover", TakeCover(unit=id), about, "defence", asks=("cover", "difficulty"))
    if unit.dropped or len(unit.attacks) > 1:
        yield Offer("Ready a weapon", Ready(unit=id), "An action, at - 1 Defense.", timely=bool(unit.dropped))
    about = "An action at - 1 Defense, with any pool against any difficulty."
    yield Offer("Anything else", AnythingElse(unit=id), about, asks=("what", "pool", "difficulty"))


def template_offers(battle: Ex3Battle, shape: Shape) -> Iterator[Offer]:
    about, asks = "It harms those inside as each round ends.", ("name", "damage", "difficulty", "rounds", "alight")
    yield Offer("Leave a hazard here…", PlaceHazard(shape=shape), about, asks=asks)
    yield Offer("Remove the hazards here", RemoveHazards(shape=shape))


def _commands(battle: Ex3Battle, unit: Ex3Unit) -> Iterator[Offer]:
    groups = tuple(each.id for each in battle.friends(unit) if each.group and morale.follows(each, unit))
    own = tuple(each for each in groups if each == unit.attached or each in unit.leads)
    why_not = "" if groups else f"{unit.name} leads no group. Attach it to one, or edit it to lead some."
    for command, about in (
        (Order, "Its successes add to the group's dice next turn."),
        (Rally, "A second chance for a routing group."),
        (RallyForNumbers, "Restores Magnitude, once at each Size."),
    ):
        hint = "Click an enemy for it to attack, or a square to go to." if command is Order else ""
        action = command(unit=unit.id, target="")
        yield Offer(
            command.title,
            action,
            about,
            "command",
            groups,
            refusal=why_not,
            situational=command is not Order,
            suited=own,
            click_hint=hint,
        )


def preparations(battle: Ex3Battle) -> Iterator[Offer]:
    if len(battle.sides) < 2:
        return
    first, second = (General.of(battle, side.name) for side in battle.sides[:2])
    first, second = with_choice(battle, first, second), with_choice(battle, second, first)
    about = "Each general picks a stratagem and rolls for it. The sides then deploy."
    yield Offer("Strategic Maneuver", StrategicManeuver(first=first, second=second), about, asks=("first", "second"))
