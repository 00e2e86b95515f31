"""Scenarios made from a seed, from ten times a shipped one up to each of the limits."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import tomlkit

from game.files.battlemap import open_map
from game.files.opening import find_file
from game.mapmaking.generate import new_map
from rules import limits
from tools.bench.armies import COMMON, MIXED

Keys = dict[str, Any]


def scenario(path: Path, kind: str, size: tuple[int, int], army: list[Keys], seed: int, **keys: Any) -> Path:
    """The first of each side stand in contact, in the middle. The rest deploy in their zones."""
    new_map(path.with_suffix(".tmx"), kind, size, seed)
    field = open_map(path.with_suffix(".tmx")).field
    sides = list(dict.fromkeys(zone.side for zone in field.zones if zone.kind == "deploy"))
    units = [{"name": f"Unit {n}", "side": sides[n % 2]} | each for n, each in enumerate(army)]
    y = size[1] // 2
    x = next(x for x in range(size[0] // 2, size[0]) if field.passable((x, y)) and field.passable((x + 1, y)))
    for unit, at in zip(units, ([x, y], [x + 1, y]), strict=False):
        unit.pop("size", None)
        unit |= {"troops": 100, "spacing": "tight", "at": at}
    path.write_text(tomlkit.dumps({"map": f"{path.stem}.tmx", "seed": seed, **keys, "unit": units}), "utf-8")
    return path


def mixed(count: int, system: str = "ex3") -> list[Keys]:
    kinds = list((MIXED if system == "ex3" else COMMON).values())
    return [kinds[number // 2 % len(kinds)] for number in range(count)]


def _hosts(path: Path, seed: int) -> Path:
    """Groups of 300 to 2,500 squares, whose pools reach the limit."""
    troops = np.random.default_rng(seed).integers(1200, 10_000, 10).tolist()
    attacks = [{"name": "Spear", "pool": limits.DICE - 10, "damage": 10}, *MIXED["Bows"]["attacks"]]
    army = [{"troops": count, "spacing": "dispersed", "attacks": attacks} for count in troops]
    army[1] |= {"defense": 90, "health": 100}
    return scenario(path, "forest", (512, 512), army, seed)


SCALES: dict[str, Callable[[Path, int], Path]] = {
    "ford": lambda path, seed: find_file("ford"),
    "ten times ford": lambda path, seed: scenario(path, "river", (95, 63), mixed(100), seed),
    "2,000 units": lambda path, seed: scenario(path, "river", (320, 240), mixed(limits.UNITS), seed),
    "2,048 a side": lambda path, seed: scenario(path, "river", (limits.MAP_SIDE,) * 2, mixed(100), seed),
    "vast groups, 200 dice": _hosts,
}
