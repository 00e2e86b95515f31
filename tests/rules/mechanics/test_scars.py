"""The fallen and the mud stay where the fighting was, and tell the players no secret."""

import pytest

from rules.mechanics import scars
from rules.model.scars import Scar
from rules.systems import NAMES
from rules.views.public_log import public_lines
from rules.views.view import view_of
from tests.rules.views.test_encoded_views import LURKER, Table

SPEARS = {"name": "Spears", "side": "Legion", "size": 1, "at": [5, 10], "initiative": 9}
HOST = {"name": "Host", "side": "Horde", "size": 3, "at": [7, 10], "initiative": 5}


def in_contact(**host):
    table = Table(SPEARS, HOST | host)
    x, y = min(table.battle.unit("Host").squares)
    return table.do(do="place", unit="Spears", to=[x - 1, y]), (x, y)


def test_a_melee_leaves_mud_and_the_fallen_at_the_front_and_undo_takes_them_away():
    table, front = in_contact()
    table.do(do="attack", unit="Spears", target="Host", rolls=[9, 3])
    left = {(scar.kind, scar.at, scar.side) for scar in table.view.scars}
    assert left == {("trampled", front, ""), ("fallen", front, "Horde")}
    table.history.undo()
    assert table.view.scars == ()


def test_a_miss_leaves_nobody_fallen():
    table = in_contact()[0].do(do="attack", unit="Spears", target="Host", rolls=[0])
    assert [scar.kind for scar in table.view.scars] == ["trampled"]


def test_the_fallen_do_not_count_an_enemys_losses():
    light, heavy = (in_contact()[0].do(do="damage", unit="Host", amount=amount) for amount in (1, 5))
    assert light.view.scars == heavy.view.scars != ()


@pytest.mark.parametrize("system", NAMES)
@pytest.mark.parametrize("hidden", [True, False])
@pytest.mark.parametrize("amount", [1, 150])
def test_those_who_fall_unseen_are_never_shown(system, hidden, amount):
    ours, theirs = (
        {"name": side, "side": side, "troops": 200, "at": [x, 10]} for side, x in (("Legion", 5), ("Horde", 9))
    )
    table = Table(ours, theirs, LURKER | {"hidden": hidden}, system=system, mode="off" if hidden else "sight")
    table.do(do="damage", unit="Lurker", amount=amount).do(do="fog", mode="off")
    assert view_of(table.battle).scars
    assert table.view.scars == ()


def test_unseen_scars_do_not_push_out_those_that_were_seen():
    seen = [Scar("trampled", (x, 0)) for x in range(scars.MOST + 1)]
    unseen = [Scar("trampled", (x, 0), unseen=True) for x in range(scars.MOST)]
    assert scars._merged([*seen, *unseen]) == (*seen[1:], *unseen)


def test_the_players_see_their_own_dice_but_not_their_damage_dice_or_an_enemys():
    table = in_contact(defense=0, soak=0)[0].do(do="attack", unit="Spears", target="Host")
    table.do(do="end_turn").do(do="attack", unit="Host", target="Spears")
    rolls = [roll for line in public_lines(table.battle, table.history.lines()) for roll in line.rolls]
    shown = {(roll.unit, roll.label) for roll in rolls if roll.faces}
    assert shown == {("#spears", "withering attack")}
    assert {"damage to Host", "withering attack"} <= {roll.label for roll in rolls if not roll.faces}


@pytest.mark.parametrize(("name", "titles"), [("fortifications", 1), ("ambush", 0)])
def test_only_a_public_stratagem_has_a_title(name, titles):
    table = Table(SPEARS, HOST).do(do="stratagem", stratagem={"name": name, "side": "Horde"})
    assert sum(cue.kind == "title" for cue in table.cues) == titles
