"""Movement on a 1024 x 1024 map, beside one search of the whole of it."""

from collections.abc import Iterator
from functools import partial
from statistics import median

import numpy as np
import tcod.path

from rules.field.field import Field
from rules.field.formation import Formation
from rules.field.mover import Mover
from rules.field.routes import route
from rules.field.terrain import TERRAINS
from rules.mechanics.setup import new_battle
from rules.systems import system_named
from rules.views import previews
from tools.bench.row import Row, timed

SIDE = 1024
BASELINE = "tcod dijkstra2d of the map"


def whole_map_search(field: Field, repeats: int) -> float:
    prices = np.array([{"normal": 1, "difficult": 2}.get(kind.movement, 0) for kind in field.palette], np.int32)
    costs = prices[field.kinds]

    def search() -> None:
        distances = tcod.path.maxarray(costs.shape, np.int32)
        distances[field.height // 2, field.width // 2] = 0
        tcod.path.dijkstra2d(distances, costs, 2, 3, out=distances)

    return timed(search, repeats)


def measure(seed: int) -> Iterator[Row]:
    rng = np.random.default_rng(seed)
    patches = rng.choice(3, (SIDE // 4, SIDE // 4), p=[0.75, 0.17, 0.08]).astype(np.uint8)
    patches[0, :] = patches[:, -1] = patches[SIDE // 8, :] = 0
    palette = TERRAINS["open"], TERRAINS["forest"], TERRAINS["water"]
    field = Field(palette, patches.repeat(4, 0).repeat(4, 1))
    army, peer = Mover(field, Formation.of(12)), whole_map_search(field, 3)
    # Each is far from the others, so that nothing is remembered from one to the next.
    places = [(x, SIDE // 2 + 1) for x in range(20, SIDE, 48)]
    group = {"name": "Host", "side": "Legion", "size": 5}
    battles = [new_battle(system_named("ex3"), field, [group | {"at": at}]) for at in places]
    reach = median(timed(partial(previews.reach, battle, battle.unit("Host"), 3)) for battle in battles)
    yield Row("reach", reach, peer, 100, BASELINE)
    yield Row("route, corner to corner", timed(lambda: route(army, (1, 1), (SIDE - 3, SIDE - 2)), 3), 1000)
    moat = field.changed({(x, 700): TERRAINS["water"] for x in range(SIDE)})
    cut_off = Mover(moat, army.formation)
    yield Row("route, no way", timed(lambda: route(cut_off, (1, 1), (SIDE - 3, SIDE - 2)), 3), 100)
