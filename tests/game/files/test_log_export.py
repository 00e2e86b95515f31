from html import escape

import pytest
from markdown_it import MarkdownIt

from game.files.log_export import log_markdown
from rules.views.losses import losses
from tests.support.samples import opened_scenario, play


def test_the_page_has_the_result_the_losses_and_the_arithmetic(tmp_path):
    opened = opened_scenario(tmp_path)
    play(opened, "attack", unit="Third Dragon", rolls=[9, 3])
    play(opened, "damage", unit="Ashen Horde", amount=7, rolls=[5])
    assert [(side.side, side.began, side.lost) for side in losses(opened.battle)] == [
        ("Legion", 201, 0),
        ("Horde", 200, 150),
    ]
    play(opened, "edit", unit="Ashen Horde", values={"state": "out"})
    play(opened, "condition", unit="Ilsabét", name="undone")
    opened.undo()
    page = log_markdown(opened.history)
    assert "**Victory for Legion**" in page
    assert "| Legion | Third Dragon | 200 | 200 | 0 | fighting |" in page
    assert "10 dice = 7 attack + 3 Size: 9 (typed in)" in page
    assert "undone" not in page


@pytest.mark.parametrize(
    "name", ["<script>x</script>", "![a](b.png) *c* `d`", "a | b \\", "# 戦 &amp;", "1. First", "- ~~x~~ _y_"]
)
def test_names_stay_text(tmp_path, name):
    opened = opened_scenario(tmp_path)
    play(opened, "add", values={"name": name, "side": "Horde"})
    html = MarkdownIt().enable(["table", "strikethrough"]).render(log_markdown(opened.history))
    assert f"<td>{escape(name)}</td>" in html
    assert f"<li>{escape(name)} takes the field" in html
