"""The libraries import much that a first frame never calls on. Each such part is left until something does."""

import sys
import typing
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType

MODULES = (
    *("ctypes", "gzip", "json", "linecache", "ntpath", "pickle", "shutil", "textwrap", "tokenize", "traceback"),
    *("typing_extensions", "msgspec.inspect", "pygame.freetype", "pygame.sprite", "pygame.typing"),
    *("numpy._core._add_newdocs", "numpy._core._add_newdocs_scalars", "numpy._core._internal"),
)
FUNCTIONS = {  # which are imported by name, and can wait until they are called
    "base64": ("b64decode", "b64encode"),
    "copy": ("copy", "deepcopy"),
    "difflib": ("get_close_matches",),
    "importlib.resources": ("files",),
    "msgspec._json_schema": ("schema", "schema_components"),
    "numpy.linalg": ("eigvals", "inv", "lstsq", "matrix_power"),
    "pygame.sysfont": ("SysFont", "get_fonts", "match_font"),
    "pytmx.util_pygame": ("load_pygame",),
    "tempfile": ("gettempdir", "TemporaryFile"),
    "urllib.parse": ("quote_from_bytes",),
}


@contextmanager
def postponing() -> Iterator[None]:
    """Only what is imported meanwhile holds a stand-in. Whatever comes later imports the real module."""
    sys.meta_path.insert(0, importer := _Importer())
    try:
        yield
    finally:
        sys.meta_path.remove(importer)
        for stand_in in importer.stand_ins:
            _withdraw(stand_in)


class _Importer:
    """Answers the first import of each module with a stand-in, which passes everything on to the real one."""

    def __init__(self) -> None:
        self._waiting = {*MODULES, *FUNCTIONS}
        self.stand_ins: list[ModuleType] = []

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._waiting:
            return None
        self._waiting.remove(name)
        if spec := find_spec(name):
            spec.loader = self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, stand_in: ModuleType) -> None:
        functions = {name: partial(_call, stand_in, name) for name in FUNCTIONS.get(stand_in.__name__, ())}
        vars(stand_in).update(functions, __getattr__=partial(_attribute, stand_in))
        self.stand_ins.append(stand_in)


def _attribute(stand_in: ModuleType, name: str) -> typing.Any:
    if name == "__path__":  # every `from ... import` asks, and a package has one already
        raise AttributeError(name)
    if stand_in.__name__ == "typing_extensions" and name in ("get_type_hints", "NotRequired", "Required"):
        return getattr(typing, name)  # which are all that msgspec wants
    _withdraw(stand_in)
    return getattr(import_module(stand_in.__name__), name)


def _call(stand_in: ModuleType, name: str, /, *args: object, **keys: object) -> typing.Any:
    return _attribute(stand_in, name)(*args, **keys)


def _withdraw(stand_in: ModuleType) -> None:
    if sys.modules.get(stand_in.__name__) is stand_in:
        del sys.modules[stand_in.__name__]
