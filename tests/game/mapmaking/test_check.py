"""Checking a map, and watching it while it is edited in Tiled."""

import json
import time

import pytest

from game.files.battlemap import open_map
from game.files.folders import MAPS
from game.mapmaking.check import check_file
from game.mapmaking.watch import MapWatcher
from rules.base.errors import BadInput
from tests.game.files.tiled.maps import layer, objects, shape, terrain, tileset, tmx
from tools.cli.main import main

RIVER = "1113311 1113111 1113311"


def scenario(folder, picture, *units):
    tmx(folder, (7, 3), tileset(folder), layer(picture))
    tables = "".join(f'[[unit]]\nname = "{name}"\nside = "{name[0]}"\n{keys}\n' for name, keys in units)
    (folder / "fight.toml").write_text(f'map = "map.tmx"\n{tables}')
    return folder / "fight.toml"


@pytest.mark.parametrize("path", sorted(MAPS.glob("*.t[om][mx]*")), ids=lambda path: path.name)
def test_nothing_is_wrong_with_what_is_shipped(path):
    assert check_file(path) == []


def test_every_misplaced_unit_is_listed_with_somewhere_to_go(tmp_path):
    units = (
        ("A1", "at = [3, 0]"),
        ("A2", "at = [1, 1]\nsize = 3"),
        ("A3", "at = [0, 1]\nsize = 3"),
        ("B1", "at = [9, 2]"),
    )
    wet, crowded, outside = check_file(scenario(tmp_path, RIVER.replace("1113111", "1114111"), *units))
    assert ("impassable (water)" in wet.cause, wet.squares, wet.fix) == (
        True,
        ((3, 0),),
        "Move it, such as to [2, 0].",
    )
    assert (crowded.cause, crowded.squares) == ('Unit "A3" stands on "A2"', ((1, 1),))
    assert "off the map" in outside.cause


def test_sides_that_cannot_meet_are_shown_the_narrowest_crossing(tmp_path):
    (problem,) = check_file(scenario(tmp_path, RIVER, ("A1", "at = [0, 0]"), ("B1", "at = [6, 2]")))
    assert problem.squares == ((3, 1),)
    assert problem.cause == '"A" and "B" cannot reach each other: the narrowest barrier is water'


def test_zones_stand_in_for_sides_and_a_diagonal_is_no_way_through(tmp_path):
    zones = objects(shape("deploy", 0, 0, 1, 1, side="A"), shape("deploy", 1, 1, 1, 1, side="B"))
    (problem,) = check_file(tmx(tmp_path, (2, 2), tileset(tmp_path), layer("13 31"), zones))
    assert "cannot reach" in problem.cause


def test_missing_art_and_missing_terrain_are_reported(tmp_path):
    path = tmx(
        tmp_path,
        (2, 1),
        tileset(tmp_path),
        layer("19", "Forrest"),
        '<imagelayer><image source="sky.png"/></imagelayer>',
    )
    (tmp_path / "tiles.png").write_bytes((tmp_path / "tiles.png").read_bytes()[:60])
    report = "\n".join(map(str, check_file(path)))
    for words in (
        'Did you mean "forest"',
        '"sky.png"',
        '"tiles.png" cannot',
        "no tileset has, at [1, 0]",
        "No terrain",
    ):
        assert words in report


def test_the_command_exits_1_if_anything_is_wrong(tmp_path, capsys):
    for picture, status in (("2", 0), ("1", 1)):
        with pytest.raises(SystemExit, match=str(status)):
            main(["map", "check", str(tmx(tmp_path, (1, 1), tileset(tmp_path), layer(picture))), "--json"])
        assert len(json.loads(capsys.readouterr().out)["problems"]) == status


def news_from(watcher):
    for _ in range(2000):
        if news := watcher.poll():
            return news
        time.sleep(0.005)
    return None


def test_a_watched_map_reloads_survives_a_broken_save_and_finds_a_missing_image(tmp_path):
    tiles = tileset(tmp_path)
    path = tmx(tmp_path, (2, 1), tiles, layer("22"))
    watcher = MapWatcher(open_map(path))
    assert watcher.poll() is None
    path.write_text(path.read_text()[:200])
    assert isinstance(news_from(watcher), BadInput)
    assert watcher.poll() is None
    (tmp_path / "tiles.png").rename(tmp_path / "away.png")
    tmx(tmp_path, (2, 1), tiles, layer("23"))
    reloaded = news_from(watcher)
    assert (terrain(reloaded), len(reloaded.warnings), reloaded.path) == (["fo wa"], 1, path)
    (tmp_path / "away.png").rename(tmp_path / "tiles.png")
    assert news_from(watcher).warnings == []
