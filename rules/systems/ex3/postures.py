"""Being knocked down or knocked back."""

from rules.mechanics import marching
from rules.model.log import Cue
from rules.systems.ex3.unit import Ex3Resolution, Ex3Unit


def knock_down(resolution: Ex3Resolution, unit: Ex3Unit) -> None:
    if resolution.now(unit).squares:
        resolution.update(unit, prone=True)
        resolution.cue(Cue("word", unit.id, text="Prone"))
        resolution.say(f"{unit.name} falls prone", unit, public=True)


def knock_back(resolution: Ex3Resolution, unit: Ex3Unit, by: Ex3Unit) -> None:
    """One range band, or as far as the ground allows."""
    if resolution.now(unit).squares:
        resolution.say(f"{unit.name} is knocked back", unit, public=True)
        marching.fall_back(resolution, unit, by.squares, resolution.battle.settings.band_squares)
