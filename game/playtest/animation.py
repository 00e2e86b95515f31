"""A battle as an animated GIF or WebP, drawn as the projector draws it."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import ceil
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from pygame import Surface

from game.files import animations
from game.files.battlemap import BattleMap
from game.files.source import write_atomically
from game.progress import Progress, silent
from game.render import theme
from game.render.camera import Camera, Size
from game.render.ground import Ground
from game.render.images import as_image
from game.render.players_picture import WIDEST, action_squares, camera_on, draw_picture, framing, latest, news_of
from game.render.scene import Scene
from rules.engine.history import History, Record
from rules.field.squares import bounds
from rules.model.battle import Battle
from rules.model.log import Cue, LogLine
from rules.views.past_cues import cues_of
from rules.views.players_history import is_public_play, steps_for_players
from rules.views.public_log import public_cues
from rules.views.view import View, view_of

MOST_PIXELS = 1_200_000_000  # in all frames. A longer battle skips steps.
FRAME, START, READING, END = 50, 1000, 500, 3000  # milliseconds
SPEED = 1.5  # times as fast as at the table
_FRAMES_A_STEP = 16


class Shot(NamedTuple):
    """One step, as it is shown."""

    view: View  # afterwards
    news: tuple[LogLine, ...] = ()
    cues: Sequence[Cue] = ()
    before: View | None = None


def write_animation(
    battle_map: BattleMap,
    history: History,
    out: Path,
    players: bool = False,
    size: Size = (960, 600),
    progress: Progress = silent,
) -> None:
    """From the start to the present, without what was undone. With `players`, only what they saw."""
    most = max(2, MOST_PIXELS // (size[0] * size[1] * _FRAMES_A_STEP))
    shots, ground = list(_shots(history, players, most)), Ground(battle_map)
    frames = _frames(ground, shots, size, progress)
    if out.suffix.lower() == ".webp":
        write_atomically(out, animations.webp(frames, size))
    else:
        write_atomically(out, animations.gif(frames, _palette(ground, shots, size)))


def _shots(history: History, players: bool, most: int) -> Iterator[Shot]:
    """The players' start at the first public step, since before it the fog may not be laid nor an ambush hidden."""
    records = history.played()
    eventful = [each for each in records if (is_public_play(each) if players else _eventful(each))]
    shown = {record.number for record in (*eventful[:: max(1, ceil(len(eventful) / most))], *eventful[-1:])}
    log: list[LogLine] = []

    def shot(battle: Battle) -> Shot:
        news = news_of(battle, reversed(log)) if players else latest(map(_as_told, reversed(log)))
        return Shot(view_of(battle, players), news)

    last, final = None, history.battle
    for before, record, final in steps_for_players(history) if players else _steps(history):
        if record.number in shown and not last:
            yield (last := shot(before))
        log += record.lines if last or not players else ()
        if record.number in shown and last:
            step, cues = shot(final), cues_of(record, before, final)
            cues = tuple(public_cues(view_of(before, True), step.view, cues)) if players else cues
            yield (last := step._replace(cues=cues, before=last.view))
    yield shot(final)._replace(before=last.view if last else None)


def _steps(history: History) -> Iterator[tuple[Battle, Record, Battle]]:
    battle = history.at(0)
    for record in history.played():
        before, battle = battle, record.change.applied(battle)
        yield before, record, battle


def _eventful(record: Record) -> bool:
    changes = record.change.units.values()
    return record.action.get("do") != "end_turn" or any("squares" in pairs or "state" in pairs for pairs in changes)


def _as_told(line: LogLine) -> LogLine:
    """The public words of a roll give its result."""
    return LogLine((line.rolls and line.public) or line.text, rolls=line.rolls, about=line.about)


def _cameras(shots: Sequence[Shot], size: Size) -> Iterator[Camera]:
    """One for the whole battle, unless that is too wide."""
    squares = [square for shot in shots for square in action_squares(shot.view)]
    left, top, right, bottom = bounds(squares)
    camera = camera_on(squares, shots[0].view.size, size)
    for shot in shots:
        camera = framing(shot.view, size, camera) if max(right - left, 2 * (bottom - top)) > WIDEST else camera
        yield camera


def _frames(ground: Ground, shots: Sequence[Shot], size: Size, progress: Progress) -> Iterator[animations.TimedPicture]:
    scene, surface, now = Scene(ground), Surface(size, 0, 32), 0.0
    for done, (shot, camera) in enumerate(zip(shots, _cameras(shots, size), strict=True)):
        progress(done / len(shots), "Drawing the battle")
        if shot.before:
            scene.motion.play(shot.cues, shot.before, shot.view, now)
        while draw_picture(surface, scene, camera, shot.view, shot.news, now=now, exact=True) is not None:
            yield as_image(surface), FRAME
            now += SPEED * FRAME / 1000
        rolled = shot.news and shot.news[-1].rolls
        yield as_image(surface), END if shot is shots[-1] else START if not done else READING if rolled else FRAME


def _palette(ground: Ground, shots: Sequence[Shot], size: Size) -> Image.Image:
    """One for all frames, so that unchanged ground compresses away."""
    marks = (*theme.SIDES.values(), theme.GOLD, theme.GOOD, theme.WARNING, theme.DANGER, theme.DAMAGE, theme.SECRET)
    kept = [theme.mix(colour, theme.PANEL, shade) for colour in (*marks, theme.INK) for shade in (0, 0.35)]
    cameras, samples = list(_cameras(shots, size)), Surface((size[0], 3 * size[1]), 0, 32)
    for row, number in enumerate((0, len(shots) // 2, -1)):
        part, shot = samples.subsurface((0, row * size[1]), size), shots[number]
        draw_picture(part, Scene(ground), cameras[number], shot.view, shot.news, exact=True)
    count = animations.GIF_COLOURS - len(kept)
    found = as_image(samples).resize((size[0] // 2, size[1]), Image.Resampling.NEAREST).quantize(count).getpalette()
    palette = Image.new("P", (1, 1))
    palette.putpalette([*chain(*kept), *(found or [])[: 3 * count]])
    return palette
