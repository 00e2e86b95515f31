"""Whole turns and a whole battle, with real pointer events from an X server."""

from tests.support.battle_screen import march, pixel, sit_down, write_scenario


def test_a_move_and_an_area_attack(xwindow):
    screen = sit_down(xwindow, "ford")
    start = screen.session.battle.unit("Third Dragon").at
    march(xwindow, screen, "Third Dragon", "Ashen Horde")
    assert screen.session.battle.unit("Third Dragon").at != start
    assert "Area attack" in xwindow.words
    xwindow.click("Roll")
    xwindow.click("End turn")
    assert xwindow.clicks == 3
    assert "Ashen Horde" in " ".join(line.text for line in screen.session.history.lines())
    assert screen.session.battle.turn != "#third dragon"


def test_the_window_follows_a_resize(xwindow):
    screen = sit_down(xwindow, "ford")
    xwindow.app.window.size = (1000, 640)
    xwindow.move((500, 300))
    xwindow.click("End turn")
    assert xwindow.pixel[0] < 1000
    assert screen.session.battle.turn != "#third dragon"


def test_from_the_strategic_maneuver_to_a_rout_and_a_rally(xwindow, tmp_path):
    spear = [{"name": "Spear", "pool": 7, "damage": 12}]
    scenario = write_scenario(
        tmp_path,
        {"name": "Dragon", "side": "Legion", "size": 3, "at": [5, 8], "initiative": 12, "attacks": spear},
        {"name": "Horde", "side": "Raiders", "size": 2, "at": [15, 8], "initiative": 3, "defense": 3},
        {"name": "Korrag", "side": "Raiders", "at": [17, 8], "initiative": 8, "leads": "Horde"},
    )
    screen = sit_down(xwindow, scenario)

    def clicks(*labels):
        for label in labels:
            xwindow.click(label)

    clicks("Battle", "Strategic Maneuver", "Type my dice", "6", "1")
    assert (screen.session.battle.stratagem.name, screen.session.battle.stratagem.side) == (
        "fortifications",
        "Legion",
    )
    start = screen.session.battle.unit("Dragon").at
    march(xwindow, screen, "Dragon", screen.session.battle.unit("Korrag").at)
    assert screen.session.battle.unit("Dragon").at == start  # outside its zone
    march(xwindow, screen, "Dragon", (start[0] - 1, start[1]))
    assert screen.session.battle.unit("Dragon").at == (start[0] - 1, start[1])
    clicks("Begin battle")

    x, y = screen.session.battle.unit("Dragon").at
    xwindow.click(pixel(screen, "Horde"), button=3)
    clicks("Put anywhere", pixel(screen, (x + 3, y)), "Dragon")
    before = xwindow.clicks
    march(xwindow, screen, "Dragon", (x + 1, y))
    clicks("Type my dice")
    assert xwindow.clicks - before == 2
    clicks("9", "9", "0")  # the attack, its damage, and the rout check
    assert screen.session.battle.unit("Horde").state == "routing"
    clicks("End turn", "Rally", "Type my dice", "5")
    horde = screen.session.battle.unit("Horde")
    assert (horde.state, horde.size) == ("fighting", 1)
