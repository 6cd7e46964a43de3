"""How each type of value is spelled by SQLite and by pg_dump.

Between the two it is what psycopg takes and gives, so JSON and Evennia's pickles stay text. A
value that cannot cross raises ValueError, with words to follow the name of its column.
"""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Any
from uuid import UUID

import msgspec

_NUL = "holds a NUL character, which PostgreSQL cannot store"
_SQLITE_TYPES = {int: "a whole number", float: "a fraction", str: "text", bytes: "raw bytes"}


def _same(value: Any) -> Any:
    return value


@dataclass(frozen=True, slots=True)
class ValueType:
    from_sqlite: Callable[[Any], Any]
    from_dump: Callable[[str], Any]
    to_sqlite: Callable[[Any], Any] = _same
    meaning: Callable[[Any], Any] = _same
    """What must be equal, where a database may spell one value in its own way."""


def _only[T](wanted: type[T], value: Any) -> T:
    """SQLite lets any column hold anything."""
    if not isinstance(value, wanted):
        raise ValueError(f"holds {_SQLITE_TYPES[type(value)]}, not {_SQLITE_TYPES[wanted]}")
    return value


def _whole(bits: int) -> ValueType:
    limit = 2 ** (bits - 1)

    def checked(value: Any) -> int:
        if not -limit <= (number := _only(int, value)) < limit:
            raise ValueError(f"holds {number}, and PostgreSQL takes {-limit} to {limit - 1}")
        return number

    return ValueType(checked, int)


def _flag(value: Any) -> bool:
    if value not in (0, 1):
        raise ValueError("holds neither 0 nor 1")
    return bool(value)


def _fraction(text: str) -> float:
    if math.isnan(number := float(text)):
        raise ValueError("holds NaN, which SQLite cannot store")
    return number


def _unicode(text: str) -> str:
    """Both readers turn a byte that they cannot decode into a lone surrogate."""
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ValueError("holds bytes that are not UTF-8") from None
    return text


def _text(value: Any) -> str:
    if "\0" in _only(str, value):
        raise ValueError(_NUL)
    return _unicode(value)


def limited_text(limit: int) -> ValueType:
    def checked(value: Any) -> str:
        if len(text := _text(value)) > limit:
            raise ValueError(f"has {len(text):,} characters, and PostgreSQL takes {limit:,}")
        return text

    return ValueType(checked, _unicode)


def _json_number(text: str) -> int | float:
    """PostgreSQL writes 1e+22 out in full, and has no negative zero."""
    exact = Decimal(text)
    return int(exact) if exact.same_quantum(exact.to_integral_value()) else float(text) + 0.0


_read_json = msgspec.json.Decoder(float_hook=_json_number).decode
_write_json = msgspec.json.Encoder(order="sorted").encode


def _json(value: Any) -> str:
    text = _text(value)
    if "\\u0000" in text.replace("\\\\", ""):
        raise ValueError(_NUL)
    try:
        _read_json(text)
    except msgspec.DecodeError as error:
        raise ValueError(f"holds JSON that PostgreSQL cannot store ({error})") from None
    return text


def _parsed[T](parse: Callable[[str], T], name: str) -> Callable[[Any], T]:
    def checked(value: Any) -> T:
        try:
            return parse(str(value))
        except (ValueError, ArithmeticError):
            raise ValueError(f"holds something other than {name}") from None

    return checked


def _in_utc(text: str) -> datetime:
    moment = datetime.fromisoformat(text)
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def _from_hex(text: str) -> bytes:
    _, digits = text.split("\\x")
    return bytes.fromhex(digits)


_moment = _parsed(_in_utc, "a time")
_day = _parsed(date.fromisoformat, "a date")
_decimal = _parsed(Decimal, "a number")
_uuid = _parsed(UUID, "a UUID")
_bytes = _parsed(_from_hex, "bytes in hexadecimal")

# By Django's name for the field. Each is written to SQLite as Django itself would write it.
TYPES = {
    "AutoField": _whole(32),
    "BigAutoField": _whole(64),
    "BigIntegerField": _whole(64),
    "IntegerField": _whole(32),
    "PositiveBigIntegerField": _whole(64),
    "PositiveIntegerField": _whole(32),
    "PositiveSmallIntegerField": _whole(16),
    "SmallAutoField": _whole(16),
    "SmallIntegerField": _whole(16),
    "BinaryField": ValueType(lambda value: _only(bytes, value), _bytes),
    "BooleanField": ValueType(_flag, lambda text: text == "t"),
    "DateField": ValueType(_day, _day, str),
    "DateTimeField": ValueType(_moment, _moment, lambda moment: str(moment.replace(tzinfo=None))),
    "DecimalField": ValueType(_decimal, _decimal, str),
    "FloatField": ValueType(lambda value: _only(float, value), _fraction),
    "JSONField": ValueType(
        _json,
        _unicode,
        to_sqlite=lambda text: json.dumps(json.loads(text)),
        meaning=lambda text: _write_json(_read_json(text)),
    ),
    "TextField": ValueType(_text, _unicode),
    "UUIDField": ValueType(_uuid, _uuid, lambda uuid: uuid.hex),
}
