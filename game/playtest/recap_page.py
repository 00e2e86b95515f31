"""The players' recap as one HTML page that needs nothing else: no scripts, and every picture inside it."""

from collections.abc import Collection
from pathlib import Path

from PIL import Image
from pygame import Surface
from pygame.image import tobytes

from game.files.battlemap import BattleMap
from game.files.images import encode
from game.playtest.html_page import Filters, css_colour, data_url, write_page
from game.progress import Progress, silent
from game.render import text, theme
from game.render.export.framing import camera_round
from game.render.ground import Ground
from game.render.images import as_image
from game.render.scene import Scene
from game.render.units.heroes import hero_kind
from game.render.units.sprites import figure
from game.render.units.tokens import emblem, has_face
from rules.engine.history import History
from rules.field.squares import Square
from rules.views.recap import recap_of
from rules.views.view import Piece, View

WIDE, CLOSE = (1600, 860), (1000, 660)  # pixels
CLOSE_SQUARES = 11  # across, at the least


def write_recap(path: Path, battle_map: BattleMap, history: History, progress: Progress = silent) -> None:
    recap, ground, drawn = recap_of(history), Ground(battle_map), 0

    def picture(view: View, focus: Collection[Square] = ()) -> str:
        nonlocal drawn
        progress(drawn / (len(recap.moments) + 2), "Drawing the battle")
        drawn += 1
        if focus:
            camera = camera_round(battle_map.field, focus, CLOSE, CLOSE_SQUARES)
        else:
            camera = camera_round(battle_map.field, [at for each in view.pieces.values() for at in each.squares], WIDE)
        surface = Surface(camera.rect.size, 0, 32)
        Scene(ground).draw(surface, camera, view, zoom=1.5, exact=True)
        return data_url("image/jpeg", encode(as_image(surface).convert("RGB"), "JPEG", quality=84))

    filters: Filters = {
        "css": lambda heraldry: css_colour(theme.side_colour(heraldry)),
        "emblem": lambda heraldry: _png(emblem(heraldry, 96)),
        "likeness": _likeness,
        "count": "{:,}".format,
    }
    font = data_url("font/ttf", text.font_files("title")[0].read_bytes())
    write_page(path, "recap.html", filters, recap=recap, picture=picture, font=font)


def _likeness(piece: Piece) -> str:
    """Its portrait, or else its figure."""
    if has_face(piece.portrait):
        return _png(emblem(piece.heraldry, 192, portrait=piece.portrait))
    kind = hero_kind(piece.badge.figure)
    return _png(figure(kind, theme.side_colour(piece.heraldry), 150, "stand", False)[0])


def _png(surface: Surface) -> str:
    return data_url("image/png", encode(Image.frombytes("RGBA", surface.size, tobytes(surface, "RGBA")), "PNG"))
