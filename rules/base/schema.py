"""The keys that people type, declared once on the rules' own structs.

    class Weapon(Struct):
        pool: Annotated[int, Key("Pool", "Dice, with accuracy.", 0, 200)] = 7

A field with a `Key` can be given in a scenario, an action or a form; any other is the rules' own
bookkeeping. `build` reads typed values into a struct, and `form_of` describes them for a form.
"""

import math
import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import msgspec
from msgspec import Struct

from rules.base.errors import BadInput, suggestion
from rules.base.names import fold, fold_key
from rules.base.numerals import plain_number, typed_float

T = TypeVar("T", bound=Struct)
KeyKind = Literal[
    "int", "float", "bool", "text", "choice", "square", "unit", "side", "zone", "picture", "list", "struct", "table"
]
_PLAIN: dict[type, KeyKind] = {
    int: "int",
    float: "float",
    bool: "bool",
    str: "text",
    tuple: "square",
    dict: "table",
}
_TRUTH = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ufffe\uffff]")
LARGEST = 10**9


class KeyInfo(Struct, frozen=True):
    """The description of one key, for reading it and for a form. A `list` has its `item`, a `struct` its `entries`."""

    key: str
    title: str
    help: str
    kind: KeyKind
    minimum: float = -LARGEST
    maximum: float = LARGEST
    choices: tuple[str, ...] = ()
    optional: bool = False  # it may be None
    required: bool = False
    default: Any = None
    item: "KeyInfo | None" = None
    entries: "tuple[KeyInfo, ...]" = ()
    section: str = ""


class Key(Struct, frozen=True):
    """`kind` marks text that names a unit, a side or a zone, or holds a picture. Bounds apply to a list's items."""

    title: str
    help: str = ""
    minimum: float = -LARGEST
    maximum: float = LARGEST
    kind: KeyKind | None = None
    section: str = ""  # a heading in the form, which begins at this key


SideKey = Annotated[str, Key("Side", kind="side")]
UnitKey = Annotated[str, Key("Unit", kind="unit")]
TargetKey = Annotated[str, Key("Target", kind="unit")]
OptionalTarget = Annotated[str | None, Key("Target", kind="unit")]


fields_of = cache(msgspec.structs.fields)


@cache
def form_of(shape: type[Struct]) -> tuple[KeyInfo, ...]:
    entries = []
    for field in fields_of(shape):
        if get_origin(field.type) is Annotated:
            hint, key = get_args(field.type)
            entry = _key_info(field.name, hint, msgspec.structs.asdict(key))
            default = None if field.default is msgspec.NODEFAULT else field.default
            entries.append(msgspec.structs.replace(entry, required=field.required, default=default))
    return _with_sections_joined(entries)


def naming_keys(shape: type[Struct]) -> tuple[str, ...]:
    """The keys that name a unit, or a list of them."""
    return tuple(entry.key for entry in form_of(shape) if (entry.item or entry).kind == "unit")


def map_names(held: str | Iterable[str], change: Callable[[str], str | None]) -> str | tuple[str, ...] | None:
    """The value of one of the `naming_keys` with each name changed. A name that becomes None is dropped."""
    return change(held) if isinstance(held, str) else tuple(filter(None, map(change, held)))


def _with_sections_joined(entries: list[KeyInfo]) -> tuple[KeyInfo, ...]:
    """When a subclass repeats a section's heading, its base's keys in that section move down to follow its own."""
    sections: dict[str, list[KeyInfo]] = {}
    inherited: dict[str, list[KeyInfo]] = {}
    heading = ""
    for entry in entries:
        if entry.section and entry.section in sections:
            inherited[entry.section] = [msgspec.structs.replace(e, section="") for e in sections.pop(entry.section)]
        heading = entry.section or heading
        sections.setdefault(heading, []).append(entry)
    return tuple(entry for heading, own in sections.items() for entry in (*own, *inherited.get(heading, ())))


def _key_info(name: str, hint: Any, notes: dict[str, Any]) -> KeyInfo:
    more: dict[str, Any] = {}
    if type(None) in get_args(hint):
        more["optional"] = True
        (hint,) = (each for each in get_args(hint) if each is not type(None))
    if get_origin(hint) is Literal:
        more |= {"kind": "choice", "choices": get_args(hint)}
    elif ... in get_args(hint):
        more |= {"kind": "list", "item": _key_info(name, get_args(hint)[0], notes)}
    elif isinstance(hint, type) and issubclass(hint, Struct):
        more |= {"kind": "struct", "entries": form_of(hint)}
    else:
        more["kind"] = notes["kind"] or _PLAIN[get_origin(hint) or hint]
    return KeyInfo(name, **(notes | more))


def build(shape: type[T], typed: Mapping[str, Any]) -> T:
    return msgspec.convert(read_keys(form_of(shape), typed), shape)


def rebuild(old: T, typed: Mapping[str, Any]) -> T:
    """A copy with the typed keys changed. Every other field is kept."""
    entries = form_of(type(old))
    changes = read_keys(entries, typed, whole=False)
    new = msgspec.convert(msgspec.to_builtins(old) | changes, type(old))
    return msgspec.structs.replace(old, **{name: getattr(new, name) for name in changes})


def keys_of(value: Struct, defaults: bool = True) -> dict[str, Any]:
    """A struct's keys as plain values, which `build` can read back."""
    kept = {}
    for entry in form_of(type(value)):
        held = getattr(value, entry.key)
        if defaults or entry.required or held != entry.default:
            kept[entry.key] = _plain(held, defaults)
    return kept


def _plain(held: Any, defaults: bool) -> Any:
    if isinstance(held, Struct):
        return keys_of(held, defaults)
    return [_plain(each, defaults) for each in held] if isinstance(held, tuple) else held


def read_keys(entries: tuple[KeyInfo, ...], typed: Mapping[str, Any], whole: bool = True) -> dict[str, Any]:
    """Checked values under their proper keys, whatever letter case and spacing they came in."""
    known = {entry.key: entry for entry in entries}
    values: dict[str, Any] = {}
    for word, value in typed.items():
        entry = known.get(fold_key(word))
        if entry is None:
            raise BadInput(f'unknown key "{word[:80]}".{suggestion(word, known)}')
        if entry.key in values:
            raise BadInput(f'"{entry.key}" is given twice.')
        try:
            values[entry.key] = read_value(entry, value)
        except BadInput as error:
            raise error.within(entry.key) from None
    for entry in entries:
        if entry.required and (values.get(entry.key) == "" or (whole and entry.key not in values)):
            raise BadInput(f'"{entry.key}" is missing.')
    return values


def read_value(entry: KeyInfo, value: Any) -> Any:
    if isinstance(value, str):
        value = value.strip()
    if entry.optional and (value is None or value == ""):
        return None
    match entry.kind:
        case "int" | "float":
            return _number(value, entry)
        case "bool":
            truth = _TRUTH.get(str(value).casefold())
            if truth is None:
                raise BadInput(f"{_quoted(value)} is neither true nor false.")
            return truth
        case "choice":
            choices = {fold_key(choice): choice for choice in entry.choices}
            if (choice := choices.get(fold_key(str(value)))) is None:
                raise BadInput(f"{_quoted(value)} is not known.{suggestion(str(value), entry.choices)}")
            return choice
        case "square":
            pair = value.strip("[]()").replace(",", " ").split() if isinstance(value, str) else value
            if not isinstance(pair, list | tuple) or len(pair) != 2:
                raise BadInput(f"{_quoted(value)} is not a square. Write it as [x, y].")
            return tuple(_number(each, entry) for each in pair)
        case "list":
            return _list(entry, value)
        case "struct" | "table":
            table = parse_inline(value)
            if not isinstance(table, Mapping):
                raise BadInput(f"{_quoted(value)} should be a table of keys.")
            return read_keys(entry.entries, table) if entry.kind == "struct" else dict(table)
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise BadInput(f"{_quoted(value)} should be text.")
    text = _CONTROLS.sub(" ", str(value).replace("\r\n", "\n")).strip()
    if not entry.required:
        return text
    return text.replace("\n", " ") if fold(text) else ""  # a name is one line, and can be seen


def _number(value: Any, entry: KeyInfo) -> float:
    try:
        number = float(plain_number(value, entry.kind != "float", entry.maximum) if isinstance(value, str) else value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if isinstance(value, bool) or not math.isfinite(number):
        raise BadInput(f"{_quoted(value)} is not a number.")
    if entry.kind != "float" and not number.is_integer():
        raise BadInput(f"{_quoted(value)} is not a whole number.")
    if not entry.minimum <= number <= entry.maximum:
        raise BadInput(f"{_quoted(value)} is outside {entry.minimum:,} to {entry.maximum:,}.")
    return number if entry.kind == "float" else int(number)


def _list(entry: KeyInfo, value: Any) -> list[Any]:
    assert entry.item
    items = []
    for number, item in enumerate(as_list(value), 1):
        try:
            items.append(read_value(entry.item, item))
        except BadInput as error:
            raise error.within(f"number {number}") from None
    return items


def as_list(value: Any) -> list[Any]:
    """The items of a list, which may have been typed as one item, or as text in Tiled."""
    value = parse_inline(value.strip() if isinstance(value, str) else value)
    return list(value) if isinstance(value, list | tuple) else [] if value == "" else [value]


def parse_inline(value: Any) -> Any:
    """A Tiled property holds only text, so a list or a table is written there as in a scenario."""
    if not isinstance(value, str) or not value.startswith(("[", "{")):
        return value
    try:
        return tomllib.loads(f"value = {value}", parse_float=typed_float)["value"]
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{_quoted(value)} is not written as in a scenario file: {error}") from None


def _quoted(value: Any) -> str:
    text = "null" if value is None else str(value)
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'
