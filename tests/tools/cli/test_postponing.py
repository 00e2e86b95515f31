"""A library's part that was left out of the start works as ever, whoever comes to need it."""

import inspect
import subprocess
import sys
from importlib import import_module
from importlib.machinery import PathFinder

import pytest

import game.ui
from tools.cli import own_modules
from tools.cli.postponing import FUNCTIONS

USES = {
    "by a library that holds a stand-in": """
import numpy as np
assert np.allclose(np.polyfit([0, 1, 2], [1, 3, 5], 1), [2, 1])
assert np.arange(3).ctypes.data
assert np.ma.masked_equal([1, 2], 1).sum() == 2 and np.random.default_rng(1).random() and np.fft.fft([1])[0] == 1
assert np.linalg.norm([3, 4]) == 5 and issubclass(np.linalg.LinAlgError, ValueError)
from pathlib import PurePosixPath
assert PurePosixPath("/a b").as_uri() == "file:///a%20b"
import msgspec
assert msgspec.json.schema(int) == {"type": "integer"}
""",
    "by a later import": """
import ctypes.util, importlib.resources.abc, json.decoder, pickle, numpy.linalg._linalg, pygame.sprite
assert json.loads("[1]") == [1] == pickle.loads(pickle.dumps([1])) and pygame.sprite.Group() is not None
assert not [name for name in (*MODULES, *FUNCTIONS) if "__getattr__" in vars(sys.modules.get(name, sys))]
""",
    "by Wartable": """
from game.files.json_text import json
from game.render import text
assert json.dumps([1]) == "[1]" and text.runs("草")[0][0].name.startswith("NotoSansCJK")
from game.files.tiled.terrain_marks import get_close_matches
assert get_close_matches("forrest", ["forest", "ford"], n=1) == ["forest"]
""",
}
START = """
import sys
from tools.cli.main import import_window
from tools.cli.postponing import FUNCTIONS, MODULES
import_window()
"""


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_what_was_postponed_can_be_used(use):
    subprocess.run([sys.executable, "-c", START + use], check=True)


@pytest.mark.parametrize("module", FUNCTIONS)
def test_only_functions_are_stood_in_for_by_name(module):
    assert all(inspect.isroutine(inspect.unwrap(getattr(import_module(module), name))) for name in FUNCTIONS[module])


@pytest.mark.parametrize("name", ["game.ui.kit", "game.ui.nothing"])
def test_a_package_is_found_as_python_finds_it(name):
    assert own_modules.find_spec(name, game.ui.__path__) == PathFinder.find_spec(name, game.ui.__path__)


def test_so_is_a_module():
    assert own_modules.find_spec("game.progress", game.__path__) == PathFinder.find_spec("game.progress", game.__path__)
