"""The players' whole picture at 1080p, with 3,000 figures, a melee and a volley, beside pyscroll's sprites."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import pygame
import pyscroll

from game.files.battlemap import open_map
from game.render.camera import Camera
from game.render.ground import Ground
from game.render.players_picture import draw_picture, lettering_zoom
from game.render.scene import Scene
from game.render.units.appearance import appearance_of, style_at
from game.render.units.groups import shape_of
from game.render.units.troops import soldier_sprites, soldiers
from rules import play
from rules.actions.overrides import Add
from rules.actions.settings import SetPlayers
from rules.actions.turns import Begin
from rules.base.dice import D10, Roll
from rules.field.squares import CONTACT, distance
from rules.mechanics.setup import new_battle
from rules.model.log import Cue, LogLine
from rules.systems import system_named
from rules.views.view import View, view_of
from tools.bench.row import SCREEN, Row, timed
from tools.bench.rows.maps import peer_renderer
from tools.bench.seeded_map import write_map

FIGURES = 3000
SCALE = 32  # pixels a square
FRAMES = 132  # two volleys
KINDS = "spear", "bow", "sword", "pike", "axe"


def measure(seed: int) -> Iterator[Row]:
    screen = pygame.display.set_mode(SCREEN)
    with TemporaryDirectory() as scratch:
        path = write_map(Path(scratch) / "drawn.tmx", 256, seed)
        battle_map, peer = open_map(path), peer_renderer(path)
    battle = new_battle(system_named("ex3"), battle_map.field, [], seed=seed)
    for number in range(65):
        keys = {"name": f"Unit {number}", "side": ("Legion", "Horde")[number % 2], "figure": KINDS[number % 5]}
        at = 102 + number % 13 * 13 // 3, 118 + number // 13 * 5
        battle = play.resolve(battle, Add(values=keys | {"troops": 1200, "at": at})).battle
    enemy = {"name": "Raiders", "side": "Horde", "troops": 1200, "at": (124, 114)}
    guard = {"name": "Guard", "side": "Legion", "troops": 1200, "at": (124, 114)}
    for action in (Add(values=enemy), Add(values=guard), SetPlayers(sides=("Legion",)), Begin()):
        battle = play.resolve(battle, action).battle
    view, camera = view_of(battle, players=True), Camera((0, 0, *SCREEN), (128, 128), SCALE)

    scene, ids = Scene(Ground(battle_map)), {piece.name: id for id, piece in view.pieces.items()}
    melee, volley = (ids["Guard"], ids["Raiders"]), (ids["Unit 16"], ids["Unit 35"])
    assert distance(*(view.pieces[id].squares for id in melee)) <= CONTACT, "the melee is not in contact"
    harm = [Cue("harm", target, text="-4") for _, target in (melee, volley)]
    cues = Cue("strike", *melee), Cue("shoot", *volley), *harm
    faces = 10, 9, 8, 7, 7, 5, 4, 2, 1
    roll = Roll(volley[0], "attack", 9, 6, faces, tuple(D10.worth[face - 1] for face in faces))
    news = (LogLine("Unit 16 hits Unit 35: 6 successes, 4 damage", rolls=(roll,)),)
    while draw_picture(screen, scene, camera, view, news) is not None:
        pass

    def ours(frame: int) -> None:
        if frame % (FRAMES // 2) == 0:
            scene.motion.stop()
            scene.motion.play(cues, view, view, frame / 60)
        assert draw_picture(screen, scene, camera, view, news, now=frame / 60) is not None, "nothing is moving"

    group = pyscroll.PyscrollGroup(peer, default_layer=9)  # above every layer of tiles, as ours are
    group.add(*_figures(view, camera))
    assert len(group) >= FIGURES, f"only {len(group)} figures are in view"
    yield Row(
        "armies",
        mean(timed(partial(ours, frame)) for frame in range(FRAMES)),
        _peer_frame(group, screen),
        2,
        "pyscroll",
    )


def _peer_frame(group: pyscroll.PyscrollGroup, screen: pygame.Surface) -> float:
    """Unzoomed, which is its fastest."""
    group.center((SCREEN[0] * 2, SCREEN[1] * 2))
    for sprite in group:
        sprite.rect.move_ip(group.view.topleft)
    group.draw(screen)
    return mean(timed(partial(group.draw, screen)) for _ in range(FRAMES))


def _figures(view: View, camera: Camera) -> Iterator[pygame.sprite.Sprite]:
    """Each that we draw, where we draw it on the screen."""
    for piece in view.pieces.values():
        look, (box, cells) = (
            appearance_of(view, piece, style_at(SCALE, lettering_zoom(SCREEN))),
            shape_of(piece.squares),
        )
        for picture, corner in soldier_sprites(soldiers(cells, look), look, SCALE):
            sprite = pygame.sprite.Sprite()
            sprite.image, sprite.rect = picture, picture.get_rect(topleft=corner).move(camera.to_screen(box.topleft))
            if camera.rect.colliderect(sprite.rect):
                yield sprite
