"""The shell and its widgets, with no battle."""

import threading
from typing import Annotated, Literal

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct

from game.render import text, theme
from game.ui.kit.dialogs import Command, Menu, TextDialog
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.forms import FormDialog
from game.ui.kit.screen import Screen
from game.ui.kit.widgets import button
from rules.base.errors import BadInput
from rules.base.schema import Key, form_of
from tests.support.driver import Driver


class OneButton(Screen):
    def __init__(self, app, click):
        super().__init__(app)
        self.click = click

    def draw(self, ui):
        button(ui, ui.window.centred(120, 32), "Go", self.click, key="G")


class Weapon(Struct):
    name: Annotated[str, Key("Weapon")] = "Spear"
    pool: Annotated[int, Key("Pool", "", 0, 200)] = 7


class Troop(Struct):
    name: Annotated[str, Key("Name")]
    size: Annotated[int | None, Key("Size", "", 1, 5)] = None
    drill: Annotated[Literal["poor", "elite"], Key("Drill")] = "poor"
    mounted: Annotated[bool, Key("Mounted")] = False
    attacks: Annotated[tuple[Weapon, ...], Key("Attacks")] = ()


@given(st.text(max_size=60), st.integers(30, 200))
def test_any_text_fits_the_width_that_it_is_given(words, width):
    assert text.render(words, 14, theme.INK, "bold", width).width <= width
    assert all(len(line) == 1 or text.measure(line, 14) <= width for line in text.wrap(words, 14, width))


def test_other_scripts_fall_back_to_a_face_that_has_them():
    faces = [face.name for face, _ in text.runs("aЖ中한ก")]
    assert [face.split("-")[0].split("[")[0] for face in faces] == [
        "AtkinsonHyperlegible", "NotoSans", "NotoSansCJKjp", "NotoSansThai"
    ]  # fmt: skip


def test_devanagari_consonants_are_joined():
    assert text.measure("क्ष", 40) < 0.7 * (text.measure("क", 40) + text.measure("ष", 40))


def test_words_written_from_right_to_left_stay_whole_and_are_laid_from_the_right():
    assert [run for _, run in text.runs("فرسان الصحراء 2")] == ["2 ", "الصحراء", " ", "فرسان"]


@pytest.mark.parametrize("window", ["driver", "xwindow"])
def test_the_key_that_opens_a_prompt_is_not_typed_into_it(window, request):
    user, answers = request.getfixturevalue(window), []
    user.app.push(OneButton(user.app, lambda: user.app.push(TextDialog(user.app, "Name", "Who?", answers.append))))
    user.press("G")
    user.type("<b>Ga")
    user.press("Left")
    user.type("e")
    user.click("OK")
    assert answers == ["<b>Gea"]


def test_a_held_key_acts_once(driver):
    presses = []
    driver.app.push(OneButton(driver.app, lambda: presses.append(1)))
    for _ in range(5):
        driver.send(pygame.KEYDOWN, key=pygame.K_g, mod=0, unicode="g")
    assert presses == [1]


def test_a_menu_shields_what_is_beneath_it(driver):
    presses = []
    driver.app.push(OneButton(driver.app, lambda: presses.append("button")))
    beneath = driver.find("Go")
    driver.app.push(Menu(driver.app, [Command("Item", lambda: presses.append("item"))]))
    driver.press("G")
    driver.click(beneath)
    assert presses == []
    assert "Go" in driver.labels


def test_a_form_names_the_bad_field_and_keeps_what_was_typed(driver):
    got = []
    driver.app.push(FormDialog(driver.app, "Troop", form_of(Troop), {}, got.append))
    driver.type("龍 Guard")
    driver.fill("Size", "9")
    for label in "Drill", "Elite", "Mounted", "Add to Attacks", "More Pool", "OK":
        driver.click(label)
    assert 'Size: "9" is outside 1 to 5.' in driver.words
    driver.fill("Size", "3")
    driver.press("Enter")
    attacks = [{"name": "Spear", "pool": 8}]
    assert got == [{"name": "龍 Guard", "size": 3, "drill": "elite", "mounted": True, "attacks": attacks}]


def test_saving_over_a_file_asks_first(driver, tmp_path):
    (tmp_path / "log.md").write_text("precious")
    write = lambda path: path.write_text("new")  # noqa: E731
    driver.app.push(FileDialog(driver.app, "Export", [".md"], write, save_as="log", folder=tmp_path))
    driver.press("Enter")
    assert (tmp_path / "log.md").read_text() == "precious"
    driver.click("Replace")
    assert (tmp_path / "log.md").read_text() == "new"


def test_a_cancelled_job_stops_and_gives_no_result(driver):
    results, go = [], threading.Event()

    def work(job):
        go.wait()
        job.progress(0.5)
        results.append("went on")

    driver.app.start_job("Working", work, results.append).started -= 1
    driver.press("Esc")
    go.set()
    driver.settle()
    assert results == []


def test_a_job_that_meets_bad_input_says_so(driver):
    def work(job):
        raise BadInput("ford.tmx: no such layer")

    driver.app.start_job("Opening", work, print)
    assert "ford.tmx: no such layer" in driver.words


def test_a_bug_is_reported_and_play_goes_on(own_home):
    driver = Driver(strict=False)
    driver.app.push(OneButton(driver.app, lambda: 1 / 0))
    driver.click("Go")
    (report,) = (own_home / "reports").iterdir()
    assert "ZeroDivisionError" in report.read_text()
    assert report.name in driver.words.replace(" ", "")
    driver.click("Close")
    assert "Go" in driver.labels
    driver.app.close()


def test_an_idle_window_draws_nothing(driver):
    driver.settle()
    driver.app.tick()
    assert not driver.app.dirty
