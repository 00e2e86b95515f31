"""The `wartable` command, run inside the test's own process."""

import json
import shlex
from dataclasses import dataclass

import pytest

from tools.cli.main import main


@dataclass
class Printed:
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def wartable(capsys):
    def run(line, status=0):
        with pytest.raises(SystemExit) as ended:
            main(shlex.split(line))
        printed = Printed(*capsys.readouterr())
        assert (ended.value.code or 0) == status, printed.err
        return printed

    return run
