"""The largest input that Wartable takes. Past one of these it refuses at once."""

MAP_SIDE = 2048
IMAGE_SIDE = 16_384
UNITS = 2000
DICE = 200
CHANGED_SQUARES = 40_000  # of terrain, in one battle: each change saves them all
