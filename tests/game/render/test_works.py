import numpy as np
import pygame
from msgspec.structs import replace

from game.files.battlemap import open_map
from game.files.folders import MAPS
from game.mapmaking.paint.draft import MapDraft
from game.mapmaking.paint.strokes import Brush
from game.render.camera import Camera
from game.render.overlays.works import draw_damage, draw_ladders
from game.render.units.appearance import appearance_of, style_at
from game.render.units.groups import shape_of
from game.render.units.troops import soldiers
from game.session.opening import open_battle
from rules.field.terrain import TERRAINS
from rules.model.works import Ladder
from rules.views.view import DamagedWork, view_of
from tests.rules.actions.test_sieges import made, siege
from tests.tools.art.test_art import shown


def inked(draw, view):
    """How much of each square it covers."""
    surface = pygame.Surface((640, 400), pygame.SRCALPHA)
    draw(surface, Camera.fitting((0, 0, 640, 400), (0, 0, 16, 10)), view)
    return pygame.surfarray.array_alpha(surface).reshape(16, 40, 10, 40).mean(axis=(1, 3))


def test_a_work_looks_worse_the_more_it_is_damaged():
    view = view_of(siege())
    views = [replace(view, damage=(DamagedWork(((8, 2),), "battlement", left),)) for left in (3, 2, 1)]
    light, heavy, worst = (inked(draw_damage, each) for each in views)
    assert 0 < light[8, 2] < heavy[8, 2] < worst[8, 2] == worst.sum()


def test_a_tower_lets_down_a_gangway_only_once_it_is_docked():
    far, docked = (view_of(siege(made("Siege Tower", "Host", [x, 1]))) for x in (6, 7))
    assert (far.gangways, docked.gangways) == ((), (Ladder((7, 1), (8, 1)),))
    assert np.argwhere(inked(draw_ladders, docked) > 20).tolist() == [[7, 1], [8, 1]]


def test_a_ship_shows_the_troops_that_it_carries():
    view = view_of(open_battle("landing").battle)
    drawn = {
        piece.name: {each.kind for each in soldiers(shape_of(piece.squares)[1], look)}
        for piece in view.pieces.values()
        if (look := appearance_of(view, piece, style_at(64, 1)))
    }
    assert (drawn["Red Gannet"], drawn["Patient Heron"]) == ({"ship"}, {"ship", "axe"})


def test_a_fallen_battlement_is_drawn_as_a_breach_and_an_opened_gate_as_open():
    draft = MapDraft(MAPS / "hill-fort.tmx")
    draft.stroke(Brush("breach"), (17, 7), (17, 7))
    draft.stroke(Brush("open gate"), (17, 10), (17, 10))
    changes = {(17, 7): TERRAINS["ruins"], (17, 10): TERRAINS["open gate"]}
    assert abs(shown(open_map(MAPS / "hill-fort.tmx"), changes) - shown(draft.map)).max() <= 4
