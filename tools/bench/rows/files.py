"""An action with its save, early and late in a long battle; and each command, at two sizes."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import tomlkit

from game.files.open_battle import OpenBattle
from game.files.opening import open_battle
from game.mapmaking.generate import new_map
from rules import play
from rules.errors import Refusal
from rules.moves import Move
from rules.overrides import Condition
from rules.ranges import gap
from rules.turns import EndTurn
from tools.bench.armies import MIXED
from tools.bench.row import FRAME, Row, timed

UNITS, STEPS, SAMPLE = 200, 5000, 600
TEN_FORDS = (95, 63), 100  # ten times its squares, and its units
COMMAND = "from tools.cli.main import main; main()"
PATIENCE = 1000  # milliseconds, for a command


def measure(seed: int) -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        yield from _saving(open_battle(_scenario(Path(scratch, "crowd.toml"), (120, 80), UNITS, seed)))
        large = _scenario(Path(scratch, "large.toml"), *TEN_FORDS, seed)
        yield Row("--help", _command("--help"), PATIENCE / 4)
        small = {name: _command(name, *rest) for name, *rest in _commands("ford", Path(scratch))}
        for name, *rest in _commands(str(large), Path(scratch)):
            budget = PATIENCE * (2 if name in ("render", "replay") else 1)
            yield Row(f"{name}, ford", small[name], budget)
            yield Row(f"{name}, ten times the size", _command(name, *rest), small[name], 0.5, "on ford")


def _scenario(path: Path, size: tuple[int, int], count: int, seed: int) -> Path:
    """The first of each side stand in contact."""
    new_map(path.with_suffix(".tmx"), "plains", size, seed)
    field = open_battle(path.with_suffix(".tmx")).battle.field
    sides = list(dict.fromkeys(zone.side for zone in field.zones if zone.kind == "deploy"))
    kinds = list(MIXED.values())
    units = [{"name": f"Unit {n}", "side": sides[n % 2]} | kinds[n // 2 % len(kinds)] for n in range(count)]
    y = size[1] // 2
    x = next(x for x in range(size[0] // 2, size[0]) if field.passable((x, y)) and field.passable((x + 1, y)))
    units[0] |= {"size": 2, "at": [x, y]}
    units[1] |= {"size": 2, "at": [x + 1, y]}
    path.write_text(tomlkit.dumps({"map": f"{path.stem}.tmx", "seed": seed, "unit": units}), "utf-8")
    return path


def _saving(opened: OpenBattle) -> Iterator[Row]:
    yield Row("first save, with the map and art", timed(partial(_act, opened, 0)), 100)
    times = [timed(partial(_act, opened, number)) for number in range(STEPS + SAMPLE)]
    assert opened.path and not opened.problem
    early = mean(times[:SAMPLE])
    yield Row("action and save, 200 units", early, FRAME)
    yield Row("action and save, slowest 1%", sorted(times)[-len(times) // 100], FRAME)
    yield Row("action and save, after 5,000 steps", mean(times[STEPS:]), early, 0.8, "the first steps")
    yield Row("undo and save", median(timed(opened.undo) for _ in range(100)), FRAME)
    yield Row("opening 5,000 steps", timed(partial(open_battle, opened.path), 3), PATIENCE / 2)


def _act(opened: OpenBattle, number: int) -> None:
    """A move, a mark and the end of a turn, over and over."""
    battle = opened.battle
    unit = battle.units[battle.turn or ""]
    to = unit.at[0] + (1 if battle.round % 2 else -1), unit.at[1]
    marked = Condition(unit=unit.id, name="tired", on=not unit.conditions)
    try:
        step = play.resolve(battle, (Move(unit=unit.id, to=to), marked, EndTurn())[number % 3])
    except Refusal:
        step = play.resolve(battle, marked)
    opened.commit(step)


def _commands(file: str, scratch: Path) -> list[list[str]]:
    battle = open_battle(file).battle
    units = battle.on_field()
    pairs = ((unit, enemy) for unit in units for enemy in battle.enemies(unit))
    first, enemy = min(pairs, key=lambda pair: gap(*pair) - battle.system.reach(battle, pair[0]))
    actions, saved = scratch / "actions.jsonl", str(scratch / "out.battle")
    actions.write_text('{"do": "end_turn"}\n' * len(units))
    return [
        ["status", file],
        ["range", file, first.name, enemy.name],
        ["route", file, first.name, "{},{}".format(*max(unit.at for unit in units))],
        ["odds", file, first.name, enemy.name],
        ["run", file, str(actions), "-o", saved],
        ["log", saved],
        ["render", file, "-o", str(scratch / "out.png")],
        ["replay", saved, "-o", str(scratch / "out.gif")],
    ]


def _command(*arguments: str) -> float:
    run = partial(
        subprocess.run, [sys.executable, "-c", COMMAND, *arguments], capture_output=True, check=True
    )
    return min(timed(run) for _ in range(3))
