"""Scenarios made from a seed, from ten times a shipped one up to each of the limits."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import tomlkit

from game.files.battlemap import open_map
from game.files.finding import find_file
from game.mapmaking.generate import new_map
from game.mapmaking.importing import import_picture, open_picture
from game.session.opening import open_battle
from rules.actions.moves import Move
from rules.actions.overrides import Condition
from rules.actions.turns import EndTurn
from rules.base import limits
from rules.base.errors import Refusal
from rules.engine.step import Step
from rules.field.squares import YARDS
from rules.field.travel import access_to
from rules.mechanics.ranges import in_contact
from rules.model.battle import Battle
from rules.play import resolve
from tools.bench.armies import MIXED, deploying_sides
from tools.bench.seeded_map import write_photograph

Keys = dict[str, Any]

STEPS = 5000


def scenario(path: Path, kind: str, size: tuple[int, int], army: list[Keys], seed: int) -> Path:
    """The first of each side stand in contact, in the middle. The rest deploy in their zones."""
    new_map(path.with_suffix(".tmx"), kind, size, seed)
    field = open_map(path.with_suffix(".tmx")).field
    sides = deploying_sides(field)
    units = [{"name": f"Unit {n}", "side": sides[n % 2]} | each for n, each in enumerate(army)]
    y = size[1] // 2
    x = next(
        x
        for x in range(size[0] // 2, size[0])
        if access_to(field).passable((x, y)) and access_to(field).passable((x + 1, y))
    )
    for unit, at in zip(units, ([x, y], [x + 1, y]), strict=False):
        unit.pop("size", None)
        unit |= {"troops": 100, "spacing": "tight", "at": at}
    keys = {"map": f"{path.stem}.tmx", "seed": seed, "players": sides[:1], "unit": units}
    path.write_text(tomlkit.dumps(keys), "utf-8")
    return path


def mixed(count: int) -> list[Keys]:
    kinds = list(MIXED.values())
    return [kinds[number // 2 % len(kinds)] for number in range(count)]


def _hosts(path: Path, seed: int) -> Path:
    """Groups of 300 to 2,500 squares, whose pools reach the limit."""
    troops = np.random.default_rng(seed).integers(1200, 10_000, 10).tolist()
    attacks = [{"name": "Spear", "pool": limits.DICE - 10, "damage": 10}, *MIXED["Bows"]["attacks"]]
    army = [{"troops": count, "spacing": "dispersed", "attacks": attacks} for count in troops]
    army[1] |= {"defense": 90, "health": 100}
    return scenario(path, "forest", (512, 512), army, seed)


def filler_step(battle: Battle, number: int) -> Step:
    """A move, a mark and the end of a turn, over and over. Those in contact stay there."""
    unit = battle.units[battle.turn or ""]
    to = unit.at[0] + (1 if battle.round % 2 else -1), unit.at[1]
    marked = Condition(unit=unit.id, name="tired", on=not unit.conditions)
    try:
        move = marked if in_contact(battle, unit) else Move(unit=unit.id, to=to)
        return resolve(battle, (move, marked, EndTurn())[number % 3])
    except Refusal:
        return resolve(battle, marked)


def _ten_fords(path: Path, seed: int) -> Path:
    return scenario(path, "river", (95, 63), mixed(100), seed)


def _long(path: Path, seed: int) -> Path:
    opened = open_battle(_ten_fords(path, seed))
    for number in range(STEPS):
        opened.history.commit(filler_step(opened.battle, number))
    opened.autosave.write(path.with_suffix(".battle"))
    return path.with_suffix(".battle")


def _pictured(path: Path, seed: int) -> Path:
    """The same armies on an imported picture."""
    size = limits.IMAGE_SIDE, limits.IMAGE_SIDE // 4
    picture = write_photograph(path.with_suffix(".jpg"), (256, 64), size, seed)
    _ten_fords(path, seed)
    import_picture(open_picture(picture), path.with_suffix(".tmx"), 256 * YARDS)
    return path


SCALES: dict[str, Callable[[Path, int], Path]] = {
    "ford": lambda path, seed: find_file("ford"),
    "ten times ford": _ten_fords,
    "a siege": lambda path, seed: find_file("hill-fort"),
    "ten times a siege": lambda path, seed: scenario(path, "castle", (126, 95), mixed(120), seed),
    "2,000 units": lambda path, seed: scenario(path, "river", (320, 240), mixed(limits.UNITS), seed),
    "2,048 a side": lambda path, seed: scenario(path, "river", (limits.MAP_SIDE,) * 2, mixed(100), seed),
    "vast groups, 200 dice": _hosts,
    "16,384 pixels": _pictured,
    "5,000 steps": _long,
}
