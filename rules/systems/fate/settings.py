"""The table settings, with the battle's zone aspects and duels."""

from typing import Annotated, Literal

from msgspec import Struct

from rules.base.schema import Key

Severity = Literal["mild", "moderate", "severe"]
SEVERITIES: tuple[Severity, ...] = ("mild", "moderate", "severe")


class Aspect(Struct, frozen=True, omit_defaults=True):
    """An aspect created in play, or one of a zone."""

    name: Annotated[str, Key("Aspect")]
    kind: Annotated[Literal["situation", "boost", "mild", "moderate", "severe"], Key("Kind")] = "situation"
    invokes: Annotated[int, Key("Free invokes", "", 0, 1000)] = 0
    side: Annotated[str | None, Key("Held by", "The side that it favours.", kind="side")] = None


class ZoneAspect(Aspect, frozen=True, omit_defaults=True):
    zone: Annotated[str, Key("Zone", "Its name on the map. Leave out for the whole field.")] = ""
    secret: Annotated[bool, Key("Secret", "Keep it off the players' picture.")] = False


class Duel(Struct, frozen=True):
    members: tuple[str, ...]
    until: int | None = None  # its last exchange; None while both are willing


class FateSettings(Struct, frozen=True, kw_only=True):
    aspects: Annotated[tuple[ZoneAspect, ...], Key("Aspects of the ground")] = ()
    zone_size: Annotated[int, Key("Zone size", "Squares a side, where the map draws no zones.", 2, 64)] = 6
    magnitudes: Annotated[
        tuple[int, ...], Key("Troops by Magnitude", "The most that each holds, from 0.", 1, 10_000_000)
    ] = (1, 10, 100, 1000, 10_000)
    footprints: Annotated[tuple[int, ...], Key("Squares by Magnitude", "From 0.", 1, 400)] = (1, 1, 2, 4, 9, 16)
    stress_boxes: Annotated[tuple[int, ...], Key("Stress by Physique", "From 0.", 0, 100)] = (3, 4, 4, 6)
    stress_per_magnitude: Annotated[int, Key("Stress a Magnitude", "", 0, 20)] = 1
    mild: Annotated[int, Key("A mild consequence absorbs", "", 1, 50)] = 2
    moderate: Annotated[int, Key("A moderate one absorbs", "", 1, 50)] = 4
    severe: Annotated[int, Key("A severe one absorbs", "", 1, 50)] = 6
    scale_armor: Annotated[int, Key("Harm turned a step of Scale", "By a larger defender.", 0, 10)] = 2
    relay_bonus: Annotated[int, Key("A relay adds", "", 0, 5)] = 1
    mob_shifts: Annotated[int, Key("Shifts for a Mob to obey", "On Drill against Magnitude.", -8, 8)] = 1
    mob_patience: Annotated[
        int, Key("A Mob's patience", "Exchanges with no harm, after which each adds 1 to its roll. 0: never.", 0, 100)
    ] = 3
    morale_at: Annotated[
        int, Key("Will roll at", "Per cent of a group's stress and consequences left. 0: never.", 0, 100)
    ] = 50
    morale_difficulty: Annotated[int, Key("Will difficulty", "To stand. A tie holds.", -4, 12)] = 3
    absent_war: Annotated[int, Key("War of an absent Commander", "For a side that names none.", 0, 2000)] = 3
    difficulty: Annotated[int, Key("Usual difficulty", "Of a roll that nobody opposes.", -4, 12)] = 2
    full_defence: Annotated[int, Key("Full defence adds", "", 0, 8)] = 2
    light_cover: Annotated[int, Key("Light cover adds", "To a defence against Shoot.", 0, 8)] = 1
    heavy_cover: Annotated[int, Key("Heavy cover adds", "", 0, 8)] = 2

    duels: tuple[Duel, ...] = ()

    def absorbs(self, severity: Severity) -> int:
        return self.mild if severity == "mild" else self.moderate if severity == "moderate" else self.severe


def chart_row(chart: tuple[int, ...], index: int) -> int:
    """A chart's last row stands for everything beyond it."""
    return chart[max(0, min(index, len(chart) - 1))]
