import pytest

from game.files.folders import user_folder
from game.ui.features.computer_controls import ComputerControls
from game.ui.features.hints import FILE, HINTS
from rules.actions.settings import HandOver
from tests.support.battle_screen import march, sit_down
from tests.support.driver import driver  # noqa: F401


@pytest.fixture
def newcomer(driver):  # noqa: F811
    driver.app.gives_hints = True
    return driver


def showing(hands):
    words = hands.words
    return [name for name, hint in HINTS.items() if hint.words[-30:] in words]


def end_turn(hands):
    hands.settle()
    hands.press("Space")


def test_a_first_battle_teaches_one_thing_at_a_time_and_the_next_has_no_hints(newcomer):
    screen = sit_down(newcomer, "ford")
    assert showing(newcomer) == ["move"] and "Drag Third Dragon" in newcomer.words
    march(newcomer, screen, "Third Dragon", "Ashen Horde")
    assert showing(newcomer) == ["roll"]
    newcomer.click("Roll")
    seen = []
    for _ in range(5):
        seen += showing(newcomer)
        end_turn(newcomer)
    assert seen == ["end", "undo", "overrule", "players", "help"]
    assert not showing(newcomer)
    sit_down(newcomer, "ford")
    taught = newcomer.labels, newcomer.words
    newcomer.app.gives_hints = False
    sit_down(newcomer, "ford")
    assert (newcomer.labels, newcomer.words) == taught


def test_what_is_learnt_is_remembered_and_the_rest_is_still_taught(newcomer):
    sit_down(newcomer, "ford")
    newcomer.click("Got it")
    sit_down(newcomer, "ford")
    assert showing(newcomer) == ["end"]
    end_turn(newcomer)
    assert showing(newcomer) in (["roll"], ["undo"])


def test_no_more_hints(newcomer):
    sit_down(newcomer, "ford")
    newcomer.click("No more hints")
    assert not showing(newcomer)
    sit_down(newcomer, "hill-fort")
    assert not showing(newcomer)


def test_the_computers_play_teaches_nobody(newcomer):
    screen = sit_down(newcomer, "ford")
    for side in ("Legion", "Horde"):
        screen.session.submit(HandOver(side=side))
    assert not showing(newcomer)
    while screen.session.battle.acting.name == "Third Dragon":
        screen.feature(ComputerControls).autopilot.step()
        newcomer.settle()
    assert not user_folder(FILE).exists()


@pytest.mark.parametrize("spoil", [lambda file: file.mkdir(), lambda file: file.write_bytes(b"\xff\0 what")])
def test_a_file_that_cannot_be_read_or_written_is_no_trouble(newcomer, spoil):
    spoil(user_folder(FILE))
    sit_down(newcomer, "ford")
    assert showing(newcomer) == ["move"]
    newcomer.click("No more hints")
    assert not showing(newcomer) and not newcomer.app.toasts.showing


def test_the_players_window_is_not_taught_to_one_who_has_opened_it(newcomer):
    sit_down(newcomer, "ford")
    newcomer.press("F2")
    seen = []
    for _ in range(7):
        seen += showing(newcomer)
        if "Got it" in newcomer.labels:
            newcomer.click("Got it")
    assert "help" in seen and "players" not in seen
