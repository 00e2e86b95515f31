"""Files of stat blocks from other tools. The rule set reads what is in them."""

from pathlib import Path

from game.files.json_text import parse_json
from game.files.kinds import STAT_BLOCKS, expecting
from game.files.source import LARGEST_TEXT, as_text, read_file
from rules.base.errors import error_context
from rules.model.stat_block import StatBlock
from rules.model.system import System


def read_stat_blocks(path: Path, system: System) -> list[StatBlock]:
    data = read_file(path, LARGEST_TEXT)
    with expecting(path, STAT_BLOCKS), error_context(path):
        return system.read_stat_blocks(parse_json(as_text(data)))
