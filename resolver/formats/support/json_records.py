"""JSON objects from a file that has one a line, an array of them, or just one."""

import json
import re
from collections.abc import Iterator
from typing import Any

from resolver.core.spans import Span
from resolver.formats.support.decoding import check_text
from resolver.formats.support.errors import FormatError
from resolver.formats.support.offsets import whole_number

_BETWEEN = re.compile(r"(?:[\s,\ufeff]+|```\w*)*+")
_UNSTORABLE_ESCAPE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")
_DECODER = json.JSONDecoder(parse_constant=lambda _: None, parse_float=lambda digits: _finite(float(digits)))

Record = tuple[int, dict[str, Any]]
"""An object, after the number of the line that it starts on."""


def read_records(content: str, name: str) -> Iterator[Record]:
    position, end = _skip(content, 0), len(content.rstrip(" \t\r\n`"))
    if content.startswith("[", position) and content.endswith("]", 0, end):
        position, end = position + 1, end - 1
    line, counted = 1, 0
    while (position := _skip(content, position)) < end:
        line, counted = line + content.count("\n", counted, position), position
        try:
            record, position = _DECODER.raw_decode(content, position)
        except json.JSONDecodeError as error:
            raise FormatError(name, f"this is not valid JSON ({error.msg.removesuffix(' at')}).", line) from None
        except RecursionError, ValueError:
            raise FormatError(name, "the JSON is nested too deeply, or holds too long a number.", line) from None
        if not isinstance(record, dict):
            raise FormatError(name, 'this is not a JSON object such as {"id": "tale", "text": "Once..."}.', line)
        if _UNSTORABLE_ESCAPE.search(content, counted, position):
            for string in _strings(record):
                check_text(string, name, line)
        yield line, record


def items_of(value: object, what: str) -> list[Any]:
    if value is not None and not isinstance(value, list):
        raise ValueError(f"{what} must be a list, not {json.dumps(value)[:40]}.")
    return value or []


def pair_of(value: object) -> tuple[int, int]:
    start, end = map(whole_number, value) if isinstance(value, list) and len(value) == 2 else (None, None)
    if start is None or end is None:
        raise ValueError(f"{json.dumps(value)[:40]} is not a span such as [0, 4].")
    return start, end


def span_of(value: object, text: str) -> Span:
    start, end = pair_of(value)
    if not 0 <= start < end <= len(text):
        raise ValueError(f"the span [{start}, {end}] is empty or outside the text, which has {len(text)} characters.")
    return start, end


def _skip(content: str, position: int) -> int:
    match = _BETWEEN.match(content, position)
    return match.end() if match else position


def _finite(number: float) -> float | None:
    return number if abs(number) != float("inf") else None


def _strings(record: dict[str, Any]) -> Iterator[str]:
    values: list[Any] = [record]
    while values:
        value = values.pop()
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict):
            values += [*value, *value.values()]
        elif isinstance(value, list):
            values += value
