from game.files.battlemap import open_map
from rules.actions.terrain import ChangeTerrain
from tests.support.battle_screen import PLAIN_MAP, sit_down, write_scenario


def test_changed_ground_is_still_drawn_after_the_map_grows_in_tiled(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, {"name": "Pikes", "side": "Red", "at": [22, 14]}))
    screen.session.submit(ChangeTerrain(squares=((23, 15),), terrain="forest"))
    driver.settle()
    (tmp_path / "larger.tmx").write_text(PLAIN_MAP.replace('width="24" height="16"', 'width="40" height="30"'))
    screen.session.replace_map(open_map(tmp_path / "larger.tmx"))
    driver.settle()
    assert screen.map_view.scene.ground.battle_map.field.width == 40
    assert screen.session.battle.field.terrain((23, 15)).name == "forest"
