"""The rulings on what becomes of the fighters after a battle."""

from typing import Annotated, Literal

from msgspec import Struct

from rules.base.schema import Key

Fate = Literal["in the ranks", "wounded", "scattered", "captured", "dead"]


class Aftermath(Struct, frozen=True, omit_defaults=True):
    dead: Annotated[int, Key("Dead, %", "Of a group's losses.", 0, 100, section="When the battle ends")] = 25
    wounded: Annotated[int, Key("Wounded, %", "Of the losses who live. The rest have scattered.", 0, 100)] = 40
    captured: Annotated[int, Key("Captured, %", "Of a beaten side's wounded.", 0, 100)] = 50
    fallen_heroes: Annotated[
        Literal["captured", "dead", "wounded"],
        Key("A beaten side's fallen heroes", "Those of the players' side are only wounded, unless you say so."),
    ] = "captured"
    reform: Annotated[
        int, Key("Re-form at once, %", "Of a group that fled in a body.", 0, 100, section="In the days that follow")
    ] = 50
    deserters: Annotated[int, Key("Rounded up, %", "Of everyone else who scattered.", 0, 100)] = 75
    deserter_days: Annotated[int, Key("Days to round them up", "They come in evenly.", 1, 1000)] = 7
    wounded_days: Annotated[int, Key("Days for the wounded", "Troops return to the ranks evenly.", 1, 1000)] = 30
    recruits: Annotated[int, Key("Recruits a week, %", "Of a group's first strength.", 0, 100)] = 2
    mortal_healing: Annotated[int, Key("Days a health level: mortal", "", 1, 1000)] = 7
    exalted_healing: Annotated[int, Key("Days a health level: Exalt", "Or a player's character.", 1, 1000)] = 2

    fates: tuple[tuple[str, Fate], ...] = ()  # the Storyteller's word on single units, by id
