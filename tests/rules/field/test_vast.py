from random import Random

import pytest

from rules.field import footprints
from rules.field.formation import Formation


@pytest.mark.parametrize("seed", range(40))
def test_a_vast_group_is_squeezed_just_as_it_would_be_square_by_square(seed, monkeypatch):
    rng = Random(seed)
    blocked = rng.choice([0.02, 0.2, 0.4])
    free = {(x, y) for x in range(30) for y in range(30) if rng.random() > blocked}
    formation = Formation.of(rng.randint(footprints.MANY + 1, 300), rng.choice([None, 1, 2, 25]))
    centre, came_from = rng.choice(sorted(free)), Formation.of(90).at((15, 15))
    quick = footprints.squeeze(formation, centre, free.__contains__, came_from)
    monkeypatch.setattr(footprints, "MANY", formation.count)
    assert quick == footprints.squeeze(formation, centre, free.__contains__, came_from)
