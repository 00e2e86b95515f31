"""A copy of the built app, with a home of its own, as on a computer that has no Python."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener


class Installed:
    def __init__(self, folder: Path, built: Path) -> None:
        self.folder, self.home = folder, folder / "home"
        copy = Path(shutil.copytree(built, folder / built.name, symlinks=True))
        self._programs = copy / "Contents" / "MacOS" if sys.platform == "darwin" else copy
        self.environment = {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP", "LANG") if name in os.environ}
        self.environment |= dict.fromkeys(("PATH", "HOME", "USERPROFILE"), str(folder))
        self.environment |= {"WARTABLE_HOME": str(self.home), "WARTABLE_HOST": "127.0.0.1"}

    @contextmanager
    def running(self, program: str, *arguments: object) -> Iterator[subprocess.Popen[str]]:
        command = [str(each) for each in (self._programs / program, *arguments)]
        with subprocess.Popen(
            command, cwd=self.folder, env=self.environment, stdout=subprocess.PIPE, encoding="utf-8"
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def run(self, *arguments: object) -> str:
        """What the command prints. It must succeed."""
        with self.running("wartable-cli", *arguments) as process:
            printed, _ = process.communicate(timeout=300)
        assert process.returncode == 0, f"{arguments} ended with {process.returncode}: {printed}"
        return printed

    def passed(self, what: str) -> None:
        for report in self.home.glob("reports/*"):
            raise AssertionError(f"{what}: {report.read_text('utf-8')}")
        print(f"ok: {what}", flush=True)


def fetch(url: str, json: bytes | None = None) -> Any:
    """As a phone asks, and never through a proxy."""
    assert url.startswith("http://127.0.0.1:"), url
    request = Request(url, json, {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
        return response.read()
