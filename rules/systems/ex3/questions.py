"""What the table is asked during an attack, and all that it is told so as to answer."""

from rules.base import words
from rules.base.names import possessive
from rules.base.tally import Tally, signed_parts, sum_of
from rules.field.bands import BANDS
from rules.mechanics.fog import from_whom
from rules.mechanics.player_characters import counting
from rules.model.questions import Advice
from rules.systems.ex3 import damage_dice, defenses, rolls, traits
from rules.systems.ex3.strikes import Strike
from rules.systems.ex3.unit import Ex3Battle, Ex3Resolution, Ex3Unit

DEFENSES = ("Defense", "Parry", "Evasion")
EVIDENT = ("onslaught", "light cover", "heavy cover", "surprised", "mounted", "prone", "fleeing")  # to an attacker
MOST_NAMED = 4


def ask_defense(resolution: Ex3Resolution, strike: Strike, target: Ex3Unit, defense: Tally, rolled: int) -> int | None:
    (_, basis), *changes = defense.parts
    hint = f" against {words.counted_successes(rolled)}{from_whom(resolution, strike.attacker, target)}"
    if basis not in DEFENSES:
        return resolution.ask(target, "Defense", f"{hint}. It is 0 when {basis}", 0)
    label = "Evasion" if strike.total("unblockable") else "Parry" if strike.total("undodgeable") else "Defense"
    modifier = sum_of(changes)
    return resolution.ask(target, label, hint + counting(changes), _on_sheet(target, defense.total), modifier)


def ask_soak(resolution: Ex3Resolution, target: Ex3Unit) -> int | None:
    soak = traits.soak(target)
    modifier = sum_of(soak.parts[1:])
    return resolution.ask(target, "soak", rolls.counting(target, "soak"), _on_sheet(target, soak.total), modifier)


def ask_hardness(resolution: Ex3Resolution, target: Ex3Unit) -> int | None:
    return resolution.ask(target, "Hardness", "", _on_sheet(target, traits.hardness(target)))


def _on_sheet(unit: Ex3Unit, value: int) -> int | None:
    return None if traits.defences_unknown(unit) else value


def attack_advice(battle: Ex3Battle, strike: Strike) -> Advice:
    """The attacker learns what anyone could see of the target's Defense, and only the Storyteller its total."""
    unit, notes, secrets = strike.attacker, [], []
    if unit.player and not strike.template and not strike.spell:
        pool = "" if unit.sheetless else f": {words.counted_dice(strike.pool.total)} in all"
        notes.append(f"At {BANDS[strike.band]} range{', without accuracy' if strike.decisive else ''}{pool}.")
    for target in strike.targets[:MOST_NAMED]:
        defense = defenses.defense_against(battle, strike, battle.units[target.id])
        evident = signed_parts(part for part in defense.parts if part[1] in EVIDENT)
        if len(strike.targets) == 1 and not target.hidden:
            if defenses.is_ambush(battle, strike, target):
                notes.append(f"An ambush: {target.name} has no Defense.")
            elif evident:
                notes.append(f"{possessive(target.name)} Defense has {evident}.")
        if not target.player:
            secrets.append(f"{possessive(target.name)} Defense is {defense.total}.")
    return Advice(tuple(notes), " ".join(secrets))


def withering_advice(strike: Strike, dice: Tally, over: int, soak: int, clash: bool) -> Advice:
    """A player is told how many dice to roll, but not the Defense and soak that went into them."""
    added = (f"Wartable adds {damage_dice.CLASH_WITHERING} for winning the clash.",) if clash else ()
    if not strike.attacker.player:
        return Advice(added)
    rolled = words.counted_dice(dice.total)
    if strike.attacker.sheetless:
        rolled = (
            f"your raw damage {'-' if over < soak else '+'} {words.counted_dice(abs(over - soak))}, or your minimum"
        )
    return Advice((f"Roll {rolled}.", *added), f"{over} over Defense, soak {soak}.")


def decisive_advice(strike: Strike, target: Ex3Unit, clash: bool) -> Advice:
    dice = strike.decisive_dice
    added = {
        "against a group": damage_dice.automatic_damage(target, dice.total),
        "for winning the clash": damage_dice.CLASH_DECISIVE * clash,
    }
    notes = [f"Roll {dice.describe('dice')}."] if strike.attacker.player else []
    return Advice((*notes, *(f"Wartable adds {amount} {why}." for why, amount in added.items() if amount)))
