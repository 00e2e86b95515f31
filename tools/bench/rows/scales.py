"""The slowest thing in the window and the slowest command, from a shipped scenario up to each limit."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from game.session.opening import open_battle
from rules.field.travel import access_to
from rules.mechanics.ranges import gap
from tools.bench.input_script import InputScript
from tools.bench.row import STALL, Row, timed
from tools.bench.scenarios import SCALES
from tools.cli.main import tune_interpreter

COMMAND = sys.executable, "-m", "tools.cli"
PATIENCE = {
    "ford": 1000,
    "a siege": 1000,
    "ten times ford": 1500,
    "ten times a siege": 1500,
}  # milliseconds, for a command
AT_A_LIMIT = 5000


def measure(seed: int) -> Iterator[Row]:
    tune_interpreter()
    _command("status", "ford")  # which compiles it
    yield Row("--help", _command("--help"), 250)
    yield Row("status, ford", _command("status", "ford"), 500)
    for scale, make in SCALES.items():
        with TemporaryDirectory() as scratch:
            file = str(make(Path(scratch, "scale.toml"), seed))
            times = {name: _command(name, file, *rest) for name, *rest in _commands(file, Path(scratch))}
            yield _slowest(f"slowest command, {scale}", times, PATIENCE.get(scale, AT_A_LIMIT))
            evening = InputScript.at_start_screen()
            yield _slowest(f"slowest frame, {scale}", evening.play(file), STALL)
            evening.app.close()


def _slowest(name: str, times: dict[str, float], budget: float) -> Row:
    what = max(times, key=times.__getitem__)
    return Row(name, times[what], budget, against=f"budget, for {what}")


def _commands(file: str, scratch: Path) -> list[list[str]]:
    """`status`, `range` and `log` do no more than `run` does."""
    battle = open_battle(file).battle
    pairs = ((unit, enemy) for unit in battle.on_field()[:10] for enemy in battle.enemies(unit))
    first, enemy = min(pairs, key=lambda pair: gap(*pair) - battle.system.reach(battle, pair[0]))
    field, actions = battle.field, scratch / "actions.jsonl"
    far = next(
        (x, field.height - 2) for x in reversed(range(field.width)) if access_to(field).passable((x, field.height - 2))
    )
    actions.write_text('{"do": "end_turn"}\n' * len(battle.units))
    return [
        ["route", first.name, "{},{}".format(*far)],
        ["odds", first.name, enemy.name],
        ["run", str(actions), "-o", str(scratch / "out.battle"), "--force"],
        ["carry", "-o", str(scratch / "next.toml")],
        ["recap", "-o", str(scratch / "recap.html")],
        ["render", "-o", str(scratch / "out.png")],
    ]


def _command(*arguments: str) -> float:
    return timed(partial(subprocess.run, [*COMMAND, *arguments], capture_output=True, check=True))
