"""Draws a view onto any surface.

Start at `scene`, which draws the field through a `camera` from the bottom up: the `ground`, then the `units` among
the `overlays`, then the `effects`. `players_picture` adds the turn order and the latest roll, and `export` draws
with no window. The rest are what these draw with.
"""
