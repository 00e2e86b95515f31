"""Redraws docs/pictures/battle.png: the first shipped battle, played up to an area attack."""

from game.session.opening import open_battle
from game.table.battle.screen import BattleScreen
from rules import play
from tools.manual.darkroom import save, settle, window

SIZE = (1600, 900)
TURNS: dict[str, list[dict[str, object]]] = {
    "Third Dragon": [{"do": "move", "to": [11, 10]}, {"do": "attack"}],
    "Ilsabet": [{"do": "move", "to": [12, 9]}, {"do": "attack", "target": "Ashen Horde"}],
    "Cinder Riders": [{"do": "move", "to": [14, 5]}],
    "Korrag": [{"do": "order", "target": "Ashen Horde"}],
}


def play_to_an_area_attack(table: BattleScreen) -> None:
    while (name := table.session.battle.unit(table.session.battle.turn or "").name) != "Ashen Horde":
        for keys in [*({"unit": name, **keys} for keys in TURNS.get(name, ())), {"do": "end_turn"}]:
            table.session.commit(
                play.resolve(table.session.battle, play.read_action(table.session.battle.system, keys))
            )


def main() -> None:
    with window(SIZE) as app:
        app.push(table := BattleScreen(app, open_battle(None)))
        app.draw()
        play_to_an_area_attack(table)
        table.map_view.scene.stop()
        settle(app)
        save(app.ui.surface, "battle.png")


if __name__ == "__main__":
    main()
