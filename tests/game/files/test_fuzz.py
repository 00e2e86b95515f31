"""Seeded mutations of good files: each one opens, or is refused with its file's name."""

import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import msgspec
import pytest

from game.files.action_files import read_actions
from game.files.log_export import log_markdown
from game.files.saves.database import checked, put
from game.files.stat_blocks import read_stat_blocks
from game.files.templates import templates
from game.session.opening import open_battle
from rules.base.errors import BadInput
from rules.systems import system_named
from tests.support.samples import ACTIONS, ATEMI, FOUNDRY, SCENARIO, state, write, write_scenario

TRIES = int(os.environ.get("WARTABLE_FUZZ", "120"))
ODD = [
    "-1",
    "0",
    "1e99",
    "nan",
    "999999999",
    "1.5",
    "true",
    "null",
    "[]",
    "{}",
    "[[1]]",
    '""',
    '"x"',
    '"\\u0000"',
]
ODD += ['"Horde"', '"Third Dragon"', "1979-05-27", '"\\ud800"', "9" * 25, "[1, 2]", '"../.."', '"戦"']
VALUE = re.compile(rb'"[^"\n]*"|\[[^\[\]\n]*\]|-?\d+|true|false')
MORE_KEYS = """template = "Archers"
width = 2
troops = 150
guards = "Ilsabét"
[stratagem]
name = "fortifications"
side = "Legion"
[[victory]]
side = "Horde"
kind = "last"
rounds = 3
"""
MORE_ACTIONS = """\
{"do": "add", "values": {"name": "Orm", "side": "Horde", "template": "Militia", "at": [10, 2]}}
{"do": "edit", "unit": "Orm", "values": {"size": 2, "notes": "x", "width": 1}}
{"do": "split", "unit": "Orm", "troops": 20, "name": "Tail"}
{"do": "place", "unit": "Tail", "to": [14, 1]}
"""


def mutated(data, random):
    for _ in range(random.choice((1, 1, 2))):
        kind, at = random.random(), random.randrange(len(data) + 1)
        if kind < 0.7 and (values := list(VALUE.finditer(data))):
            start, end = random.choice(values).span()
            data = data[:start] + random.choice(ODD).encode() + data[end:]
        elif kind < 0.85:
            lines = data.split(b"\n")
            line = lines.pop(random.randrange(len(lines)))
            for _ in range(random.randrange(3)):
                lines.insert(random.randrange(len(lines) + 1), line)
            data = b"\n".join(lines)
        else:
            data = data[:at] + random.randbytes(random.randrange(3)) + data[at + random.choice((0, 1, 9999)) :]
    return data


def fuzz(path, read):
    read(path)
    good, refused = path.read_bytes(), 0
    for seed in range(TRIES):
        path.write_bytes(mutated(good, Random(seed)))
        try:
            read(path)
        except BadInput as error:
            assert path.name in str(error)
            refused += 1
    assert 0 < refused < TRIES


def saves_and_reopens(opened, folder):
    opened.autosave.write(folder / "out.battle")
    assert state(open_battle(folder / "out.battle").battle) == state(opened.battle)


def test_scenarios(tmp_path):
    fuzz(
        write_scenario(tmp_path, SCENARIO + MORE_KEYS),
        lambda path: saves_and_reopens(open_battle(path), tmp_path),
    )


HEROES_AND_EVENTS = """
[[unit]]
name = "Sera"
side = "Legion"
at = [4, 4]
exalt = "solar"
essence = 2
health_levels = [1, 4, 4, 1]
torches = true
defends = "never"
charms = [{ name = "Ember Cut", cost = "5 m, 1 WP", on = "attack", double = 9, reroll = [1], radius = 1 }]
spells = [{ name = "Hound", cost = "4sm", summon = { name = "Hounds", size = 1 } }]
[[unit]]
name = "Relief"
side = "Horde"
size = 1
arrives = 2
[[fire]]
at = [2, 2]
radius = 3
[[event]]
when = { round = 1 }
say = "Horns."
actions = [{ do = "sky", light = "night" }, { do = "arrive", unit = "Relief" }, { do = "fire", at = [4, 1] }]
[[event]]
when = { unit = "Sera", state = "fighting" }
actions = [{ do = "add", values = { name = "Wolves", side = "Horde", size = 2 } }, { do = "end_turn" }]
[[event]]
when = { side = "Horde", zone = "west edge" }
actions = [{ do = "victory", goals = [{ side = "Horde", kind = "slay", unit = "Sera" }] }]
"""
HEROIC_ACTIONS = """\
{"do": "take_turn", "unit": "Sera"}
{"do": "attack", "unit": "Sera", "target": "Ashen Horde", "charms": ["Ember Cut"], "excellency": 2, "willpower": true}
{"do": "adjust", "unit": "Sera", "meter": "Willpower", "by": 1}
{"do": "event", "when": {"round": 3}, "say": "Hark", "actions": [{"do": "damage", "unit": "Sera", "amount": 2}]}
{"do": "fire_event", "number": 3}
{"do": "sky", "weather": "rain"}
"""


def test_scenarios_with_charms_and_events(tmp_path):
    path = write_scenario(tmp_path, SCENARIO + HEROES_AND_EVENTS)
    fuzz(path, lambda path: saves_and_reopens(open_battle(path), tmp_path))


@pytest.mark.parametrize(
    ("more", "actions"), [("", ACTIONS + MORE_ACTIONS), (HEROES_AND_EVENTS, HEROIC_ACTIONS)], ids=["troops", "heroes"]
)
def test_action_files(tmp_path, more, actions):
    scenario = write_scenario(tmp_path, SCENARIO + more)

    def run(path):
        opened = open_battle(scenario)
        opened.run_script(read_actions(opened.battle.system, path))
        saves_and_reopens(opened, tmp_path)

    fuzz(write(tmp_path / "actions.jsonl", actions), run)


CHARACTER = (Path(__file__).parent / "actors" / "atemi-character.json").read_text("utf-8")


@pytest.mark.parametrize("block", [FOUNDRY, ATEMI, CHARACTER], ids=["foundry", "atemi", "character"])
def test_stat_blocks(tmp_path, block):
    fuzz(write(tmp_path / "block.json", block), lambda path: read_stat_blocks(path, system_named("ex3")))


def test_templates(own_home):
    (own_home / "templates").mkdir()
    units = SCENARIO[SCENARIO.index("[[unit]]") :]
    fuzz(write(own_home / "templates" / "ex3.toml", units), lambda _: templates(system_named("ex3")))


@pytest.fixture
def saved(tmp_path):
    opened = open_battle(write_scenario(tmp_path))
    opened.run_script(read_actions(opened.battle.system, write(tmp_path / "actions.jsonl", ACTIONS + MORE_ACTIONS)))
    opened.save_as(tmp_path / "saved.battle")
    return opened


def test_a_saved_battle_with_spoilt_bytes_is_refused_or_reads_true(saved):
    good = saved.path.read_bytes()
    used = [at for at, byte in enumerate(good) if byte or at % 4096 < 120]
    for seed in range(TRIES):
        random, data = Random(seed), bytearray(good)
        data[random.choice(used if seed % 2 else used[:600])] ^= 1 << random.randrange(8)
        saved.path.write_bytes(data)
        try:
            assert state(open_battle(saved.path).battle) == state(saved.battle)
        except BadInput as error:
            assert "saved.battle" in str(error)
        assert saved.path.read_bytes() == data


def with_one_value_changed(value, random):
    if isinstance(value, dict | list) and value and random.random() < 0.9:
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = with_one_value_changed(value[key], random)
        return value
    return random.choice([-1, 0, 7, 10**9, "", "x", None, [], {}, [-5, 900], True, b"x"])


def test_a_saved_battle_with_wrong_values_and_right_checksums(saved):
    good = saved.path.read_bytes()
    for seed in range(TRIES):
        random = Random(seed)
        saved.path.write_bytes(good)
        table = random.choice(("cover", "snapshots", "snapshots", "steps", "steps"))
        with closing(sqlite3.connect(saved.path)) as database, database:
            number, data = random.choice(database.execute(f"SELECT * FROM {table}").fetchall())
            value = with_one_value_changed(msgspec.msgpack.decode(checked(number, data)), random)
            put(database, table, number, msgspec.msgpack.encode(value))
        try:
            history = open_battle(saved.path).history
        except BadInput as error:
            assert "saved.battle" in str(error)
            continue
        log_markdown(history)
        for unit in history.battle.units.values():
            history.battle.system.sheet(history.battle, unit)
        history.go_to(0)
