"""Aligning a picture's grid, and marking its terrain by example."""

import pytest
from PIL import Image

GRASS, WATER, WOOD = (130, 160, 90), (50, 100, 160), (30, 80, 40)


@pytest.fixture
def marking(driver, tmp_path):
    """Ten squares by six: water, paler water, grass, and a wood in the last two columns."""
    picture = Image.new("RGB", (400, 240), GRASS)
    for colour, left, right in (WATER, 0, 80), ((65, 120, 160), 80, 120), (WOOD, 320, 400):
        picture.paste(colour, (left, 0, right, 240))
    picture.paste((200, 170, 120), (120, 110, 320, 122))  # a track along the edge of a row
    picture.save(tmp_path / "lake [10x6].png")
    driver.drop(tmp_path / "lake [10x6].png")
    driver.click("Import and mark terrain")
    driver.settle()
    return driver


def dab(driver, terrain, x, y):
    driver.click(terrain)
    driver.click(driver.app.screen.viewport.camera.to_screen((x, y)))
    driver.settle()


def row(driver, y=0):
    driver.settle()
    return "".join(driver.app.screen.draft.map.field.terrain((x, y)).name[0] for x in range(10))


def test_a_click_marks_ground_like_it_within_a_tolerance_and_can_be_undone(marking):
    dab(marking, "Water", 0.5, 3.5)
    assert row(marking) == "wwoooooooo"
    for _ in range(5):
        marking.click("More tolerance")
    assert row(marking) == "wwwooooooo"
    dab(marking, "Forest", 9.5, 3.5)
    assert row(marking) == "wwwoooooff"
    marking.press("Ctrl+Z")
    dab(marking, "Marsh", 2.5, 3.5)
    assert row(marking) == "wwmooooooo"
    dab(marking, "Marsh", 2.5, 3.5)
    assert row(marking) == "wwwooooooo"


def test_what_was_painted_by_hand_is_kept(marking):
    dab(marking, "Forest", 9.5, 3.5)
    marking.click("Brush")
    dab(marking, "Trench", 8.5, 0.5)
    marking.click("Match")
    for terrain, x in ("Open", 5.5), ("Water", 0.5):
        dab(marking, terrain, x, 4.5)
    assert row(marking) == "wwwoooootf"
    marking.click("Start again")
    assert row(marking) == "ooooooooto"


def test_a_track_along_a_square_s_edge_does_not_teach_that_grass_is_road(marking):
    dab(marking, "Road", 5.5, 2.9)
    assert "r" not in row(marking) and row(marking, 2)[5] == "r"


def test_the_grid_is_nudged_and_dragged_before_importing(driver, tmp_path):
    Image.new("RGB", (600, 400), GRASS).save(tmp_path / "plan.png")
    driver.drop(tmp_path / "plan.png")
    driver.click("Grid")
    driver.fill("Columns", "12")
    driver.click("More left")
    screen = driver.app.screen
    assert (screen.entries["Pixels a cell"].value, screen.offset(), screen.yards()) == ("50", (1, 0), 240)
    driver.drag(*(screen.viewport.camera.to_screen((x / 15, y / 15)) for x, y in ((300, 200), (310, 240))))
    assert screen.offset() == pytest.approx((11, -10), abs=1)
    driver.click("Distances in metres")
    assert "219 metres across" in driver.words and screen.yards() == pytest.approx(240)
