"""Everything that a Storyteller does on the battle screen, as the window's own events.

Each input is timed up to the end of the frame that answers it, and so is each frame until the picture rests.
"""

import os
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from time import perf_counter

import pygame

from game.files.templates import Library
from game.ui.battle.several_mode import SeveralMode
from game.ui.kit.keys import NAMES
from game.ui.screens.battle import BattleScreen
from game.ui.screens.startup import first_screens
from game.ui.shell.app import BLOCKING_SECONDS, App
from rules.actions.fog import SetFog
from rules.actions.overrides import Add, Damage, Remove
from rules.actions.sky import SetSky
from rules.actions.turns import TakeTurn
from rules.field.squares import Square
from rules.mechanics.positions import centre
from tools.bench.row import SCREEN

KEYS = {name: key for key, name in reversed(NAMES.items())}
MOST_FRAMES = 3  # that are timed after an input


def _nothing() -> None:
    pass


class InputScript:
    def __init__(self, app: App, clock: Callable[[], float] = perf_counter) -> None:
        self.app, self.clock = app, clock
        app.blocking_seconds = BLOCKING_SECONDS
        self.slowest: dict[str, float] = {}  # milliseconds, by what was being done
        self.doing = ""

    @staticmethod
    def at_start_screen() -> "InputScript":
        """As the command leaves it: loaded, and with its first frame drawn."""
        os.environ["WARTABLE_WINDOW"] = "{}x{}".format(*SCREEN)
        app = first_screens(None)
        app.strict = True
        app.draw()
        return InputScript(app)

    def play(self, file: str) -> dict[str, float]:
        for doing in self.script(file):
            self.doing = doing
            while not isinstance(self.app.screen, BattleScreen) and self.doing != "opening":
                self.press("Esc")
        return self.slowest

    def script(self, file: str) -> Iterator[str]:
        yield "opening"
        self.frame(lambda: self.app.routes.open(file))
        screen = self.app.screen
        assert isinstance(screen, BattleScreen)
        field = screen.session.battle.field
        corner = field.width - 3, field.height - 3
        for stage in ("", ", with fog and the players' window"):
            yield f"fitting the map{stage}"
            self.press("F", "Home")
            yield f"zooming{stage}"
            for steps in (5, 5, 5, -5, -5, -5):
                self.wheel(steps)
            yield f"panning{stage}"
            self.press("F")
            self.drag([(600, 500), (640, 520), (700, 560), (600, 500)], pygame.BUTTON_MIDDLE)
            for _ in range(2):
                unit = screen.session.battle.units[screen.session.battle.turn or ""]
                x, y = centre(unit)
                yield f"dragging a unit{stage}"
                self.press("F", "M")
                self.drag(self.pixels(screen, (x, y), corner, (2, 2), (x, y + 2), (x + 2, y + 1)))
                yield f"ending a turn{stage}"
                self.press("Space")
            for number in range(2):  # the first may rout the second
                unit = [each for each in screen.session.battle.on_field() if each.state == "fighting"][number]
                yield f"selecting{stage}"
                self.frame(partial(screen.selection.select, unit.id, reveal=True))
                yield f"attacking{stage}"
                self.frame(partial(screen.session.submit, TakeTurn(unit=unit.id)))
                self.press("A", "Enter")
            yield f"damage{stage}"
            self.frame(partial(screen.session.submit, Damage(unit=unit.id, amount=14)))
            yield f"undo and redo{stage}"
            self.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+Y")
            for key, what in {"R": "rotating", "W": "reforming", "E": "editing", "H": "hiding"}.items():
                yield what + stage
                self.press(key, "Esc")
            for key, what in {"N": "the library", "?": "help", "F9": "the playtest screen"}.items():
                yield what + stage
                self.press(key)
            for key, what in {"L": "the log", "G": "the grid", "Shift+T": "terrain by the rules"}.items():
                yield what + stage
                self.press("F", key, key)
            yield f"the timeline{stage}"
            self.press("F8", "<", ">", "F8")
            for key, what in {"U": "the ruler", "C": "a template", "B": "drawing", "K": "terrain"}.items():
                yield what + stage
                self.press("F", key)
                self.drag(self.pixels(screen, (9, 9), (field.width // 2, 9), corner))
                self.press("Esc", "Esc")
            yield f"the computer's step{stage}"
            self.press(*["F7"] * 2)
            if not stage:
                yield "turning fog on"
                self.frame(lambda: screen.session.submit(SetFog(mode="sight")))
                yield "opening the players' window"
                self.press("F2")
        yield from self.heroes(screen)
        yield "selecting several"
        self.press("F")
        self.frame(lambda: screen.modes.use(SeveralMode(screen.context)))
        area = screen.map_view.camera.rect.inflate(-8, -8)
        self.drag([area.topleft, area.center, area.bottomright])
        x, y = centre(screen.session.battle.on_field()[0])
        self.drag(self.pixels(screen, (x, y), (x + 2, y), (x, y + 2)))
        self.press("Esc")
        for label in ("Events and weather…", "Losses…", "Carry on…"):
            yield label
            commands = (each for menu in screen.menus.by_name().values() for each in menu if each)
            self.frame(next(each.run for each in commands if each.label == label and each.run))
        yield "night rain"
        self.frame(partial(screen.session.submit, SetSky(light="night", weather="rain")))
        yield "a step in night rain"
        self.press("F7", "F7")
        yield "panning in night rain"
        self.drag([(600, 500), (640, 520), (700, 560), (600, 500)], pygame.BUTTON_MIDDLE)
        yield "painting fog"
        self.press("F", "O")
        starts = (9, 9), (field.width // 2, field.height // 2), (9, field.height // 2)
        for start in starts:  # any may pick up the projector's frame
            self.drag(self.pixels(screen, start, (field.width // 2, 9), corner))
        done = {record.action["do"] for record in screen.session.history.records.values()}
        assert done >= {"end_turn", "damage", "fog", "paint_fog"}, "the keys no longer do what is timed"

    def heroes(self, screen: BattleScreen) -> Iterator[str]:
        """A sorcerer joins the unit whose turn it is, aims each attack and spell, and spends on it."""
        yield "adding a hero"
        battle = screen.session.battle
        beside = battle.units[battle.turn or ""]
        spare = next(unit for unit in reversed(battle.on_field()) if unit is not beside)
        self.frame(partial(screen.session.submit, Remove(unit=spare.id)))  # the battle may be full
        keys = {"template": "Elder Solar Sorcerer", "name": "Magus", "side": beside.side, "at": beside.at}
        self.frame(partial(screen.session.submit, Add(values=Library(battle.system).filled(keys))))
        self.frame(partial(screen.session.submit, TakeTurn(unit="Magus")))
        self.frame(lambda: screen.selection.plan)  # which takes several in a vast battle
        plan = screen.selection.plan
        assert plan and plan.unit.name == "Magus"
        for offer in plan.offers:
            if offer.kind in ("attack", "charm"):
                yield "Charms and spells"
                self.app.redraw()
                self.frame(partial(plan.choose, offer))
                for pixel in self.pixels(screen, *((beside.at[0] + step, beside.at[1]) for step in (2, 5))):
                    self.send(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))
                chips = (
                    spot for spot in self.app.ui.frame.hotspots if spot.label in ("More Excellency", "1 Willpower")
                )
                for spot in list(chips):
                    self.drag([self.app.ui.pixels(spot.box).center])

    @property
    def waiting(self) -> bool:
        """For the answer to an input. A simulation is left to run, and then cancelled."""
        return bool(self.app.jobs) and "playtest" not in self.doing

    def frame(self, work: Callable[[], object] = _nothing) -> None:
        frames = 0
        while not frames or self.waiting or ((self.app.dirty or self.app.jobs) and frames < MOST_FRAMES):
            if self.app.jobs:
                self.app.jobs[0].thread.join(0.04)  # as the window's loop waits
            began = self.clock()
            work()
            self.app.tick()
            self.app.draw()
            self.app.tick()
            took = (self.clock() - began) * 1000
            self.slowest[self.doing] = max(self.slowest.get(self.doing, 0), took)
            work, frames = _nothing, frames + 1

    def send(self, kind: int, **fields: object) -> None:
        self.frame(lambda: self.app.handle_event(pygame.Event(kind, {"window": self.app.window, **fields})))

    def wheel(self, steps: int) -> None:
        self.send(pygame.MOUSEWHEEL, x=0, y=steps, precise_x=0, precise_y=steps, flipped=False)

    def press(self, *keys: str) -> None:
        for *held, name in (key.split("+") for key in keys):
            mod = sum({"Ctrl": pygame.KMOD_LCTRL, "Shift": pygame.KMOD_LSHIFT}[each] for each in held)
            stroke = {
                "key": KEYS.get(name) or ord(name),
                "mod": mod,
                "unicode": name if len(name) == 1 else "",
            }
            self.send(pygame.KEYDOWN, **stroke)
            self.send(pygame.KEYUP, **stroke)

    def drag(self, pixels: list[tuple[int, int]], button: int = pygame.BUTTON_LEFT) -> None:
        self.send(pygame.MOUSEMOTION, pos=pixels[0], rel=(0, 0), buttons=(0, 0, 0))
        self.send(pygame.MOUSEBUTTONDOWN, pos=pixels[0], button=button)
        for (x, y), pixel in pairwise(pixels):
            buttons = [each == button for each in (1, 2, 3)]
            self.send(pygame.MOUSEMOTION, pos=pixel, rel=(pixel[0] - x, pixel[1] - y), buttons=buttons)
        self.send(pygame.MOUSEBUTTONUP, pos=pixels[-1], button=button)

    @staticmethod
    def pixels(screen: BattleScreen, *squares: Square) -> list[tuple[int, int]]:
        return [screen.map_view.camera.to_screen((x + 0.5, y + 0.5)) for x, y in squares]
