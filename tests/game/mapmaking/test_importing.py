"""Pictures and Universal VTT files made into maps."""

import base64
import json
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from game.files.battlemap import open_map
from game.mapmaking.importing import import_picture, open_picture
from rules.base.errors import BadInput
from rules.field.sight import in_sight
from tests.game.files.tiled.maps import agreement, drawn, rasterized, terrain
from tools.cli.main import main

RED, BLUE = (220, 20, 20), (20, 20, 220)


def halves(size=(600, 400)):
    picture = Image.new("RGB", size, RED)
    picture.paste(BLUE, (size[0] // 2, 0, *size))
    return picture


def imported(path, yards):
    out = path.parent / "maps" / "out.tmx"
    import_picture(open_picture(path), out, yards)
    return open_map(out)


def vtt(folder, **changes):
    halves((300, 200)).save(png := BytesIO(), "PNG")
    line = lambda *points: [{"x": x + 10, "y": y - 3} for x, y in points]  # noqa: E731
    document = {
        "resolution": {"map_origin": {"x": 10, "y": -3}, "map_size": {"x": 6, "y": 4}, "pixels_per_grid": 50},
        "line_of_sight": [line((2, 0), (2, 2))],
        "objects_line_of_sight": [line((4.2, 0.5), (4.8, 0.5))],
        "portals": [
            {"bounds": line((2, 2), (2, 3)), "closed": True},
            {"bounds": line((2, 3), (2, 4)), "closed": False},
        ],
        "image": base64.b64encode(png.getvalue()).decode(),
    }
    (folder / "keep.DD2VTT").write_text(json.dumps(document | changes), encoding="utf-8-sig")
    return folder / "keep.DD2VTT"


@pytest.mark.parametrize("suffix", ["png", "JPG", "webp"])
@pytest.mark.parametrize(("yards", "squares"), [(600, (30, 20)), (470, (24, 16)), (50, (3, 2)), (1200, (60, 40))])
def test_a_picture_spans_its_yards(tmp_path, suffix, yards, squares):
    halves().save(path := tmp_path / f"valley.{suffix}")
    battle_map = imported(path, yards)
    assert (battle_map.field.width, battle_map.field.height) == squares
    row = np.asarray(drawn(battle_map))[5].astype(int)
    middle = np.argmax(row[:, 2] > row[:, 0]) / battle_map.square_pixels[0] * 20
    assert middle == pytest.approx(yards / 2, rel=0.005)


def test_tiled_draws_an_imported_map_as_we_do(tmp_path):
    battle_map = imported(vtt(tmp_path), 130)
    assert agreement(drawn(battle_map), rasterized(battle_map.path)) > 0.995


def test_vtt_walls_and_closed_doors_block_movement_and_sight(tmp_path):
    battle_map = imported(vtt(tmp_path), open_picture(vtt(tmp_path)).yards_by_grid(20))
    assert terrain(battle_map) == [
        ".. .. wa .. wa ..",
        ".. .. wa .. .. ..",
        ".. .. wa .. .. ..",
        ".. .. .. .. .. ..",
    ]
    assert [in_sight(battle_map.field, ((0, y),), ((3, y),)) for y in (1, 3)] == [False, True]


def test_a_photograph_is_turned_the_right_way_up(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    halves().save(tmp_path / "photo.jpg", exif=exif)
    picture = drawn(imported(tmp_path / "photo.jpg", 400))
    assert picture.size == (400, 600)
    assert picture.getpixel((200, 50))[0] > 200 > picture.getpixel((200, 550))[0]


@pytest.mark.parametrize(
    ("name", "grid"),
    [
        ("Ford [30x20]", (30, 20)),
        ("ford_20X30_day", (30, 20)),
        ("600x400 (15 × 10)", (15, 10)),
        ("ford 8x8", None),
    ],
)
def test_a_grid_is_read_from_the_name_if_it_fits_the_picture(tmp_path, name, grid):
    halves().save(tmp_path / f"{name}.png")
    assert open_picture(tmp_path / f"{name}.png").grid == grid


def test_cancelling_writes_nothing_and_progress_only_goes_forward(tmp_path):
    halves().save(path := tmp_path / "valley.png")
    shares = []

    def report(share, doing):
        shares.append(share)
        if share > 0.9:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        import_picture(open_picture(path), tmp_path / "out.tmx", 470, report)
    assert shares == sorted(shares) and len(shares) > 3
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("changes", "yards", "message"),
    [
        ({"image": "aGVsbG8="}, 100, "not a PNG"),
        ({"resolution": {}}, 100, "map_size"),
        ({}, 50_000, "past the limit of 2,048"),
        ({}, 1e308, "past the limit of 2,048"),
        ({}, float("nan"), "at least one square"),
    ],
)
def test_bad_input_names_the_file(tmp_path, changes, yards, message):
    with pytest.raises(BadInput, match=f"keep.DD2VTT: .*{message}"):
        imported(vtt(tmp_path, **changes), yards)


def test_the_command_scales_by_a_known_distance_and_keeps_the_map_that_it_replaces(tmp_path):
    halves().save(tmp_path / "valley.png")
    command = ["map", "import", str(tmp_path / "valley.png"), "-o", str(tmp_path / "valley.tmx"), "--force"]
    for scale in (
        ["--cell-yards", "20", "--columns", "12"],
        *[["--yards", "100", "--between", "0,0,60,80"]] * 2,
    ):
        with pytest.raises(SystemExit, match="0"):
            main([*command, *scale])
    maps = {path.name: open_map(path) for path in tmp_path.glob("*.tmx")}
    assert {name: each.field.width for name, each in maps.items()} == {
        "valley.tmx": 30,
        "valley.earlier-1.tmx": 12,
    }
    assert not any(each.warnings for each in maps.values())


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".webp"])
@pytest.mark.parametrize("notes", [b"rubbish here", b"II*\0"])
def test_a_cameras_garbled_notes_do_not_stop_a_picture(tmp_path, suffix, notes):
    halves().save(tmp_path / f"photo{suffix}", exif=b"Exif\0\0" + notes)
    assert drawn(imported(tmp_path / f"photo{suffix}", 600)).size == (600, 400)
