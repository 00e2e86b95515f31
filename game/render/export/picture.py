"""A battle as a picture, with no window: for `wartable render`, and for thumbnails."""

from collections.abc import Iterable

from pygame import Surface

from game.files.battlemap import BattleMap
from game.render import theme
from game.render.camera import Camera
from game.render.ground import Ground
from game.render.players_picture import draw_picture, framing, news_of
from game.render.scene import Scene
from rules.model.battle import Battle
from rules.model.log import LogLine
from rules.views.view import view_of


def picture(
    battle_map: BattleMap,
    battle: Battle,
    size: tuple[int, int] = (1920, 1080),
    players: bool = False,
    lines: Iterable[LogLine] = (),
) -> Surface:
    """The whole field as the Storyteller sees it, or what the projector shows. `lines` is latest first."""
    surface, scene, view = Surface(size, 0, 32), Scene(Ground(battle_map)), view_of(battle, players)
    if players:
        draw_picture(surface, scene, framing(view, size), view, news_of(battle, lines), grid=True, exact=True)
    else:
        camera = Camera.fitting((0, 0, *size), (0, 0, battle.field.width, battle.field.height))
        scene.draw(surface, camera, view, grid=True, zoom=theme.ui_scale(size), exact=True)
    return surface
