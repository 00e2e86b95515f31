"""The 2e attack steps written out again in icepool, as the oracle for both rule sets that use them."""

import icepool
import pytest

DAMAGE_DIE = icepool.Die([0] * 6 + [1] * 4)
ATTACK_DIE = icepool.Die([0] * 6 + [1] * 3 + [2])


def assert_odds(forecast, pool, blows, left, mark=0):
    """Each blow is its successes less the DV, its damage less soak, and its minimum."""

    def dice(rolled):
        return sum(max(least, rolled + edge + past_soak) for edge, past_soak, least in blows if rolled + edge > 0)

    rolled = pool @ ATTACK_DIE
    damage = rolled.map(dice) @ DAMAGE_DIE
    (odds,) = forecast.targets
    assert odds.hit == pytest.approx(float(rolled.probability(">", -max(edge for edge, _, _ in blows))))
    assert odds.damage == pytest.approx([float(damage.probability(n)) for n in range(damage.max_outcome() + 1)])
    assert odds.chances[mark].chance == pytest.approx(float(damage.probability(">=", left)))
