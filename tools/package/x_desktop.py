"""An X server with no screen, and what a person does at it: keys, clicks and dropping a file."""

import os
import re
import subprocess
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from time import monotonic, sleep
from typing import TypeVar

from PIL import ImageGrab
from Xlib import X, Xatom
from Xlib.display import Display
from Xlib.error import BadWindow
from Xlib.protocol import event

T = TypeVar("T")

PATIENCE = 300  # seconds
XDND_VERSION = 5


def wait_for(what: str, look: Callable[[], T | None]) -> T:
    deadline = monotonic() + PATIENCE
    while not (found := look()):
        if monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        sleep(0.1)
    return found


class Desktop:
    def __init__(self, name: str) -> None:
        self.name = name

    def xdotool(self, *words: object) -> None:
        subprocess.run(["xdotool", *map(str, words)], env=os.environ | {"DISPLAY": self.name}, check=True)

    def window(self, title: str) -> int:
        """Waits for one whose title matches this pattern."""
        return wait_for(f'the window "{title}"', lambda: self._find(title))

    def _find(self, title: str) -> int | None:
        """xdotool's own search misses a title that is not ASCII."""
        with closing(Display(self.name)) as display, suppress(BadWindow):  # one may close meanwhile
            for window in display.screen().root.query_tree().children:
                name = window.get_full_text_property(display.intern_atom("_NET_WM_NAME")) or ""
                if re.search(title, name) and window.get_attributes().map_state == X.IsViewable:
                    return int(window.id)
        return None

    def screenshot(self, path: Path) -> None:
        ImageGrab.grab(xdisplay=self.name).save(path)

    def drop(self, file: Path, window: int) -> None:
        """As a file manager does it, by the XDND protocol."""
        with closing(Display(self.name)) as display:
            atom, target = display.intern_atom, display.create_resource_object("window", window)
            source = display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
            source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
            messages = {
                "XdndEnter": (XDND_VERSION << 24, atom("text/uri-list"), 0, 0),
                "XdndPosition": (0, 400 << 16 | 400, X.CurrentTime, atom("XdndActionCopy")),
                "XdndDrop": (0, X.CurrentTime, 0, 0),
            }
            for name, data in messages.items():
                target.send_event(
                    event.ClientMessage(window=target, client_type=atom(name), data=(32, [source.id, *data]))
                )
            display.flush()
            while wait_for("the drop to be taken", display.pending_events):
                if (asked := display.next_event()).type == X.SelectionRequest:
                    break
            asked.requestor.change_property(asked.property, Xatom.STRING, 8, f"{file.as_uri()}\r\n".encode())
            fields = {key: getattr(asked, key) for key in ("time", "requestor", "selection", "target", "property")}
            asked.requestor.send_event(event.SelectionNotify(**fields))
            display.sync()
            wait_for("the drop to end", display.pending_events)


@contextmanager
def new_desktop(width: int, height: int) -> Iterator[Desktop]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{width}x{height}x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            yield Desktop(f":{server.stdout.readline().strip()}")
        finally:
            server.terminate()
