"""A Battlegroup is one character made up of many, so groups and individuals share a sheet."""

from bisect import bisect_left
from typing import Annotated, ClassVar, Literal, get_args

from msgspec import field
from msgspec.structs import replace

from rules.base.errors import BadInput
from rules.base.schema import Key
from rules.engine.resolution import Resolution
from rules.model.battle import Battle
from rules.model.unit import Unit
from rules.systems.fate.settings import SEVERITIES, Aspect, FateSettings, Severity, chart_row

Ability = Literal["fight", "shoot", "athletics", "physique", "notice", "provoke", "will", "war", "drill"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)
Role = Literal["hero", "leader", "relay"]


class FateUnit(Unit, frozen=True, kw_only=True):
    magnitude: Annotated[
        int | None, Key("Magnitude", "Scale from numbers. With neither this nor troops, an individual.", 0, 9)
    ] = None
    might: Annotated[int, Key("Might", "The Scale of one member: 0 for mortals.", 0, 9)] = 0
    drill: Annotated[int, Key("Drill", "How well a group works together under orders.", 0, 12)] = 2
    fight: Annotated[int, Key("Fight", "", 0, 12)] = 2
    shoot: Annotated[int, Key("Shoot", "At 0 it has nothing to shoot with.", 0, 12)] = 0
    range: Annotated[int, Key("Range", "How many zones away it can shoot.", 0, 6)] = 1
    athletics: Annotated[int, Key("Athletics", "", 0, 12)] = 1
    physique: Annotated[int, Key("Physique", "Sets its stress boxes.", 0, 12)] = 1
    notice: Annotated[int, Key("Notice", "Sets the order of turns.", 0, 12)] = 1
    provoke: Annotated[int, Key("Provoke", "", 0, 12)] = 0
    will: Annotated[int, Key("Will", "", 0, 12)] = 1
    war: Annotated[int, Key("War", "Caps the Drill of a group that it leads.", 0, 12)] = 0
    role: Annotated[Role, Key("Role", "In the group that it is attached to.")] = "hero"
    enhances: Annotated[Ability, Key("Enhances", "What it adds to, as a relay.")] = "drill"
    commander: Annotated[bool, Key("Commander", "Of its whole side.")] = False
    scale_use: Annotated[
        Literal["best", "before", "after"],
        Key("Spends Scale", "On +1 before the roll, on +2 after it, or on whichever should do more."),
    ] = "best"
    aspects: Annotated[tuple[str, ...], Key("Aspects", "Its own, invoked with fate points.")] = ()
    fate_points: Annotated[int, Key("Fate points", "", 0, 99)] = 0
    consequences: Annotated[int, Key("Consequence slots", "Mild, then moderate, then severe.", 0, 3)] = 3
    stress: Annotated[int, Key("Stress taken", "", 0, 1000)] = 0
    passing: Annotated[tuple[Aspect, ...], Key("Advantages, boosts and consequences")] = ()
    ungoverned: Annotated[
        bool, Key("Beyond its Commander", "A Mob for the rest of the battle, unless it gains a leader.")
    ] = False

    square_count: int = field(default=1, name="covers")  # squares
    tiebreak: float = field(default=0, name="lot")  # breaks ties in the order of turns
    acted: bool = field(default=False, name="done")  # it has had its turn in this exchange
    action_used: bool = field(default=False, name="spent")  # it has used its action in this exchange
    aided: tuple[Ability, ...] = ()  # by its heroes, in this exchange
    obeys: bool | None = None  # a Mob's Drill roll, once made on this turn
    attackers: tuple[str, ...] = ()
    defending: bool = False
    origin: tuple[int, int] | None = None  # where this turn's movement began
    sprinting: bool = False
    secret_mob: bool = False  # it is `ungoverned` only because of groups that the players cannot see
    parent: str = ""  # the group from which it was drawn into a duel

    sheet_keys: ClassVar[tuple[str, ...]] = ("fight", "shoot")

    @property
    def scale(self) -> int:
        return self.might + (self.magnitude or 0)

    def rated(self, ability: Ability) -> int:
        rating: int = getattr(self, ability)
        return rating if self.group or ability != "drill" else 0


FateBattle = Battle[FateUnit, FateSettings]
FateResolution = Resolution[FateUnit, FateSettings]


def complete_unit(unit: FateUnit, settings: FateSettings, old: FateUnit | None = None) -> FateUnit:
    for name in ("magnitudes", "footprints", "stress_boxes"):
        if not getattr(settings, name):
            raise BadInput(f'the setting "{name}" needs at least one number.')
    if list(settings.magnitudes) != sorted(set(settings.magnitudes)):
        raise BadInput('the setting "magnitudes" must rise from each number to the next.')
    troops = _troops(unit, settings, old)
    group = troops > 1
    magnitude = min(9, bisect_left(settings.magnitudes, troops)) if group else 0
    unit = replace(unit, group=group, troops=troops if group else None, magnitude=magnitude)
    covers = chart_row(settings.footprints, magnitude) if group else 1
    return replace(unit, square_count=covers, stress=min(unit.stress, stress_boxes(unit, settings)))


def _troops(unit: FateUnit, settings: FateSettings, old: FateUnit | None) -> int:
    """Troops decide Magnitude, unless Magnitude alone was given or changed."""
    if old is not None and (unit.troops != old.troops or unit.magnitude == old.magnitude):
        return unit.troops or 1
    if unit.magnitude is None:
        return unit.troops or 1
    beyond = max(0, unit.magnitude + 1 - len(settings.magnitudes))
    most = min(10_000_000, chart_row(settings.magnitudes, unit.magnitude) * int(10**beyond))
    if old is not None or not unit.troops:
        return most
    if (held := bisect_left(settings.magnitudes, unit.troops)) != min(unit.magnitude, len(settings.magnitudes)):
        raise BadInput(f"{unit.troops:,} troops are Magnitude {held}, not {unit.magnitude}. Give only one.")
    return unit.troops


def stress_boxes(unit: FateUnit, settings: FateSettings) -> int:
    return chart_row(settings.stress_boxes, unit.physique) + (unit.magnitude or 0) * settings.stress_per_magnitude


def open_slots(unit: FateUnit) -> list[Severity]:
    taken = [aspect.kind for aspect in unit.passing]
    return [severity for severity in SEVERITIES[: unit.consequences] if severity not in taken]


def absorbable_unhurt(unit: FateUnit, settings: FateSettings) -> int:
    return stress_boxes(unit, settings) + sum(map(settings.absorbs, SEVERITIES[: unit.consequences]))


def absorbable(unit: FateUnit, settings: FateSettings) -> int:
    """The greatest hit that it could still absorb."""
    return stress_boxes(unit, settings) - unit.stress + sum(map(settings.absorbs, open_slots(unit)))
