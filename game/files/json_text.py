"""Parsing JSON, with errors that give the line and a fix. A key that is given twice is an error."""

import json
from collections.abc import Callable

from rules.base.errors import BadInput
from rules.base.numerals import number_advice


def parse_json(text: str, first_line: int = 1, parse_float: Callable[[str], object] = float) -> object:
    place = "" if "\n" in text else f"line {first_line}"
    try:
        typed = json.loads(
            text, object_pairs_hook=_without_duplicates, parse_int=_whole_number, parse_float=parse_float
        )
        if "\\u" in text:
            json.dumps(typed, ensure_ascii=False).encode()  # half of a surrogate pair could never be saved
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}, column {error.colno}"
        raise BadInput(f"{place}: this is not JSON: {_advice(error) or error.msg}.") from None
    except UnicodeError:
        raise BadInput("it holds a \\u escape that is no character.").within(place) from None
    except RecursionError:
        raise BadInput("it is nested too deeply.").within(place) from None
    except BadInput as error:
        raise error.within(place) from None
    return typed


def _advice(error: json.JSONDecodeError) -> str:
    """How to fix the mistakes that people make by hand, which the parser describes badly."""
    before, after = error.doc[max(0, error.pos - 40) : error.pos], error.doc[error.pos : error.pos + 40]
    if after.startswith("'") or "“" in error.doc:
        return f'{error.msg}. Use straight quotes (") rather than curly or single ones'
    if after.startswith(("#", "//", "/*", "```")):
        return "it cannot hold a comment or a ``` mark. Take that out"
    if before.rstrip().endswith(",") and after.startswith(("]", "}")):
        return "take out the comma before the closing bracket"
    mend = number_advice(before.rpartition("\n")[2] + after.partition("\n")[0])
    return mend and f"this number cannot be read. {mend}"


def _without_duplicates(pairs: list[tuple[str, object]]) -> dict[str, object]:
    typed: dict[str, object] = {}
    for key, value in pairs:
        if key in typed:
            raise BadInput(f'"{key[:80]}" is given twice.')
        typed[key] = value
    return typed


def _whole_number(digits: str) -> float:
    """A number too long to save becomes a float, which the key that reads it then refuses."""
    return int(digits) if len(digits) <= 18 else float(digits)
