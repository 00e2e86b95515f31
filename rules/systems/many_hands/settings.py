"""The table settings of Many Hands."""

from typing import Annotated

from rules.base.schema import Key
from rules.systems.ex2_common.range_rules import RangeSettings


class ManyHandsSettings(RangeSettings, frozen=True, kw_only=True):
    health_multiplier: Annotated[
        int, Key("Health multiplier", "As written, equal Companies destroy each other in one hit.", 1, 100)
    ] = 1
    minimum_damage: Annotated[int, Key("Minimum damage", "Dice, for any hit.", 0, 20)] = 1
    morale_at: Annotated[int, Key("Morale roll at", "Per cent of its Health left.", 0, 100)] = 50
    morale_difficulty: Annotated[int, Key("Morale difficulty", "", 0, 20)] = 1
    morale_step: Annotated[
        int,
        Key("Mounting losses", "Per cent of Health lost for each +1 difficulty. 0: one plain roll.", 0, 100),
    ] = 12
    overrun: Annotated[
        int,
        Key("Overrun", "Damage under so many times its Health stops at the Morale roll. 0: never.", 0, 100),
    ] = 4
    tight_penalty: Annotated[int, Key("Tight packing", "Taken from a tightly packed Company's PDV.", 0, 20)] = 0
    mounted_move: Annotated[int, Key("Mounted Move", "Squares added for mounts.", 0, 20)] = 2
