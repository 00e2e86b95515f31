"""Every number that the house rules leave out or that rests on a weak source. A scenario can change each."""

from typing import Annotated

from msgspec import Struct

from rules.base.schema import Key
from rules.systems.ex2_common.range_rules import RangeSettings


class Speeds(Struct, frozen=True, cache_hash=True):
    war_attack: Annotated[int, Key("War-based Attack", "", 1, 20)] = 3
    change_formation: Annotated[int, Key("Change Formation", "", 1, 20)] = 5
    dash: Annotated[int, Key("Dash", "", 1, 20)] = 3
    guard: Annotated[int, Key("Guard", "", 1, 20)] = 3
    rally: Annotated[int, Key("Rally", "", 1, 20)] = 4
    signal: Annotated[int, Key("Signal Units", "", 1, 20)] = 3
    wait: Annotated[int, Key("Only moving", "A turn that ends with no action.", 1, 20)] = 1


class Penalties(Struct, frozen=True, cache_hash=True):
    heroic_assault: Annotated[int, Key("Heroic Assault", "", 0, 20)] = 1
    war_attack: Annotated[int, Key("War-based Attack", "", 0, 20)] = 0
    position_troops: Annotated[int, Key("Position Troops", "", 0, 20)] = 1
    aim: Annotated[int, Key("Aim", "", 0, 20)] = 1
    change_formation: Annotated[int, Key("Change Formation", "", 0, 20)] = 1
    dash: Annotated[int, Key("Dash", "", 0, 20)] = 2
    rally: Annotated[int, Key("Rally", "", 0, 20)] = 1
    signal: Annotated[int, Key("Signal Units", "", 0, 20)] = 0


class FormationSpeeds(Struct, frozen=True, cache_hash=True):
    unordered: Annotated[int, Key("Unordered", "", 1, 200)] = 30
    skirmish: Annotated[int, Key("Skirmish", "", 1, 200)] = 100
    relaxed: Annotated[int, Key("Relaxed", "", 1, 200)] = 70
    close: Annotated[int, Key("Close", "", 1, 200)] = 40
    solo: Annotated[int, Key("Solo Unit", "", 1, 200)] = 100


class RoutModifiers(Struct, frozen=True, cache_hash=True):
    unordered: Annotated[int, Key("Unordered", "", -10, 10)] = 2
    skirmish: Annotated[int, Key("Skirmish", "", -10, 10)] = 2
    relaxed: Annotated[int, Key("Relaxed", "", -10, 10)] = 0
    close: Annotated[int, Key("Close", "", -10, 10)] = -2


class Ex2Settings(RangeSettings, frozen=True, kw_only=True):
    morale_health: Annotated[int, Key("Health for each Morale", "Before the troops' own points.", 0, 20)] = 1
    drill_health: Annotated[int, Key("Health for each Drill", "Before the troops' own points.", 0, 20)] = 1
    close_multiplier: Annotated[int, Key("Close formation", "Multiplies Close Combat Rating.", 1, 5)] = 2
    skirmish_dv: Annotated[int, Key("Skirmish DV", "Added against ranged attacks.", 0, 20)] = 3
    no_relays: Annotated[int, Key("Too few relays", "Taken from Drill.", 0, 5)] = 2
    rout_difficulty: Annotated[int, Key("Rout difficulty", "On losing Magnitude.", 0, 10)] = 1
    rout_loss: Annotated[int, Key("Rout losses", "Magnitude for each success short.", 0, 9)] = 1
    rout_step: Annotated[
        int, Key("Mounting losses", "Rout difficulty for each Magnitude lost after the first.", 0, 10)
    ] = 3
    breaks_after: Annotated[
        int, Key("Breaks after", "Magnitude lost, from which a failed rout check is flight. 0: never.", 0, 9)
    ] = 2
    least_difficulty: Annotated[int, Key("Least difficulty", "Of rout and exhaustion rolls.", 0, 5)] = 1
    exhausted: Annotated[int, Key("Exhausted", "Dice lost at Endurance 0.", 0, 20)] = 2
    most_readied: Annotated[int, Key("Most dice from Aim", "And from Position Troops.", 1, 10)] = 3
    coordination: Annotated[int, Key("Coordinated attack", "Dice for each extra unit.", 0, 10)] = 1
    called_shot: Annotated[int, Key("Called shot", "Successes that it costs.", 0, 20)] = 2
    called_shot_dice: Annotated[int, Key("Called shot's penalty", "Dice that its victim loses.", 0, 20)] = 1
    shelter: Annotated[
        float, Key("Shelter", "A special character's extra DV for each Magnitude of its unit.", 0, 5)
    ] = 0.5
    solos_stunt: Annotated[
        bool,
        Key("Solo Units always stunt", "Otherwise they need a Dedicated Stunt against a War-based Attack."),
    ] = True
    mounted_pace: Annotated[float, Key("Mounted pace", "Multiplies movement.", 1, 5)] = 1.5
    dash_pace: Annotated[float, Key("Dash pace", "Multiplies movement in each of its ticks.", 1, 5)] = 2
    latest_start: Annotated[int, Key("Latest first action", "In ticks after Join War.", 0, 20)] = 6
    ticks_a_round: Annotated[int, Key("Ticks in a round", "For victory conditions.", 1, 100)] = 5
    speeds: Annotated[Speeds, Key("Speeds", "In ticks.")] = Speeds()
    dv_penalties: Annotated[Penalties, Key("DV penalties", "Until the unit's next turn.")] = Penalties()
    pace: Annotated[FormationSpeeds, Key("Pace", "Yards a tick for each point of Dexterity.")] = FormationSpeeds()
    rout: Annotated[RoutModifiers, Key("Rout modifiers", "Added to the difficulty.")] = RoutModifiers()

    tick: int = 0
    reaction: int = 0  # the best Join War roll
