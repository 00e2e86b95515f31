"""The mote pools and Excellency caps of each kind of Exalt."""

from bisect import bisect_left
from functools import cache
from typing import Literal

Exalt = Literal[
    "mortal", "solar", "abyssal", "infernal", "dragon-blooded", "lunar", "sidereal", "alchemical", "spirit", "other"
]
SOLAR_LIKE = ("solar", "abyssal", "infernal")
MOST_DICE = 10
# Personal, then peripheral: the base, and the motes for each dot of Essence.
POOLS: dict[str, tuple[int, int, int, int]] = {
    **dict.fromkeys(SOLAR_LIKE, (10, 3, 26, 7)),
    "dragon-blooded": (11, 1, 23, 4),
    "lunar": (15, 1, 34, 4),
    "sidereal": (9, 2, 25, 6),
    "alchemical": (11, 2, 27, 6),
}
POOL_STEPS = (2, 6, 10)  # a stat block's cap rises when its pool passes each of these


@cache
def mote_pools(exalt: Exalt, essence: int) -> tuple[int, int]:
    personal, personal_step, peripheral, peripheral_step = POOLS.get(exalt, (0, 0, 0, 0))
    return personal + personal_step * essence, peripheral + peripheral_step * essence


def stat_block_cap(exalt: Exalt, essence: int, pool: int, stunt: bool = False) -> int | None:
    """None for those who have no Excellency."""
    step = bisect_left(POOL_STEPS, pool)
    match exalt:
        case "solar" | "abyssal" | "infernal":
            return (2, 5, 7, 10)[step]
        case "dragon-blooded":
            return (0, 2, 4, 6)[step]
        case "lunar":
            return ((1, 4, 7, 10) if stunt else (1, 2, 4, 5))[step]
        case "sidereal":
            return max(3, essence)
        case "alchemical":
            return min(MOST_DICE, essence + (1, 2, 4, 5)[step])
    return None


def character_cap(exalt: Exalt, essence: int, attribute: int, ability: int, stunt: bool = False) -> int | None:
    """For a whole character sheet. A Lunar's second Attribute is taken to equal its first."""
    match exalt:
        case "solar" | "abyssal" | "infernal":
            return attribute + ability
        case "dragon-blooded":
            return ability
        case "lunar":
            return attribute * (2 if stunt else 1)
        case "alchemical":
            return min(MOST_DICE, attribute + essence)
    return stat_block_cap(exalt, essence, attribute + ability)
