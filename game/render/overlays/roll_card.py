"""The latest result as a card: who did what, the dice if they may be shown, and what came of it."""

from functools import lru_cache

import pygame
from pygame import Surface, Vector2

from game.render import text
from game.render.cache import picture_cache
from game.render.pens import NIGHT, WHITE, plate
from game.render.theme import CONTROL, DANGER, DARK_INK, GOLD, INK, MUTED, Colour, mix
from rules.base.dice import Roll
from rules.base.words import counted_successes
from rules.model.log import LogLine

WIDTH = 540  # at most, on a screen 1080 high
_MOST_DICE = 60  # more could not be read


@lru_cache(maxsize=4)
def roll_card(news: tuple[LogLine, ...], unit: float, high_contrast: bool) -> Surface:
    """`news` is oldest first. Its latest roll is large, and the other lines are small."""
    pad, room = round(20 * unit), round((WIDTH - 40) * unit)
    main = max(reversed(news), key=lambda line: (any(not roll.is_damage for roll in line.rolls), bool(line.rolls)))

    def lines(words: str, points: int, colour: Colour, weight: text.Weight = "bold") -> list[Surface]:
        size = max(1, round(points * unit))
        wrapped = text.at_most(text.wrap(words, size, room, weight), 2)
        return [text.render(line, size, colour, weight, room) for line in wrapped]

    title, _, result = main.text.partition(": ")
    if not (main.rolls and any(map(str.isdigit, result))):
        title, result = main.text, _results(main) if main.rolls else ""
    rows = lines(title, 29, WHITE)
    if shown := next((roll for roll in main.rolls if 0 < len(roll.faces) <= _MOST_DICE), None):
        rows += [*(lines(shown.label, 21, MUTED) if shown is not main.rolls[0] else ()), _dice(shown, room, unit)]
    if result:
        large = text.measure(result, max(1, round(44 * unit)), "title") <= room
        rows += lines(result, 44 if large else 34, GOLD, "title")
    told = [line for line in news if line is main or not line.text.endswith(" moves")]  # a move is seen
    place = next(number for number, line in enumerate(told) if line is main)
    earlier = [line for line in told[:place] if not line.rolls and set(line.about) & set(main.about)][-1:]
    rows[:0] = [row for line in earlier for row in lines(line.text, 21, MUTED)]
    rows += [row for line in told[place + 1 :] for row in lines(line.text, 23, INK)]
    size = max(row.width for row in rows) + 2 * pad, sum(row.height for row in rows) + round(1.4 * pad)
    card, y = plate(size, (*NIGHT, 255 if high_contrast else 226), round(16 * unit)).copy(), round(0.7 * pad)
    for row in rows:
        y = card.blit(row, (pad, y)).top + row.height
    return card


def _results(line: LogLine) -> str:
    """For a line that does not give its own numbers."""
    first = line.rolls[0]
    if first.is_fate:
        return " against ".join(f"{roll.result:+}" for roll in line.rolls[:2])
    damage = [f"damage roll {roll.result}" for roll in line.rolls if roll.is_damage][:1]
    return ", ".join(damage if first.is_damage else [counted_successes(first.result), *damage])


def _dice(roll: Roll, room: int, unit: float) -> Surface:
    """The best first."""
    dice = sorted(zip(roll.worths, roll.faces, strict=False), reverse=True)
    across = max(1, len(dice) if len(dice) <= 12 else min(15, -(-len(dice) // 2)))
    size, gap = max(2, min(round(58 * unit), room // across)), round(6 * unit)
    picture = Surface((size * across, size * -(-len(dice) // across) + 2 * gap), pygame.SRCALPHA)
    for number, (worth, face) in enumerate(dice):
        row, column = divmod(number, across)
        picture.blit(_die(face, worth, roll.is_fate, roll.botched, size), (column * size, gap + row * size))
    return picture


@picture_cache(2)
def _die(face: int, worth: int, fate: bool, botched: bool, size: int) -> Surface:
    bad = worth < 0 or (botched and face == 1)
    colour = DANGER if bad else GOLD if worth > 1 else INK if worth else CONTROL
    large, middle = Surface((128, 128), pygame.SRCALPHA), Vector2(64, 64)
    large.fill((*colour, 0))
    if fate:
        pygame.draw.rect(large, colour, (8, 8, 112, 112), border_radius=22)
    else:
        rim = (0, -63), (57, -18), (57, 22), (0, 63), (-57, 22), (-57, -18)
        pygame.draw.polygon(large, mix(colour, NIGHT, 0.22), [middle + corner for corner in rim])
        pygame.draw.polygon(large, colour, [middle + corner for corner in ((0, -63), (48, 20), (0, 46), (-48, 20))])
    die = pygame.transform.smoothscale(large, (size, size))
    words = {1: "+", -1: "−"}.get(worth, "") if fate else str(face)
    ink = DARK_INK if worth or bad else MUTED
    number = text.render(words, max(1, round(size * (0.8 if fate else 0.46))), ink, "bold")
    die.blit(number, number.get_rect(center=(size / 2, size * 0.51)))
    return die
