"""What the projector shows while it is being set up: a grid, four corners to drag, and a bar to measure."""

from math import hypot

from pygame import Rect, Surface

from game.render import text
from game.render.camera import Point, Size
from game.render.effects.keystone import on_screen
from game.render.pens import WHITE, dot, stroke
from game.render.theme import FAINT, GOLD
from game.ui.features.projector.setup import Setup

BAR = 0.5  # of the picture's width
ADVICE = "Drag the corners until the squares are square", "For true scale, measure this bar"


def diagonal_from(bar: float, window: Size, display: Size) -> float:
    """The display's, given the bar's length as it was measured in a window there."""
    return bar * hypot(*display) / (BAR * window[0])


def draw_pattern(screen: Surface, setup: Setup, display: Size) -> None:
    """It is drawn straight onto the screen, bent by the keystone, so that a dragged corner keeps up."""
    width, height = screen.size
    square = setup.pixels_a_square(display) or height / 9

    def line(start: Point, end: Point) -> list[Point]:
        return on_screen([start, end], screen.size, 0, setup.corners)

    screen.fill("black")
    for column in range(1, int(width / square) + 1 if square >= 8 else 0):
        stroke(screen, line((column * square, 0), (column * square, height)), FAINT, 1)
    for row in range(1, int(height / square) + 1 if square >= 8 else 0):
        stroke(screen, line((0, row * square), (width, row * square)), FAINT, 1)
    corners = [(x * width, y * height) for x, y in setup.corners]
    stroke(screen, [*corners, corners[0]], WHITE, 4)
    for corner in corners:
        dot(screen, corner, GOLD, height / 30)
    left, right, middle = width * (1 - BAR) / 2, width * (1 + BAR) / 2, height / 2
    stroke(screen, line((left, middle), (right, middle)), GOLD, 6)
    for x in (left, right):
        stroke(screen, line((x, middle - height / 20), (x, middle + height / 20)), GOLD, 2)
    for said, y in zip(ADVICE, (middle - height / 5, middle + height / 10), strict=True):
        words = text.render(said, max(12, height // 28), WHITE, "bold", width)
        place = Rect(0, 0, *words.size).move_to(center=line((width / 2, y), (0, 0))[0])
        screen.fill("black", place.inflate(24, 8))
        screen.blit(words, place)
