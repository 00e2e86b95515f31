"""What a weapon's tag lets an attack do, at the cost of Initiative and 1 Defense."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from rules.base.errors import Refusal
from rules.model.action import Variant
from rules.systems.ex3 import basic_actions, initiative, postures, strikes
from rules.systems.ex3.charm import Charm
from rules.systems.ex3.equipment import Tag
from rules.systems.ex3.strikes import Strike
from rules.systems.ex3.unit import Ex3Resolution, Ex3Unit

Technique = Literal["chop", "pierce", "knock down", "knock back"]


class Terms(NamedTuple):
    tag: Tag
    cost: int  # Initiative
    effect: str


TECHNIQUES: dict[Technique, Terms] = {
    "chop": Terms("chopping", 1, "+ 3 raw damage if withering, or - 2 Hardness if decisive"),
    "pierce": Terms("piercing", 1, "Ignores 4 of armour's soak"),
    "knock down": Terms("smashing", 2, "A hit leaves the target prone"),
    "knock back": Terms("smashing", 2, "A hit knocks the target back a range band"),
}
_CHOP = {False: Charm(name="chopping", damage=3), True: Charm(name="chopping", ignore_hardness=2)}  # by `decisive`


def unusable(strike: Strike, technique: Technique) -> str:
    """Why the attack cannot be made that way, if it cannot."""
    unit, (tag, cost, _) = strike.attacker, TECHNIQUES[technique]
    if tag not in strike.weapon.tags:
        return f"To {technique} takes a {tag} weapon, and {strike.weapon.name} is not one."
    if unit.has_inert_initiative or unit.current_initiative <= cost:
        return f"To {technique} costs {cost} Initiative, which {unit.name} cannot spare."
    if technique == "pierce" and strike.decisive:
        return "Only a withering attack can pierce."
    if tag == "smashing" and not any(_can_be_moved(unit, target) for target in strike.targets):
        return f"{strike.targets[0].name} is too large to {technique}."
    return ""


def _can_be_moved(unit: Ex3Unit, target: Ex3Unit) -> bool:
    return not target.group and not target.dwarfs(unit)


def applied(strike: Strike, technique: Technique) -> Strike:
    """The attack with the technique's effect, and with its Initiative paid."""
    if reason := unusable(strike, technique):
        raise Refusal(reason)
    unit = replace(strike.attacker, initiative=strike.attacker.current_initiative - TECHNIQUES[technique].cost)
    if technique == "chop":
        unit = strikes.with_bonus(unit, _CHOP[strike.decisive])
    return replace(strike, attacker=unit, technique=technique)


def variants(strike: Strike, chosen: Technique | None) -> tuple[Variant, ...]:
    return tuple(
        Variant(
            name.capitalize(),
            {"technique": None if name == chosen else name},
            name == chosen,
            f"{terms.effect}, for {terms.cost} Initiative and - 1 Defense.",
        )
        for name, terms in TECHNIQUES.items()
        if name == chosen or not unusable(strike, name)
    )


def pay(resolution: Ex3Resolution, unit: Ex3Unit, technique: Technique) -> None:
    cost = TECHNIQUES[technique].cost
    note = f"{cost} Initiative, and - 1 Defense until its next turn"
    resolution.say(f"{unit.name} strikes to {technique}", unit, note=note, public=True)
    initiative.pay(resolution, unit, cost)
    basic_actions.lower_guard(resolution, unit)


def after_hit(resolution: Ex3Resolution, strike: Strike, target: Ex3Unit) -> None:
    if _can_be_moved(strike.attacker, target):
        if strike.technique == "knock down":
            postures.knock_down(resolution, target)
        elif strike.technique == "knock back":
            postures.knock_back(resolution, target, strike.attacker)
