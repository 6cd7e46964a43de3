"""Stored values as people know them: names for ids, dates for moments, dollars for cents."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db import models
from evennia.accounts.models import AccountDB
from evennia.objects.models import ObjectDB

from maple_shade.rules.money import dollars, signed_dollars
from maple_shade.wording.community.stamps import stamp_words
from maple_shade.wording.records.queries import ic_words
from maple_shade.world.models import Sheet, StoredRoll
from maple_shade.world.models.community import real_now
from maple_shade.world.models.links import Linking

_OBJECTS = {"room_id", "home_id", "haunt_id", "from_id", "to_id", "ic_room_id", "body_id"}
_SHEETS = {
    *("sheet_id", "driver_id", "source_id", "recipient_ids", "id", "target", "sniper", "leader"),
    *("beside", "aiming_at", "holding", "held_by", "quarry", "one", "other", "foes", "behind"),
    *("faced", "unlocated", "unlocated_by"),
}
"""Where no foreign key says so: in a plain column, or within a rule's JSON."""
_IC_TIMES = {"moment", "due", "reached", "anchor", "uses"}
_EARLIEST_TIME = 10**8
"""Anything less in a field that is named like a time is a count or a line's number."""


class Namer:
    """It serves one reply, and looks nothing up twice."""

    def __init__(self) -> None:
        self._names: dict[tuple[type[models.Model], int], str] = {}

    def name(self, model: type[models.Model], row_id: int) -> str:
        if (model, row_id) not in self._names:
            self._names[model, row_id] = self._look_up(model, row_id)
        return self._names[model, row_id]

    def room(self, room_id: int | None) -> str:
        return self.name(ObjectDB, room_id) if room_id else ""

    def _look_up(self, model: type[models.Model], row_id: int) -> str:
        rows, unnamed = model._default_manager.filter(pk=row_id), f"{model._meta.verbose_name}"
        if model is StoredRoll:
            roll = rows.values("secret", "number").first()
            return f"roll {StoredRoll(**roll).label}" if roll else unnamed
        if model is ObjectDB:
            return rows.values_list("db_key", flat=True).first() or f"#{row_id} (deleted)"
        columns = {field.name for field in model._meta.fields}
        column = next((name for name in ("name", "title", "username") if name in columns), None)
        found = rows.values_list(column, flat=True).first() if column else None
        return found or f"{unnamed} {row_id}"

    def readable(self, model: type[models.Model], values: Mapping[str, Any]) -> dict[str, Any]:
        """In the same shapes, so that two can still be compared."""
        fields = {field.attname: field for field in model._meta.fields}
        links = model.links if issubclass(model, Linking) else {}
        found = {}
        for name, value in values.items():
            if name == "folded":
                continue
            field = fields.get(name)
            if name in links:
                found[name] = self._linked(links[name].table.target.field.related_model, value)
            elif value is None or (field and field.primary_key):
                found[name] = value
            elif field and isinstance(field.related_model, type):
                found[name] = self.name(field.related_model, value)
            elif isinstance(value, datetime):
                found[name] = stamp_words(int(value.timestamp()))
            elif field and _is_real_time(model, field):
                found[name] = _in_real_time(value)
            else:
                found[name] = self._plain(name, value)
        return found

    def _linked(self, target: type[models.Model], value: Any) -> Any:
        if isinstance(value, dict):
            return {
                self.name(target, int(key)): self._plain("until", n) for key, n in value.items()
            }
        return [
            self._plain("", one) if isinstance(one, dict) else self.name(target, one)
            for one in value or ()
        ]

    def _plain(self, name: str, value: Any) -> Any:
        if isinstance(value, list):
            return [self._plain(name, item) for item in value]
        if isinstance(value, dict):
            inner = {
                key: self._plain(name if name == "uses" else key, item)
                for key, item in value.items()
            }
            if "id" in inner and "name" not in inner:
                inner["name"] = inner.pop("id")
            return inner
        if isinstance(value, bool) or not isinstance(value, int | float):
            return value
        if name in _OBJECTS or name in _SHEETS:
            return self.name(ObjectDB if name in _OBJECTS else Sheet, int(value)) if value else None
        if name == "account_id":
            return self.name(AccountDB, int(value))
        if name in ("balance", "cents"):
            return (dollars if name == "balance" else signed_dollars)(int(value))
        is_time = name in _IC_TIMES or name.endswith(("_at", "until"))
        return ic_words(int(value)) if is_time and value >= _EARLIEST_TIME else value


def _in_real_time(value: Any) -> Any:
    """A time, or a list of things that each have one as their `moment`."""
    if isinstance(value, list):
        return [{**item, "moment": stamp_words(item["moment"])} for item in value]
    return stamp_words(value) if value else None


def _is_real_time(model: type[models.Model], field: "models.Field[Any, Any]") -> bool:
    return field.default is real_now or field.name in ("made", *getattr(model, "real_times", ()))
