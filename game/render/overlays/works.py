"""What a siege leaves on the map: cracks in damaged works, raised ladders and abandoned engines."""

from random import Random

from pygame import Surface, Vector2

from game.render.camera import Camera
from game.render.pens import stroke
from game.render.theme import Colour
from game.render.units.sprites import figure
from rules.field.squares import Square
from rules.model.works import Ladder
from rules.views.view import View

CRACK: Colour = (255, 150, 70)
TIMBER: Colour = (232, 196, 128)
NOBODYS: Colour = (150, 150, 150)
RUNGS = 5


def draw_damage(surface: Surface, camera: Camera, view: View) -> None:
    for work in view.damage:
        for square in work.squares if work.thirds_left else ():
            if camera.squares.collidepoint(square):
                _cracks(surface, camera, square, 4 - work.thirds_left)
    for square, kind in view.abandoned:
        if camera.squares.collidepoint(square):
            picture = figure(kind, NOBODYS, max(8, round(camera.scale * 0.3)), "stand", False)[0]
            surface.blit(picture, picture.get_rect(center=camera.centre_of(square)))


def _cracks(surface: Surface, camera: Camera, square: Square, count: int) -> None:
    """The same square always cracks the same way."""
    chance, middle = Random(square[0] * 4099 + square[1]), Vector2(camera.centre_of(square))
    turn = chance.uniform(0, 360)
    for number in range(count):
        way = Vector2(camera.scale * 0.11, 0).rotate(turn + 65 * number)
        points = [middle + way * step + way.rotate(90) * chance.uniform(-0.6, 0.6) for step in range(-3, 4)]
        stroke(surface, [(x, y) for x, y in points], CRACK, max(1, camera.scale / 30))


def draw_ladders(surface: Surface, camera: Camera, view: View) -> None:
    for ladder in view.ladders:
        if camera.squares.collidepoint(ladder.foot) or camera.squares.collidepoint(ladder.top):
            _ladder(surface, camera, ladder)


def _ladder(surface: Surface, camera: Camera, ladder: Ladder) -> None:
    foot, top = Vector2(camera.centre_of(ladder.foot)), Vector2(camera.centre_of(ladder.top))
    foot, top = foot.lerp(top, 0.2), foot.lerp(top, 0.85)
    half = Vector2().move_towards((top - foot).rotate(90), camera.scale * 0.11)
    rungs = [foot.lerp(top, (rung + 0.5) / RUNGS) for rung in range(RUNGS)]
    lines = [(rung - half, rung + half) for rung in rungs] + [(foot + side, top + side) for side in (half, -half)]
    for start, end in lines:
        stroke(surface, [(start.x, start.y), (end.x, end.y)], TIMBER, max(1, camera.scale / 26))
