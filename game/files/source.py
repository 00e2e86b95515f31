"""Bytes in and out. Loaders read from a `Source`: a folder on the disk, or the copy inside a saved battle.

A source's files are named as a map names them: relative to the map's folder, with forward slashes.
"""

import hashlib
import os
import posixpath
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import Protocol
from unicodedata import normalize

from rules.base.errors import BadInput

LARGEST_FILE = 512 * 2**20
LARGEST_TEXT = 16 * 2**20  # a scenario, an action file or a stat block


class Source(Protocol):
    def read(self, name: str) -> bytes:
        """The file's bytes, or BadInput with the cause."""


class DiskSource:
    """Reads files from a folder. It records a `file_stamp` for each, found or not, so that changes can be noticed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.stamps: dict[Path, tuple[int, int] | None] = {}

    def read(self, name: str) -> bytes:
        if name.startswith("//"):  # Windows would log in to whichever computer a stranger's map names
            raise BadInput("it is on another computer; copy it beside the map")
        path = locate(self.folder / name)
        self.stamps[path] = file_stamp(path)
        return _contents(path)


class StoredSource:
    """The files that `BattleMap.files` gave. It never touches the disk."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files

    def read(self, name: str) -> bytes:
        try:
            return self._files[portable_name(name)]
        except KeyError:
            raise BadInput("there is no such file") from None


def resolve_reference(name: str, reference: str) -> str:
    """The source's name for a file that the file `name` refers to as `reference`."""
    reference = reference.strip().replace("\\", "/")
    folder = "" if PureWindowsPath(reference).drive else posixpath.dirname(name)
    return posixpath.normpath(posixpath.join(folder, reference))


def portable_name(name: str) -> str:
    """A name to store a file under, which does not reveal the user's folders."""
    name = name.encode(errors="replace").decode()  # on Linux it need not be text
    folder, file = posixpath.split(name)
    if not PureWindowsPath(name).anchor and not name.startswith("../"):
        return name
    return f"elsewhere/{hashlib.sha256(folder.encode()).hexdigest()[:12]}/{file}"


def locate(path: Path) -> Path:
    """The file that a path means, even if it was written on a computer that ignores letter case."""
    if file_stamp(path):
        return path
    found = Path()
    for part in Path(str(path).replace("\\", "/")).parts:
        folder, found = found, found / part
        if not file_stamp(found):
            wanted = normalize("NFC", part).casefold()
            try:
                found = min(p for p in folder.iterdir() if normalize("NFC", p.name).casefold() == wanted)
            except (OSError, ValueError):
                return path
    return found


def file_stamp(path: Path) -> tuple[int, int] | None:
    """A file's modification time and size. None if there is no such file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


def read_file(path: Path, largest: int = LARGEST_FILE) -> bytes:
    try:
        return _contents(locate(path), largest)
    except BadInput as error:
        raise BadInput(f"{path}: {error}{similar_file_hint(path)}") from None


def _contents(path: Path, largest: int = LARGEST_FILE) -> bytes:
    found = file_stamp(path)
    if not found:
        raise BadInput("there is no such file")
    if not path.is_file():  # reading a device or a pipe might never end
        raise BadInput("it is a folder, not a file" if path.is_dir() else "it is not an ordinary file")
    if found[1] > largest:
        raise BadInput(f"it is larger than the limit of {largest >> 20} MB")
    try:
        with path.open("rb") as file:
            return file.read(found[1])
    except OSError as error:
        raise BadInput(f"it cannot be read: {error.strerror}") from None


def similar_file_hint(path: Path) -> str:
    """If the file is missing, the end of a sentence that offers its nearest neighbour."""
    from difflib import get_close_matches

    if file_stamp(locate(path)):
        return ""
    try:
        names = [each.name for each in islice(path.parent.iterdir(), 1000) if each.name != path.name]
    except (OSError, ValueError):
        return ""
    whole = [name for name in sorted(names) if name.startswith(f"{path.name}.")]  # Windows hides endings
    nearest = whole or get_close_matches(path.name, names, 1, 0.8)
    return f'. Did you mean "{nearest[0]}"?' if nearest else ""


def as_text(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"line {line}: this is not UTF-8 text. Save the file as UTF-8.") from None


def write_atomically(path: Path, data: bytes, companion: Path | None = None) -> None:
    """Afterwards the file holds all of `data`, or whatever it held before: never half of either.

    A `companion` belongs to the old contents, and goes only if they do.
    """
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{os.urandom(6).hex()}.part"
    try:
        if target.exists() and not target.is_file():
            raise BadInput(f"{path}: it cannot be written: it is a folder or a device")
        if target.exists() and not os.access(target, os.W_OK):
            raise BadInput(f"{path}: it cannot be written: it is read-only")
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            _sync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        with _removing(companion, draft.with_suffix(".old")):
            draft.replace(target)
    except OSError as error:
        raise BadInput(f"{path}: it cannot be written: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where that stops at the drive's cache
        import fcntl

        with suppress(OSError):  # a network drive cannot
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


@contextmanager
def _removing(path: Path | None, aside: Path) -> Iterator[None]:
    """The file is out of the way meanwhile, and comes back if the work fails."""
    if not path or not os.path.lexists(path):
        yield
        return
    path.replace(aside)
    try:
        yield
    except BaseException:
        aside.replace(path)
        raise
    with suppress(OSError):
        aside.unlink()
