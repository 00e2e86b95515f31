"""What both tools say of a Charm or a spell in words: its cost, timing, duration, Ability and text."""

import html
import re
import textwrap
from typing import get_args

from rules.base.errors import BadInput
from rules.mechanics.costs import Cost, parse_cost
from rules.systems.ex3.charm import Timing
from rules.systems.ex3.stat_blocks.actor import Keys

LONGEST_NOTE = 2000
_CLOSE, _RANGED = {"on": "attack", "weapon": "close"}, {"on": "attack", "weapon": "ranged"}
# The rolls that a Charm rides on, by its Ability or by a stat block's heading.
ROLLS: dict[str, Keys] = {
    **dict.fromkeys(("melee", "brawl", "martialarts"), _CLOSE),
    **dict.fromkeys(("archery", "thrown"), _RANGED),
    **{word: {"on": "movement"} for word in ("athletics", "ride", "mobility")},
    **{word: {"on": "defense"} for word in ("dodge", "defensive")},
    **{word: {"on": word} for word in ("stealth", "awareness", "resistance")},
    "offensive": {"on": "attack"},
    "war": {"on": "command"},
}
PEACEFUL = {
    *("bureaucracy", "craft", "integrity", "investigation", "larceny", "linguistics", "lore", "medicine", "occult"),
    *("performance", "presence", "sail", "socialize", "social", "survival"),
}


def plain_text(markup: str) -> str:
    text = html.unescape(re.sub(r"<[^<>]*>", "", re.sub(r"(?i)</(?:p|li|div|h\d)>|<br ?/?>", " ", markup)))
    return textwrap.shorten(text[: 2 * LONGEST_NOTE], LONGEST_NOTE, placeholder="...")


def read_cost(text: str) -> tuple[Cost, str]:
    """For a cost that varies, such as "3m (+1wp)" or "1m per die", the least, and a note of the rest."""
    try:
        return parse_cost(text), ""
    except BadInput:
        least = Cost()
    for term in re.split(r"\bor\b", re.sub(r"\([^()]*\)", "", text))[0].split(","):
        try:
            least += parse_cost(re.split(r"\bper\b|[/+]", term)[0])
        except BadInput:
            continue
    return least, f"Cost: {text}."


def read_duration(text: str) -> Keys:
    """Anything longer than a scene lasts the whole battle."""
    if re.search("scene|indefinite|hour|day|night|week|story|battle|fight", text.lower()):
        return {"lasts": "scene"}
    return {"lasts": "turn"} if re.search("turn|round|tick", text.lower()) else {}


def charm_keys(cost: Cost, timing: str, duration: str, ability: str, keywords: set[str]) -> Keys:
    """Without its name, note and effects."""
    if timing not in get_args(Timing) or (timing == "permanent" and cost):
        timing = "supplemental"
    if timing == "supplemental" and ability in PEACEFUL:
        timing = "reflexive"  # no roll of a battle is its own, so it is used by itself
    keys = {"cost": str(cost) if cost else "", "timing": timing} | read_duration(duration)
    if timing == "supplemental":
        keys |= ROLLS.get(ability, {})
    only = {"withering", "decisive"} & keywords if "only" in keywords else set()
    if len(only) == 1 and keys.get("on") == "attack":
        keys["on"] = only.pop()
    return keys
