"""The PDF, as Poppler reads it."""

import shutil
import subprocess
from io import BytesIO

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from game.files import distances
from game.files.battlemap import open_map
from game.mapmaking.printing import PrintOptions, page_count, print_map
from rules.base.errors import BadInput
from rules.mechanics.setup import new_battle
from rules.model.battle import with_terrain
from rules.systems import system_named
from tests.game.files.tiled.maps import layer, objects, shape, tileset, tmx

NAMES = ["Zoë's <b>Own</b> & Co", "Дружина", "第三龍騎兵", "용의 군단", "=SUM(A1)"]


def poppler(tool, *arguments):
    if not shutil.which(tool):
        pytest.skip("Poppler is not installed")
    return subprocess.run([tool, *map(str, arguments)], check=True, capture_output=True).stdout


def water_on(pdf, page):
    """Left, top, right and bottom, in inches."""
    pixels = np.asarray(Image.open(BytesIO(poppler("pdftoppm", "-r", 100, "-f", page, "-l", page, pdf)))).astype(int)
    ys, xs = np.nonzero(pixels[..., 2] - pixels[..., 0] > 60)
    return (xs.min() / 100, ys.min() / 100, (xs.max() + 1) / 100, (ys.max() + 1) / 100) if len(xs) else None


@pytest.fixture
def pond(tmp_path):
    """Yellow, 14 squares by 10, with water from [6, 2] to [7, 2], and more that is secret."""
    rows = [[3 if y == 2 and x in (6, 7) else 1 for x in range(14)] for y in range(10)]
    secret = (
        layer([[3]], "Flood", storyteller=True),
        objects(shape("label", 2, 5, attributes='name="Ambush"', secret=True)),
    )
    return open_map(tmx(tmp_path, (14, 10), tileset(tmp_path), layer(rows), *secret))


def test_squares_are_true_to_scale_and_sheets_overlap_by_a_quarter_inch(pond, tmp_path):
    pdf = tmp_path / "pond.pdf"
    assert print_map(pond, None, pdf, PrintOptions("Letter", grid=False)) == 3
    assert b"612 x 792" in poppler("pdfinfo", pdf)
    # The margin is half an inch, and the second sheet begins 7.25 inches into the map.
    assert water_on(pdf, 2) == pytest.approx((6.5, 2.5, 8.0, 3.5), abs=0.03)
    assert water_on(pdf, 3) == pytest.approx((0.5, 2.5, 1.25, 3.5), abs=0.03)
    words = poppler("pdftotext", pdf, "-").decode()
    assert "impassable" in words and "B1 to the right" in words and "Ambush" not in words


def test_secrets_are_printed_only_when_asked_for(pond, tmp_path):
    print_map(pond, None, pdf := tmp_path / "pond.pdf", PrintOptions(inches=0.5, storyteller=True))
    assert water_on(pdf, 2) == pytest.approx((0.5, 0.5, 4.5, 2.0), abs=0.03)
    assert b"Ambush" in poppler("pdftotext", pdf, "-")


def test_names_in_any_script_are_text_on_cut_outs_and_the_roster(pond, tmp_path):
    units = [{"name": name, "side": "AB"[n % 2], "size": 4} for n, name in enumerate(NAMES)]
    units.append({"name": "Line " + "of battle " * 19, "side": "A", "size": 5, "width": 12, "at": [6, 9]})
    pages = print_map(pond, new_battle(system_named("ex3"), pond.field, units), pdf := tmp_path / "pond.pdf")
    roster = poppler("pdftotext", "-f", pages, pdf, "-").decode()
    assert all(name in roster for name in NAMES)
    assert "part 2 of 2" in poppler("pdftotext", pdf, "-").decode()


def test_cancelling_leaves_no_file(pond, tmp_path):
    def cancel(share, doing):
        if share > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        print_map(pond, None, tmp_path / "pond.pdf", progress=cancel)
    assert not (tmp_path / "pond.pdf").exists()


def test_impossible_printing_is_refused_at_once(tmp_path):
    vast = open_map(tmx(tmp_path, (500, 500)))
    for options, message in (
        (PrintOptions(), "fewer inches"),
        (PrintOptions("leter"), '"letter"'),
        (PrintOptions(inches=0), "0.02"),
    ):
        with pytest.raises(BadInput, match=message):
            page_count(vast, options)


def test_a_battle_is_printed_with_its_changes_to_the_ground(pond, tmp_path):
    flood = (((1, 5), "water"), ((2, 5), "water"), ((1, 6), "water"), ((2, 6), "water"))
    battle = new_battle(system_named("ex3"), pond.field, [])
    battle = replace(battle, terrain=flood, field=with_terrain(pond.field, flood))
    print_map(pond, battle, pdf := tmp_path / "pond.pdf", PrintOptions("letter"))
    left, _, _, bottom = water_on(pdf, 2)
    assert (left, bottom) == pytest.approx((1.5, 7.5), abs=0.6)


@pytest.mark.parametrize("side", ["Horde", "Fair Folk"])
def test_hidden_units_and_notes_are_printed_only_when_asked_for(pond, tmp_path, side):
    units = [
        {"name": "Spears", "side": "Legion", "size": 1, "at": [1, 1], "hidden": True},
        {"name": "Host", "side": "Horde", "size": 1, "at": [10, 1]},
    ]
    ambushed = [
        {"name": "Lurker", "side": side, "size": 1, "at": [10, 8], "hidden": True},
        units[0],
        units[1] | {"notes": "Bait"},
    ]

    def printed(listed, storyteller=False):
        battle = new_battle(system_named("ex3"), pond.field, listed, players=["Legion"])
        print_map(pond, battle, pdf := tmp_path / "pond.pdf", PrintOptions(inches=0.5, storyteller=storyteller))
        return poppler("pdftotext", pdf, "-"), poppler("pdftoppm", "-r", 30, pdf)

    assert printed(units) == printed(ambushed) and printed(units)[0].count(b"Spears") == 2
    words, _ = printed(ambushed, storyteller=True)
    assert words.count(b"Lurker") == 2 and b"Bait" in words


@pytest.mark.parametrize(("paper", "points"), [("A3", b"1190.55 x 841.89"), ("tabloid", b"1224 x 792")])
def test_a_handout_is_the_whole_map_on_one_page(pond, tmp_path, paper, points):
    pdf = tmp_path / "pond.pdf"
    distances.set_unit("metres")
    assert print_map(pond, None, pdf, PrintOptions(paper, fit=True)) == 1 == page_count(pond, PrintOptions(fit=True))
    assert points in poppler("pdfinfo", pdf)
    words = poppler("pdftotext", pdf, "-").decode()
    assert "14 × 10 squares of 18 metres" in words and "Water" in words and "Ambush" not in words


@pytest.mark.parametrize("fit", [False, True])
def test_objectives_are_printed_and_secret_ones_only_for_the_storyteller(tmp_path, fit):
    zones = objects(
        shape("zone", 1, 1, 3, 2, attributes='name="Mill"'),
        shape("zone", 2, 4, 2, 1, attributes='name="Cache"', secret=True),
    )
    battle_map = open_map(tmx(tmp_path, (6, 6), tileset(tmp_path), layer([[3] * 6] * 6), zones))
    outlined = []
    for storyteller in (False, True):
        pages = print_map(battle_map, None, pdf := tmp_path / "z.pdf", PrintOptions(storyteller=storyteller, fit=fit))
        words = poppler("pdftotext", pdf, "-").decode()
        assert ("Mill" in words, "Cache" in words) == (True, storyteller)
        pixels = np.asarray(Image.open(BytesIO(poppler("pdftoppm", "-r", 100, "-f", pages, pdf)))).astype(int)
        outlined.append((pixels[..., 0] - pixels[..., 2] > 120).sum())
    assert outlined[1] / outlined[0] == pytest.approx((10 + 6) / 10, rel=0.15)  # by their perimeters
