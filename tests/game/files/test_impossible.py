"""A `.battle` whose checksums are sound may still hold what no play could have made."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import msgspec
import pytest

from game.files.saves.checks import check_history
from game.files.saves.database import checked, put
from game.session.opening import open_battle
from rules import play
from rules.actions.overrides import Edit, Merge
from rules.base.errors import WartableError
from rules.simulation.playout import replay, starting_point
from tests.game.files.test_random_play import ONE_OF_EACH_SYSTEM, random_step
from tests.support.command_line import wartable as wartable

RELEASED = Path(__file__).with_name("released")
EVERY_SYSTEM = [("troops", 0), ("troops", None), ("troops", -5), ("width", 0), ("side", "Nobody")]
EVERY_SYSTEM += [("squares", [[9999, 0]])]
CASES = [
    *((path.stem, *case) for path in sorted(RELEASED.glob("*-1.battle")) for case in EVERY_SYSTEM),
    *(("ex3-1", *case) for case in [("might", 9), ("size", 6), ("wounds", -1), ("attacks", [])]),
    ("ex3-1", "attacks", [{"name": "Spear", "pool": 10**6}]),
    *(("ex2-1", "magnitude", 12), ("fate-1", "might", -1), ("large-scale-1", "speed", 0)),
    *(("many-hands-1", "squads", []), ("many-hands-1", "health", 0)),
]


def rewritten(path, table, number, change):
    with closing(sqlite3.connect(path)) as database, database:
        (stored,) = database.execute(f"SELECT data FROM {table} WHERE number = ?", (number,)).fetchone()
        value = msgspec.msgpack.decode(checked(number, stored))
        change(value)
        put(database, table, number, msgspec.msgpack.encode(value))


@pytest.mark.parametrize("where", ["start", "before a step", "after a step"])
@pytest.mark.parametrize(("name", "key", "value"), CASES, ids=str)
def test_an_impossible_value_is_refused_wherever_it_is(wartable, tmp_path, name, key, value, where):
    path = Path(shutil.copy(RELEASED / f"{name}.battle", tmp_path))
    unit = next(unit for unit in open_battle(path).history.at(0).units.values() if unit.group)
    good = msgspec.to_builtins(getattr(unit, key))
    if where == "start":
        rewritten(path, "snapshots", 0, lambda start: start["units"][unit.id].update({key: value}))
    else:
        pair = [value, good] if where == "before a step" else [good, value]
        rewritten(path, "steps", 1, lambda s: s["change"]["units"].setdefault(unit.id, {}).update({key: pair}))
    before = path.read_bytes()
    refused = wartable(f"status '{path}'", 2).err
    assert path.name in refused and "damaged" in refused and unit.name in refused
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("turn", "#nobody"),
        ("round", -1),
        ("table", {"band_squares": 0}),
        ("marks", [{"points": []}]),
        ("fog", {"lifted": {"box": [0, 0, 4, 4], "bits": b"no"}}),
    ],
)
def test_so_is_one_of_the_battles_own(wartable, tmp_path, key, value):
    path = shutil.copy(RELEASED / "ex3-1.battle", tmp_path)
    rewritten(path, "steps", 2, lambda step: step["change"]["values"].update({key: [value, value]}))
    assert "at step 2" in wartable(f"status '{path}'", 2).err


@pytest.mark.parametrize("scenario", ONE_OF_EACH_SYSTEM, ids=lambda each: each.system)
@pytest.mark.parametrize("seed", [0, 1])
def test_whatever_play_and_the_storyteller_can_do_is_possible(scenario, seed):
    random, history = Random(seed), open_battle(scenario.path).history
    check_history(replay(starting_point(history), seed, 1))
    for _ in range(150):
        one, other = random.choices(list(history.battle.units), k=2)
        states = [{"state": state} for state in ("fighting", "routing", "fleeing", "out")]
        edit = Edit(unit=one, values=random.choice([*states, {"troops": random.choice((0, 1, 2, 900))}]))
        try:
            history.commit(play.resolve(history.battle, random.choice((edit, edit, Merge(unit=one, target=other)))))
        except WartableError:
            history.go_to(max(0, history.head - random.randrange(2)))
        history.commit(random_step(history.battle, random))
    assert history.forks
    check_history(history)
