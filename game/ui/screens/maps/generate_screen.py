"""Generating a map, with a preview."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import randrange

from msgspec import Struct
from msgspec.structs import replace
from pygame import Event

from game.files.battlemap import BattleMap
from game.files.distances import from_yards, length
from game.mapmaking.generate import FEATURES, SMALLEST, TITLES, new_map, preview
from game.mapmaking.paint.saving import free_map_path
from game.render import theme
from game.render.ground import Ground
from game.tiles.tileset import LOOKS
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command
from game.ui.kit.entry import Entry
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.jobs import Job
from game.ui.kit.layout import bar_and_panel, grid
from game.ui.kit.screen import Host, Screen
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import ROW, Scroll, button, heading, option_buttons, scrolling, segments, toggle
from game.ui.screens.maps.number_entries import draw_entries, whole_number
from game.ui.screens.maps.outlines import outline_zones
from game.ui.shell.viewport import Viewport
from rules.base.errors import BadInput
from rules.base.limits import MAP_SIDE
from rules.field.squares import YARDS

SIZES = {"Small": (28, 18), "Medium": (36, 24), "Large": (60, 40), "Huge": (120, 80)}
NUMBERS = {"Width": (SMALLEST, MAP_SIDE), "Height": (SMALLEST, MAP_SIDE), "Seed": (0, 10**15)}


class Recipe(Struct, frozen=True):
    kind: str
    size: tuple[int, int]
    seed: int
    look: str
    features: frozenset[str] = frozenset()


class GenerateScreen(Screen):
    title = "Generate a map"

    def __init__(self, app: Host, kind: str = "river") -> None:
        super().__init__(app)
        self.recipe = Recipe(kind, SIZES["Medium"], randrange(10_000), LOOKS[0])
        self.earlier: list[Recipe] = []
        self.entries = {name: Entry(changed=lambda _: self._read()) for name in NUMBERS}
        self.problem = ""
        self.shown: Recipe | None = None
        self.ground: Ground | None = None
        self.viewport = Viewport(*self.recipe.size)
        self.scroll = Scroll()
        self._asked: Recipe | None = None
        self._job: Job | None = None
        self._sharpening = False
        self._use(self.recipe)

    def draw(self, ui: Ui) -> None:
        fight, paint = (partial(self._save_in_my_maps, then) for then in (self.app.routes.open, self.app.routes.paint))
        commands = [
            Command("Save as…", self._save_as, tip="In a folder of your choice."),
            Command("Fight here", fight, icon="play", tip="Add the armies as you go."),
            Command("Paint and place armies", paint, "Enter", style="primary"),
        ]
        if self.problem:
            commands = [replace(command, run=None) for command in commands]
        width, height = self.recipe.size
        note = f"{from_yards(width * YARDS):,.0f} × {length(height * YARDS)}"
        if self.shown != self.recipe:
            note += " · generating…"
        area, panel = bar_and_panel(ui, self, note, commands, "Esc")
        camera = self.viewport.place(ui, ui.pixels(area))
        ui.fill(area, theme.BACKDROP)
        if self.ground:
            self._sharpening = self.ground.draw(ui.surface, camera) is not None
            with ui.clipped(area):
                outline_zones(ui, camera, self.ground.battle_map)
        with scrolling(ui, panel, self.scroll) as page:
            self._choices(ui, page)

    def handle(self, event: Event) -> None:
        self.viewport.handle(event)

    def tick(self) -> bool:
        if self._asked != self.recipe and self._job not in self.app.jobs:
            recipe = self._asked = self.recipe

            def work(job: Job) -> BattleMap:
                return preview(recipe.kind, recipe.size, recipe.seed, recipe.look, recipe.features)

            self._job = self.app.start_job("Generating", work, partial(self._show, recipe), modal=False)
        return self.viewport.tick(self.app.controls.held) or self._sharpening

    def _choices(self, ui: Ui, page: Box) -> None:
        recipe = self.recipe
        row = page.cut_top(40, 14)
        button(ui, row.cut_left(40, 6), "The roll before", self._back if self.earlier else None, icon="undo")
        button(ui, row, "Roll again", self._roll, icon="die", key="R")
        heading(ui, page, "Kind")
        kinds = {title: kind for kind, title in TITLES.items()}
        option_buttons(ui, grid(page, len(kinds), 2, ROW, 6), kinds, recipe.kind, lambda kind: self._change(kind=kind))
        page.cut_top(8)
        heading(ui, page, "With")
        for name, box in zip(FEATURES, grid(page, len(FEATURES), 3, 24, 4), strict=True):
            if name == recipe.kind:
                ui.text(box.move(26, 0), name.capitalize(), colour=theme.MUTED)
            else:
                toggle(ui, box, name.capitalize(), name in recipe.features, partial(self._add, name))
        page.cut_top(8)
        heading(ui, page, "Look")
        looks = {look.capitalize(): look for look in LOOKS}
        segments(ui, page.cut_top(ROW, 14), looks, recipe.look, lambda look: self._change(look=look))
        heading(ui, page, "Size in squares")
        segments(ui, page.cut_top(ROW, 8), SIZES, recipe.size, lambda size: self._change(size=size))
        draw_entries(ui, page, self.entries)
        ui.paragraph(page, self.problem, 13, theme.WARNING)

    def _read(self) -> None:
        try:
            width, height, seed = (whole_number(self.entries, name, *limits) for name, limits in NUMBERS.items())
        except BadInput as error:
            self.problem = str(error)
        else:
            self.problem, self.recipe = "", replace(self.recipe, size=(width, height), seed=seed)

    def _use(self, recipe: Recipe) -> None:
        self.recipe, self.problem = recipe, ""
        self.app.focus(None)
        for line, number in zip(self.entries.values(), (*recipe.size, recipe.seed), strict=True):
            line.set(str(number))

    def _change(self, **changes: object) -> None:
        self._use(replace(self.recipe, **changes))

    def _add(self, feature: str, on: bool) -> None:
        self._change(features=self.recipe.features - {feature} | ({feature} if on else set()))

    def _roll(self) -> None:
        self.earlier.append(self.recipe)
        self._change(seed=(self.recipe.seed + randrange(1, 10_000)) % 10_000)

    def _back(self) -> None:
        self._use(self.earlier.pop())

    def _show(self, recipe: Recipe, battle_map: BattleMap) -> None:
        self.shown, self.ground, self.viewport = recipe, Ground(battle_map), Viewport(*recipe.size)

    @property
    def _name(self) -> str:
        return f"{TITLES[self.recipe.kind]} {self.recipe.seed}"

    def _save_in_my_maps(self, then: Callable[[Path], object]) -> None:
        self._write(then, free_map_path(self._name))

    def _save_as(self) -> None:
        done = partial(self._write, self.app.routes.paint)
        self.app.push(FileDialog(self.app, "Save the map", [".tmx"], done, f"{self._name}.tmx"))

    def _write(self, then: Callable[[Path], object], path: Path) -> None:
        recipe = self.recipe

        def done(_: None) -> None:
            self.app.toast(f"Saved as {path}")
            then(path)

        self.app.start_job(
            "Saving the map",
            lambda job: new_map(path, recipe.kind, recipe.size, recipe.seed, recipe.look, recipe.features),
            done,
        )
