"""Draws a view onto any surface.

Start at `scene`, which draws the field through a `camera` from the bottom up: `ground` and its `patches`,
`scenery`, `marks` and `fog`, then the units on their `stage` among the `overlays`. `players` adds the
projector's bars. The rest are what these draw with.
"""
