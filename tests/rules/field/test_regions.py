import numpy as np
import pytest
from scipy import ndimage

from rules.field.regions import label_regions, steps_from


def random_mask(seed):
    rng = np.random.default_rng(seed)
    return rng.random(rng.integers(1, 40, 2)) < rng.choice([0, 0.1, 0.55, 0.6, 0.7, 1])


@pytest.mark.parametrize("seed", range(40))
def test_regions_are_those_that_scipy_finds(seed):
    mask = random_mask(seed)
    ours, theirs = label_regions(mask), ndimage.label(mask)[0]
    assert ((ours > 0) == mask).all()
    assert len(set(zip(ours.flat, theirs.flat, strict=True))) == len(set(ours.flat)) == len(set(theirs.flat))


@pytest.mark.parametrize("seed", range(20))
def test_steps_are_those_that_scipy_counts(seed):
    mask = random_mask(seed)
    mask[-1, mask.shape[1] // 2] = True
    assert (steps_from(mask) == ndimage.distance_transform_cdt(~mask, "taxicab")).all()
