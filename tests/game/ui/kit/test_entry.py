import pygame
import pytest

from game.ui.kit.dialogs import TextDialog
from game.ui.kit.entry import Entry
from game.ui.kit.keys import NAMES

KEYS = {name: key for key, name in NAMES.items()}
MODIFIERS = {
    "Ctrl": pygame.KMOD_CTRL,
    "Cmd": pygame.KMOD_META,
    "Alt": pygame.KMOD_ALT,
    "Shift": pygame.KMOD_SHIFT,
}


def edited(value, steps):
    """A step is a key's name, or text in quotes."""
    line = Entry()
    line.set(value)
    for step in steps.split():
        if step.startswith("'"):
            line.edit(pygame.Event(pygame.TEXTINPUT, text=step.strip("'")))
        else:
            *held, key = step.split("+")
            line.edit(pygame.Event(pygame.KEYDOWN, key=KEYS[key], mod=sum(map(MODIFIERS.get, held)), unicode=""))
    return line.value


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("Backspace Home Del", "ord"),
        ("Home Backspace Left End Del Right '!'", "Horde!"),
        ("Shift+Left Shift+Left 'n'", "Horn"),
        ("Shift+Left Shift+Left Shift+Right Del", "Hord"),
        ("Left Shift+Home Right '-'", "Hord-e"),
        ("Ctrl+A Left 'A'", "AHorde"),
        ("Ctrl+A '第三龙' Left 'Ж'", "第三Ж龙"),
        ("'\u0301' 's'", "Hordés"),
        ("Ctrl+A Ctrl+C End Ctrl+V", "HordeHorde"),
        ("Home Shift+Right Cmd+X End Cmd+V", "ordeH"),
        ("Ctrl+Alt+A 'ą'", "Hordeą"),  # AltGr, as Windows reports it
    ],
)
def test_editing(driver, steps, expected):
    assert edited("Horde", steps) == expected


def test_pasted_lines_become_one(driver):
    pygame.scrap.put_text("Третий\r\nЛегион\r\n")
    assert edited("", "Ctrl+V") == "Третий Легион"


def test_the_clipboard_works_in_a_real_window(xwindow):
    answers = []
    xwindow.app.push(TextDialog(xwindow.app, "Name", "Who?", answers.append))
    xwindow.type("Ga")
    for keys in "Ctrl+A", "Ctrl+X", "Ctrl+V", "Ctrl+V", "Enter":
        xwindow.press(keys)
    assert answers == ["GaGa"]
