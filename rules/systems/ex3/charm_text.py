"""A Charm in words, for its chip, its form, the sheet and the log."""

from rules.base.words import capitalised, counted, counted_dice, counted_successes
from rules.systems.ex3.charm import RESTORING_EFFECTS, ROLL_EFFECTS, Charm
from rules.systems.ex3.effects import EXCELLENCY, trick_words

ROLLS = {
    "attack": "attack rolls",
    "withering": "withering attack rolls",
    "decisive": "decisive attack rolls",
    "join battle": "Join Battle",
    "rout": "rout checks",
    "control": "grapple control rolls",
    "any": "any roll",
}
LASTS = {"instant": "", "turn": "until the user's next turn", "scene": "for the scene"}


def _signed(amount: int, words: str) -> str:
    return f"{'-' if amount < 0 else '+'} {words}" if amount else ""


def _plus(amount: int, noun: str) -> str:
    return _signed(amount, f"{abs(amount)} {noun}")


def _roll_words(charm: Charm) -> str:
    if not charm.has(ROLL_EFFECTS):
        return ""
    words = (
        _signed(charm.dice, counted_dice(abs(charm.dice))),
        _signed(charm.successes, counted_successes(abs(charm.successes))),
        *trick_words(charm.double, charm.target_number, charm.reroll, charm.reroll_failures),
    )
    on = ROLLS.get(charm.used_on or "any", f"{charm.used_on} rolls")
    outside = charm.uncapped and charm.name != EXCELLENCY  # whose cap is checked when it is bought
    return f"on {on}: {', '.join(filter(None, words))}" + (", outside the cap" if outside else "")


def _other_words(charm: Charm) -> list[str]:
    within = f"within {counted(charm.radius, 'square')}"
    ground = f"the ground {within}" if charm.radius else "one square"
    harder = f"rout checks that it causes are {charm.rout_difficulty} harder"
    every = (
        (charm.damage, _plus(charm.damage, "damage")),
        (charm.damage_after_soak, _plus(charm.damage_after_soak, "damage after soak")),
        (charm.minimum, _plus(charm.minimum, "minimum damage")),
        (charm.ignore_soak, f"ignores {charm.ignore_soak} soak"),
        (charm.ignore_hardness, f"ignores {charm.ignore_hardness} Hardness"),
        (charm.aggravated, "aggravated damage"),
        (charm.unblockable, "unblockable"),
        (charm.undodgeable, "undodgeable"),
        (charm.skip_aim, "needs no aim"),
        (charm.keep_initiative, "keeps Initiative after a decisive hit"),
        (charm.extra_attacks, counted(charm.extra_attacks, "extra attack")),
        (charm.strikes_area, f"strikes every enemy {within} of its target"),
        (charm.defense, _plus(charm.defense, "Defense")),
        (charm.parry, _plus(charm.parry, "Parry")),
        (charm.evasion, _plus(charm.evasion, "Evasion")),
        (charm.soak, _plus(charm.soak, "soak")),
        (charm.hardness, _plus(charm.hardness, "Hardness")),
        (charm.ignore_onslaught, "ignores onslaught"),
        (charm.ignore_wounds, "ignores wound penalties"),
        (charm.counterattack, f"answers an attack with a {charm.counterattack} counterattack"),
        (charm.drill, _plus(charm.drill, "Drill")),
        (charm.might, _plus(charm.might, "Might")),
        (charm.perfect_morale, "perfect morale"),
        (charm.restore_magnitude, f"restores {charm.restore_magnitude} Magnitude"),
        (charm.force_rout, "forces a rout check"),
        (charm.rout_difficulty, harder),
        (charm.restore_health, f"heals {counted(charm.restore_health, 'health level')}"),
        (charm.restore_motes, f"restores {counted(charm.restore_motes, 'mote')}"),
        (charm.move, f"moves {counted(charm.move, 'square')} farther"),
        (charm.fly, "flies"),
        (
            charm.hazard,
            f"makes {ground} a hazard of {counted_dice(charm.hazard)} at difficulty {charm.hazard_difficulty}",
        ),
        (charm.terrain, f"turns {ground} to {charm.terrain}"),
        (charm.summon, f"summons {charm.summon and charm.summon.name}"),
    )
    return [words for applies, words in every if applies]


def effects_in_words(charm: Charm) -> str:
    """Such as "On attack rolls: double 9s. + 3 damage"."""
    kinds = [each for each in (charm.weapon, charm.on) if each in ("close", "ranged", "withering", "decisive")]
    whom = {
        "group": "helps a group that the user leads",
        "area": f"helps friends within {counted(charm.radius, 'square')}",
    }
    limits = (
        f"only {' '.join(kinds)} attacks" if charm.weapon or (kinds and not charm.has(ROLL_EFFECTS)) else "",
        whom.get(charm.scope, ""),
        LASTS[charm.lasts] if charm.timing != "permanent" else "",
        "restores each round" if charm.timing == "permanent" and charm.has(RESTORING_EFFECTS) else "",
    )
    sentences = _roll_words(charm), ", ".join(_other_words(charm)), ", ".join(filter(None, limits))
    return " ".join(filter(None, (*(f"{capitalised(each)}." for each in sentences if each), charm.note)))


def describe_charm(charm: Charm) -> str:
    """Such as "6m, 1wp, supplemental. On attack rolls: double 9s"."""
    heading = "Permanent" if charm.timing == "permanent" else f"{capitalised(str(charm.price))}, {charm.timing}"
    return f"{heading}. {effects_in_words(charm)}".strip()
