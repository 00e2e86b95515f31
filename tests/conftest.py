import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.folders import ROOT

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["WARTABLE_HOST"] = "127.0.0.1"  # no test listens on the network, not even one that clicks at random
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's own battles and settings."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("WARTABLE_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("the reference material is not beside this checkout")
    return folder
