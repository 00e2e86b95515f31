"""A battle as an animated GIF: a frame for each step in which something happened."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from math import ceil
from pathlib import Path

from PIL import Image
from pygame import Rect, Surface

from game.files.battlemap import BattleMap
from game.files.distances import log_note
from game.files.images import encode
from game.files.source import write_atomically
from game.progress import Progress, silent
from game.render import text, theme
from game.render.camera import Camera
from game.render.export.framing import camera_round
from game.render.ground import Ground
from game.render.images import as_image
from game.render.overlays.planning import Overlays
from game.render.players_picture import draw_players, framing, news_of
from game.render.scene import Scene
from rules.engine.history import History, Record, squares_used
from rules.model.battle import Battle
from rules.model.log import LogLine
from rules.views.players_history import is_public_play, steps_for_players
from rules.views.view import view_of

MOST_PIXELS = 200_000_000  # in all frames, which are held until the end. A longer battle skips steps.
MOVE, BLOW, END = 400, 1000, 3000  # milliseconds
CAPTION = 58  # points
Size = tuple[int, int]
Moment = tuple[Battle, Record | None, list[LogLine]]  # after that step, with the log so far


def write_animation(
    battle_map: BattleMap,
    history: History,
    out: Path,
    players: bool = False,
    size: Size = (960, 600),
    progress: Progress = silent,
) -> None:
    """From the start to the present, without what was undone. With `players`, only what they saw."""
    start, records = history.at(0), history.played()
    eventful = [each for each in records if (is_public_play(each) if players else _eventful(each))]
    most_frames = max(2, MOST_PIXELS // (size[0] * size[1]))
    shown = _spread(eventful, most_frames) | {last.number for last in records[-1:]}
    scene = Scene(Ground(battle_map))
    draw = partial(_players_frame, scene, size) if players else _StorytellerFrames(scene, start, records, size)
    moments = _players_moments(history, shown) if players else _moments(start, records, shown)

    def frames() -> Iterator[Image.Image]:
        palette = last = None
        for done, (battle, record, log) in enumerate(moments):
            progress(done / (len(shown) + 1), "Drawing the battle")
            picture = as_image(draw(battle, record, log))
            palette = palette or _palette(picture, scene.ground, players)
            frame = picture.quantize(palette=palette, dither=Image.Dither.NONE)
            if last and frame.tobytes() == last.tobytes():  # not even a pause may tell of a hidden move
                continue
            if last:
                yield last
            rolled = record and not players and any(line.rolls for line in record.lines)
            frame.info["duration"] = BLOW if rolled or players or not last else MOVE
            last = frame
        assert last
        last.info["duration"] = END
        yield last

    drawn = frames()
    write_atomically(out, encode(next(drawn), "GIF", save_all=True, append_images=drawn, loop=0))


def _spread(records: Sequence[Record], most: int) -> set[int]:
    stride = max(1, ceil(len(records) / most))
    return {record.number for record in records[::stride]}


def _eventful(record: Record) -> bool:
    changes = record.change.units.values()
    return record.action.get("do") != "end_turn" or any("squares" in pairs or "state" in pairs for pairs in changes)


def _moments(battle: Battle, records: Sequence[Record], shown: set[int]) -> Iterator[Moment]:
    log: list[LogLine] = []
    yield battle, None, log
    for record in records:
        battle = record.change.applied(battle)
        log += record.lines
        if record.number in shown:
            yield battle, record, log


def _players_moments(history: History, shown: set[int]) -> Iterator[Moment]:
    """Starts at the first public step, since before it the fog may not be laid nor an ambush hidden."""
    log: list[LogLine] = []
    begun = False
    for before, record, battle in steps_for_players(history):
        if not begun:
            if not is_public_play(record):
                continue
            begun = True
            yield before, None, log
        log += record.lines
        if record.number in shown:
            yield battle, record, log
    if not begun:
        yield history.battle, None, log


def _palette(first: Image.Image, ground: Ground, players: bool) -> Image.Image:
    """One palette for all frames, so that unchanged ground compresses away, with room for later colours."""
    marks = (*theme.SIDES.values(), theme.GOLD, theme.GOOD, theme.WARNING, theme.DANGER, theme.DAMAGE, theme.SECRET)
    kept = [theme.mix(colour, theme.PANEL, shade) for colour in (*marks, theme.INK) for shade in (0, 0.35)]
    field, whole = ground.battle_map.field, Surface((first.width, first.height * 2), 0, 32)
    camera = Camera.fitting((0, first.height, *first.size), (0, 0, field.width, field.height))
    ground.draw(whole, camera, players, exact=True)
    samples = as_image(whole)
    samples.paste(first)
    found = samples.reduce(2).quantize(256 - len(kept)).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette([*chain(*kept), *found[: 3 * (256 - len(kept))]])
    return palette


def _players_frame(scene: Scene, size: Size, battle: Battle, record: Record | None, log: list[LogLine]) -> Surface:
    surface, view, news = Surface(size, 0, 32), view_of(battle, players=True), news_of(battle, reversed(log))
    draw_players(surface, scene, framing(view, size), view, news, grid=False, exact=True)
    return surface


class _StorytellerFrames:
    """Draws the Storyteller's frames: one fixed view of the whole battle, over a caption."""

    def __init__(self, scene: Scene, start: Battle, records: Sequence[Record], size: Size) -> None:
        self.scene, self.surface, self.zoom = scene, Surface(size, 0, 32), theme.ui_scale(size)
        field_size = size[0], size[1] - round(CAPTION * self.zoom)
        self.camera = camera_round(start.field, set(squares_used(start, records)), field_size)

    def __call__(self, battle: Battle, record: Record | None, log: list[LogLine]) -> Surface:
        lines = record.lines if record else ()
        overlays = _attack_arrows(battle, lines)
        self.scene.draw(self.surface, self.camera, view_of(battle), overlays, zoom=self.zoom, exact=True)
        headline = next((line for line in lines if line.rolls), lines[0] if lines else LogLine(battle.name))
        if record and "outcome" in record.change.values and lines:
            headline = lines[-1]
        self._caption(battle.clock, headline)
        return self.surface

    def _caption(self, clock: str, line: LogLine) -> None:
        bar = Rect(0, self.camera.rect.bottom, self.surface.width, round(CAPTION * self.zoom))
        self.surface.fill(theme.PANEL, bar)
        gap, large, small = (round(points * self.zoom) for points in (16, theme.LARGE, theme.BODY))
        when = text.render(clock, round(theme.HEADING * self.zoom), theme.GOLD, "title")
        left = self.surface.blit(when, when.get_rect(midleft=(gap, bar.centery))).right + gap
        width = max(gap, bar.width - left - gap)
        words = text.render(line.text, large, theme.INK, "bold", width)
        self.surface.blit(words, words.get_rect(midleft=(left, bar.centery - (10 * self.zoom if line.note else 0))))
        self.surface.blit(text.render(log_note(line), small, theme.MUTED, width=width), (left, bar.centery + 2))


def _attack_arrows(battle: Battle, lines: Sequence[LogLine]) -> Overlays:
    """Arrows from whoever rolled first to the enemies that the step's lines name."""
    roller = next((roll.unit for line in lines for roll in line.rolls), "")
    standing = {unit.id: unit for unit in battle.on_field()}
    if roller not in standing or roller != battle.turn:
        return Overlays()
    named = dict.fromkeys(id for line in lines if roller in line.about for id in line.about)
    struck = tuple(id for id in named if id in standing and standing[id].side != standing[roller].side)
    return Overlays(attacker=roller, struck=struck)
