"""Squads, and Simplified Squads: several people who act as one character."""

from functools import lru_cache

from msgspec import Struct

from rules.base.tally import Part, Tally, sum_of, tally
from rules.systems.many_hands.roster import Member, Rating, Squad

MINUTE = 60  # ticks
SOAK_SCALE = 10
DODGES_WITH_ESSENCE = 2


def _member_values(squad: Squad, trait: str) -> list[int]:
    """Each member's value, lowest first."""
    return sorted(getattr(member, trait) for member in squad.members for _ in range(member.count))


def coordinated(squad: Squad) -> int:
    """How many people the leader can coordinate, besides themself."""
    return squad.members[0].war if squad.command is None else squad.command


def in_the_way(squad: Squad) -> int:
    return max(0, squad.size - 1 - coordinated(squad))


def combined(squad: Squad, trait: str) -> int:
    """The lowest value, and a quarter of the rest up to 1 + Drill. Anyone in the way takes 1 off instead."""
    base, *others = _member_values(squad, trait)
    bonus = min(sum(others[in_the_way(squad) :]) // 4, 1 + squad.drill)
    if trait == "compassion" and squad.compassion_bonus is not None:
        bonus = min(bonus, squad.compassion_bonus)
    return base + max(0, bonus - in_the_way(squad))


def health_levels(squad: Squad) -> int:
    """The total levels of its healthiest members, as many as the Squad has Valor."""
    return sum(_member_values(squad, "health")[-combined(squad, "valor") :])


def weapon_speed(squad: Squad, trait: str) -> int:
    return -(-sum(_member_values(squad, trait)) // squad.size)


def flurry_relief(squad: Squad) -> int:
    return min(squad.size - 1, squad.drill)


def move(member: Member) -> int:
    return min(member.dexterity - member.mobility, member.stamina - member.fatigue) + member.athletics + 1


def physical_defense(squad: Squad) -> Part:
    dexterity, essence = combined(squad, "dexterity"), combined(squad, "essence")
    nimble = dexterity + combined(squad, "dodge") + (essence if essence >= DODGES_WITH_ESSENCE else 0)
    dodge = nimble // 2 - _member_values(squad, "mobility")[-1]
    parry = (dexterity + combined(squad, "melee") + combined(squad, "defense")) // 2
    return max((dodge, "Dodge DV"), (parry, "Parry DV"))


class SimplifiedSquad(Struct, frozen=True):
    size: int
    melee_speed: int  # attacks in a long tick
    ranged_speed: int
    ratings: dict[Rating, Tally]


@lru_cache(1024)
def simplified(squad: Squad) -> SimplifiedSquad:
    def of(*traits: str) -> list[Part]:
        return [(combined(squad, trait), trait.replace("_", " ").title()) for trait in traits]

    def damage(parts: list[Part], attacks: int) -> list[Part]:
        return [(amount * attacks, f"({name} {amount} × {attacks})") for amount, name in parts]

    members, drill = squad.members, (squad.drill, "Drill")
    melee_speed, ranged_speed = (MINUTE // weapon_speed(squad, each) for each in ("speed", "ranged_speed"))
    drawn = ["strength"] if all(member.ranged_strength for member in members) else []
    soak = combined(squad, "soak")
    parts: dict[Rating, list[Part]] = {
        "coordination": of("wits", "war"),
        "melee_attack": of("dexterity", "melee", "accuracy"),
        "melee_damage": damage(of("strength", "damage"), melee_speed),
        "ranged_attack": of("dexterity", "archery", "ranged_accuracy"),
        "ranged_damage": damage(of(*drawn, "ranged_damage"), ranged_speed),
        "range": [(min(member.range for member in members), "yards")],
        "health": [(health_levels(squad), "levels")],
        "move": [(min(map(move, members)), "for its slowest")],
        "soak": [(soak * SOAK_SCALE, f"(soak {soak} × {SOAK_SCALE})")],
        "mdv": [(sum_of(of("willpower", "integrity", "essence")) // 2, "Dodge MDV")],
        "pdv": [physical_defense(squad)],
        "morale": [drill, *of("valor")],
        "discipline": [drill, *of("temperance")],
        "loyalty": [drill, *of("conviction")],
        "perception": of("perception", "awareness"),
        "resistance": of("stamina", "resistance"),
        "ride": [(min(member.ride for member in members), "for its worst")],
        "sail": of("sail"),
        "stealth": [(min(member.dexterity + member.stealth for member in members), "for its worst")],
        "survival": of("survival", "medicine"),
    }
    for bonus in squad.bonuses:
        parts[bonus.to].append((bonus.amount, bonus.name))
    return SimplifiedSquad(squad.size, melee_speed, ranged_speed, {name: tally(*each) for name, each in parts.items()})


def mote_pools(squad: Squad) -> tuple[int, int]:
    """Personal and peripheral, from the Squad's combined traits, by the formulas of its kind of Essence user."""
    essence, willpower = combined(squad, "essence"), combined(squad, "willpower")
    virtues = sorted(combined(squad, each) for each in ("compassion", "conviction", "temperance", "valor"))
    match next((member.kind for member in squad.members if member.kind != "mortal"), None):
        case "solar" | "abyssal":
            return 3 * essence + willpower, 7 * essence + willpower + sum(virtues)
        case "lunar":
            return essence + 2 * willpower, 4 * essence + 2 * willpower + 4 * virtues[-1]
        case "sidereal":
            return 2 * essence + willpower, 6 * essence + willpower + sum(virtues)
        case "terrestrial":
            return essence + willpower, 4 * essence + willpower + sum(virtues[-2:])
        case "spirit":
            return 10 * essence + 5 * willpower, 0
    return 0, 0
