"""Small files for tests: a map drawn as a picture, a scenario on it, and stat blocks."""

import json

from game.session.opening import open_battle
from rules.play import read_action, resolve

CROSSING = """
.......~........
.......~........
.......~........
................
.......~........
.......~........
.......~...~~~..
.......~...~.~..
.......~...~~~..
.......~........
"""

SCENARIO = """\
name = "The Crossing"
map = "crossing.tmx"
seed = 7
players = ["Legion"]

[[unit]]
name = "Third Dragon"
side = "Legion"
size = 3
at = [3, 3]
perfect_morale = false
defense = 4
soak = 8
initiative = 9
attacks = [{ name = "Spear", pool = 7, damage = 12 }]

[[unit]]
name = "Ilsabét"
side = "Legion"
at = [1, 8]
initiative = 6

[[unit]]
name = "Ashen Horde"
side = "Horde"
size = 3
at = [5, 3]
drill = "poor"
defense = 3
soak = 6
initiative = 4
"""

ACTIONS = """\
{"do": "attack", "unit": "Third Dragon", "rolls": [9, 3]}
{"do": "end_turn"}
{"do": "move", "unit": "Ilsabét", "to": [2, 7]}
{"do": "damage", "unit": "Ashen Horde", "amount": 10, "rolls": [3]}
"""

FOUNDRY = {
    "name": "Salt Pikes",
    "type": "npc",
    "img": "icons/pike.webp",
    "system": {
        "battlegroup": True,
        "size": {"value": "3"},
        "drill": {"value": "2"},
        "might": {"value": 1},
        "parry": {"value": 4},
        "evasion": {"value": "2"},
        "soak": {"value": 9},
        "hardness": {"value": 0},
        "willpower": {"value": 5, "max": 5},
        "resolve": {"value": 3},
        "health": {"levels": {"zero": {"value": 8}, "one": {"value": 2}, "inc": {"value": 1}}},
        "pools": {"joinbattle": {"value": 6}, "movement": {"value": 4}, "command": {"value": 3}},
    },
    "items": [
        {
            "name": "Pike",
            "type": "weapon",
            "system": {
                "witheringaccuracy": "8",
                "witheringdamage": 13,
                "overwhelming": 2,
                "weapontype": "melee",
            },
        },
        {
            "name": "Bow",
            "type": "weapon",
            "system": {
                "witheringaccuracy": 7,
                "witheringdamage": 10,
                "weapontype": "ranged",
                "range": "long",
            },
        },
        {"name": "Wall of Points", "type": "charm", "system": {"cost": "2m"}},
    ],
}

ATEMI = {
    "name": "Reed Slingers",
    "size": 2,
    "might": 0,
    "drill": 0,
    "perfect_morale": True,
    "health_levels": 7,
    "magnitude": 5,
    "soak": 4,
    "hardness": 0,
    "evasion": 3,
    "parry": 2,
    "movement": 6,
    "join_battle": 7,
    "willpower_permanent": 3,
    "guile": 1,
    "qc_attacks": [
        {"name": "Sling", "pool": 8, "damage": 9, "overwhelming": 1, "range": "medium", "tags": ["thrown"]},
        {"name": "Knife", "pool": 6, "damage": 8, "overwhelming": 1, "range": "close", "tags": ["lethal"]},
    ],
}


def write_map(path, picture=CROSSING, objects="", properties=""):
    from PIL import Image

    rows = picture.split()
    art = Image.new("RGB", (16, 8), "green")
    art.paste("blue", (8, 0, 16, 8))
    art.save(path.with_name("art.png"))
    cells = ",".join("2" if mark == "~" else "1" for row in rows for mark in row)
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    path.write_text(
        f'<map orientation="orthogonal" {size} tilewidth="8" tileheight="8">'
        f"<properties>{properties}</properties>"
        '<tileset firstgid="1" name="art" tilewidth="8" tileheight="8" tilecount="2" columns="2">'
        '<image source="art.png" width="16" height="8"/><tile id="1" type="water"/></tileset>'
        f'<layer name="Ground" {size}><data encoding="csv">{cells}</data></layer>'
        f'<objectgroup name="Units">{objects}</objectgroup></map>',
        "utf-8",
    )
    return path


def write_scenario(folder, text=SCENARIO):
    folder.mkdir(exist_ok=True)
    write_map(folder / "crossing.tmx")
    return write(folder / "crossing.toml", text)


def write(path, content):
    path.write_bytes((content if isinstance(content, str) else json.dumps(content, indent=1)).encode())
    return path


def opened_scenario(folder, text=SCENARIO):
    return open_battle(write_scenario(folder, text))


def play(opened, do, **keys):
    return opened.commit(resolve(opened.battle, read_action(opened.battle.system, {"do": do, **keys})))


def state(battle):
    """Everything that is saved, in a form that can be compared."""
    from rules.engine.history import SAVED

    return {name: getattr(battle, name) for name in SAVED.values()} | {
        "order": list(battle.units),
        "ground": [battle.field.palette[kind].name for kind in battle.field.kinds.flat],
    }
