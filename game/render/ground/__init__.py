"""Draws a map's art as Tiled does: `Ground` through a camera, and `bare` at its own size."""

from game.render.ground.ground import Ground, bare

__all__ = ["Ground", "bare"]
