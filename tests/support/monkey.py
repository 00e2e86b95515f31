"""Random input for the whole window. It favours whatever it has pressed least, and so finds every screen."""

from collections import Counter
from pathlib import Path
from random import Random

import pygame

from game.ui.kit import file_dialog
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.keys import NAMES
from game.ui.screens.battle import BattleScreen
from game.ui.screens.start import StartScreen
from game.ui.shell.progress import ProgressDialog
from tests.support.driver import Driver
from tests.support.phones import tap_at_random

KEYS = [*NAMES.values(), *"12349+-?[]", *(f"Ctrl+{key}" for key in "ZYCVX"), "Shift+T"]
KEYS += ["Enter", "Space", "Esc"] * 8
WORDS = ["", "0", "3", "12", "-1", "999999", "1.5", "x", "<b>龍", "=1,2", " ", "מלך", "e\u0301", "nan"]
SIZES = [(900, 600), (1000, 640), (1366, 768)]


def confine(monkeypatch, folder):
    """File dialogs begin in this folder, and cannot be led out of it."""
    enter, finish = FileDialog.enter, FileDialog.finish

    def inside(path):
        return path if path.resolve().is_relative_to(folder.resolve()) else folder / path.name

    monkeypatch.chdir(folder)
    monkeypatch.setattr(file_dialog, "_places", lambda: {"Home": folder})
    monkeypatch.setattr(FileDialog, "enter", lambda self, to: enter(self, to if inside(to) is to else folder))
    monkeypatch.setattr(FileDialog, "finish", lambda self, path: finish(self, inside(path)))


class Monkey:
    def __init__(self, seed, files, tried=None):
        """`files` are what it may drop on the window."""
        self.random, self.files = Random(seed), files
        self.driver = Driver(SIZES[0])
        self.app = self.driver.app
        self.app.screens[:] = [StartScreen(self.app)]
        self.tried = Counter() if tried is None else tried
        self.visited = Counter()  # inputs, by the class of the screen, mode or tool that had them
        self.starts = {}
        self.hosts = None  # the battle screen's controls for the phones, if players have seats

    def one_input(self):
        for battle_screen in self.app.screens:
            if isinstance(battle_screen, BattleScreen) and battle_screen not in self.starts:
                self.starts[battle_screen] = battle_screen.session.history.head, battle_screen.session.battle
        screen = self.app.screen
        mode = screen.modes.current if isinstance(screen, BattleScreen) else None
        for part in filter(None, (screen, mode, getattr(screen, "tool", None))):
            self.visited[type(part).__name__] += 1
        gestures = self._gestures(screen)
        ((_, gesture, *arguments),) = self.random.choices(gestures, [weight for weight, *_ in gestures])
        gesture(*arguments)
        for job in self.app.jobs:
            job.thread.join(0.05 if isinstance(self.app.screen, ProgressDialog) else 0.002)
        self.app.tick()
        self.app.draw()

    def check_undo(self):
        for battle_screen, (head, start) in self.starts.items():
            battle_screen.session.history.go_to(0)
            while battle_screen.session.history.can_redo:
                battle_screen.session.history.redo()
            battle_screen.session.history.go_to(head)
            for name in ("units", "turn", "round", "settings", "terrain", "fog", "drawings", "sides", "outcome"):
                assert getattr(battle_screen.session.battle, name) == getattr(start, name), name

    def _gestures(self, screen):
        driver, random, app = self.driver, self.random, self.app
        first, second = self._two_pixels(screen)
        field = 4 if hasattr(screen, "viewport") or isinstance(screen, BattleScreen) else 0.3
        return [
            (9, self._press_a_widget),
            (2, self._press_a_bound_key),
            (2, driver.press, random.choice(KEYS)),
            (field, driver.click, random.choice([first, second]), random.choice([1, 1, 1, 2, 3])),
            (field, driver.drag, first, second, random.choice([1, 1, 1, 2, 3])),
            (field / 8, driver.down, first),  # and whatever comes next finds the button held
            (0.6, driver.wheel, random.uniform(-3, 3)),
            (5 if app.ui.focus else 0, self._type, random.choice(WORDS)),
            (0.05, setattr, app.window, "size", random.choice(SIZES)),
            (0.02, driver.drop, random.choice(self.files)),
            (0.5 if app.other_windows else 0, self._use_the_other_window, second),
            (15 if self.hosts and self.hosts.hosting else 0, self._use_a_phone),
        ]

    def _two_pixels(self, screen):
        random, (width, height) = self.random, self.app.window.size
        if not isinstance(screen, BattleScreen) or random.random() < 0.15:
            return [(random.randrange(width), random.randrange(height)) for _ in "12"]
        squares = [square for unit in screen.session.battle.on_field() for square in unit.squares] or [(0, 0)]
        own = screen.selection.plan.unit.squares if screen.selection.plan and random.random() < 0.6 else ()
        x, y = random.choice(own or squares)
        points = (x + 0.5, y + 0.5), (x + random.uniform(-3, 4), y + random.uniform(-3, 4))
        return [screen.map_view.camera.to_screen(point) for point in points]

    def _least_tried(self, names):
        place = type(self.app.screen).__name__
        weights = [1 / (1 + self.tried[place, name]) ** 2 for name in names]
        (index,) = self.random.choices(range(len(names)), weights)
        self.tried[place, names[index]] += 1
        return index

    def _press_a_widget(self):
        spots = [
            spot
            for spot in self.app.ui.frame.hotspots
            if spot.box and (spot.click or spot.drag or spot.entry or spot.wheel)
        ]
        if spots:
            spot = spots[self._least_tried([spot.label for spot in spots])]
            box = self.app.ui.pixels(spot.box)
            pixel = self.random.randrange(box.left, box.right), box.centery
            self.driver.down(pixel)
            if spot.drag and self.random.random() < 0.5:
                self.driver.press(self.random.choice(["Ctrl+Z", "F2", "Space", "Home"]))  # in mid-drag
                self.driver.move([each + self.random.randint(-700, 700) for each in pixel])
            self.driver.up()
            if spot.wheel:
                self.driver.wheel(self.random.uniform(-9, 6))

    def _press_a_bound_key(self):
        keys = sorted(self.app.ui.frame.keys) or ["Esc"]
        self.driver.press(keys[self._least_tried(keys)])

    def _type(self, words):
        if self.random.random() < 0.6:
            self.driver.press("Ctrl+A")
        self.driver.type(words)

    def _use_a_phone(self):
        phones = self.hosts.hosting.phones
        for seat in phones.seats.admitted:
            tap_at_random(phones.pages, seat, self.random)

    def _use_the_other_window(self, pixel):
        kind = self.random.choice([pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP])
        fields = {
            "pos": self.random.choice([pixel, (5, 5)]),
            "rel": (1, 1),
            "button": 1,
            "buttons": (1, 0, 0),
        }
        self.app.handle_event(pygame.Event(kind, {"window": self.app.other_windows[0].window, **fields}))


def files_to_drop(folder: Path):
    picture = pygame.Surface((300, 200))
    picture.fill("darkgreen")
    pygame.image.save(picture, folder / "moor [15x10].png")
    (folder / "broken.toml").write_text("map = [")
    return [folder / "moor [15x10].png", folder / "broken.toml", folder]
