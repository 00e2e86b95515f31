"""Parsing TOML as people type it, and finding the line of a mistake."""

import re
import tomllib
from io import StringIO
from typing import Any

from game.files.source import as_text
from rules.base.errors import BadInput
from rules.base.limits import UNITS
from rules.base.names import fold_key
from rules.base.numerals import number_advice, typed_float

_MOST_PARTS = 250 * UNITS  # lines, values and escapes: each takes the parser a few microseconds
_TOKEN = re.compile(
    r'''(?P<path>\b(?:map|portrait)[ \t]*=[ \t]*"[^"\n]++")
      | """(?:[^"\\]++|\\.|"(?!""))*+"{0,5} | \'\'\'.*?(?:\'\'\'|\Z)
      | "(?:[^"\\\n]++|\\[^\n])*+"? | '[^'\n]*+'? | \#[^\n]*+
      | (?P<word>\b(?:true|false)\b | ^[ \t]*+\[\[?[ \t\w.]{1,40}\]\]?(?=[ \t]*(?:\#|$)))
      | (?P<space>\xa0)
      | (?P<deep>(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){8})''',
    re.IGNORECASE | re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_BACKSLASH = r"\\\\|\\(?!u[0-9a-fA-F]{4})"
_HEADER = re.compile(r"^[ \t]*\[\[?[ \t]*(\w+)[ \t]*\]", re.MULTILINE)
_NAMED = r'(?:^|(?<=: ))(?:number )?(\w+):|unknown key "([^"]+)"'
_MARK = "\ue000"


class TomlText:
    def __init__(self, data: bytes) -> None:
        text = StringIO(as_text(data), newline=None).read()
        if sum(map(text.count, "\n,\\")) > _MOST_PARTS:
            raise BadInput(f"it holds far more than a battle can. The limit is {UNITS:,} units.")
        self.text = _TOKEN.sub(_tidied, text)

    def count(self, table: str) -> int:
        return _HEADER.findall(self.text).count(table)

    def values(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self.text, parse_float=typed_float)
        except RecursionError:
            raise BadInput("its lists or tables are nested too deeply.") from None
        except ValueError as error:
            raise BadInput(self._explained(str(error))) from None

    def _explained(self, message: str) -> str:
        cause, _, place = message.partition(" (at ")
        lines = self.text.rstrip().split("\n")
        found = re.match(r"line (\d+)", place)
        if not place:
            return "it holds a number that is far too long."
        number = min(int(found[1]), len(lines)) if found else len(lines)
        line = lines[number - 1].strip()
        if re.search("[“”‘’]", line):
            cause += '. Use straight quotes (") rather than curly ones'
        elif mend := number_advice(line):
            cause = f"this number cannot be read. {mend}"
        elif line.count("{") > line.count("}"):
            cause = "whatever is between { and } must be on one line"
        elif cause == "Invalid value":
            cause += ". Text needs quotes around it"
        elif cause.startswith("Cannot overwrite"):
            cause = "this key is given twice. Each unit begins with its own [[unit]]"
        return f"line {number}: {cause}: {line[:80]}"

    def line_of(self, error: BadInput, table: str = "", index: int = 0) -> str:
        """The line of the key that an error names first, in the `index`th such table; or the table's own."""
        headers = list(_HEADER.finditer(self.text))
        starts = [header.start() for header in headers if header[1] == table] if table else [0]
        if index >= len(starts):
            return ""
        start = starts[index]
        later = (header.start() for header in headers if header.start() > start or not table)
        named = [fold_key(word or unknown) for word, unknown in re.findall(_NAMED, str(error))]
        before = _text_before(self.text[start : next(later, len(self.text))], table, named)
        if before is not None:
            return _line_at(self.text[:start] + before, start + len(before))
        found = start if table else next((header.start() for header in headers if header[1] in named), None)
        return "" if found is None else _line_at(self.text, found)


def _text_before(text: str, table: str, path: list[str]) -> str | None:
    """Up to the value that these keys and numbers lead to. tomlkit keeps no places, so it marks the spot."""
    import tomlkit  # only now, for it is slow to load
    from tomlkit.items import AoT, Table

    try:
        document = tomlkit.parse(text)
    except (tomlkit.exceptions.TOMLKitError, RecursionError):
        return None
    value: Any = document[table] if table else document
    value, holder, place = value[0] if isinstance(value, AoT) else value, None, None
    for word in path:
        if isinstance(value, dict):
            places: dict[str, Any] = {fold_key(key): key for key in reversed(list(value))}
        else:
            places = {str(n + 1): n for n in range(len(value) if isinstance(value, list) else 0)}
        if word in places:
            holder, place, value = value, places[word], value[places[word]]
    if holder is None:
        return None
    if isinstance(value, AoT | Table):
        (value[0] if isinstance(value, AoT) else value).comment(_MARK)
    else:
        holder[place] = _MARK
    before, marked, _ = document.as_string().rpartition(_MARK)
    return before if marked else None


def _line_at(text: str, position: int) -> str:
    number = text.count("\n", 0, position) + 1
    return f"line {number}"


def _tidied(token: re.Match[str]) -> str:
    """TOML takes a Windows path's backslashes for escapes, and minds the case of `true` and `[[unit]]`."""
    if token["deep"]:
        raise BadInput(f"{_line_at(token.string, token.start())}: it is nested too deeply.")
    if token["space"]:  # as in text copied from a web page
        return " "
    if token["path"]:
        return re.sub(_BACKSLASH, "/", token[0])
    return token[0].lower() if token["word"] else token[0]


def without_none(value: Any) -> Any:
    """TOML has no way to write None, but an optional key reads empty text as that."""
    if isinstance(value, dict):
        return {key: without_none(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [without_none(each) for each in value]
    return "" if value is None else value
