"""Putting Evennia's objects back as the database has them, after a rollback.

Evennia keeps one instance of each row and changes it before saving, so a rollback alone leaves
the new value in memory.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from evennia.accounts.models import AccountDB
from evennia.comms.models import ChannelDB
from evennia.objects.models import ObjectDB
from evennia.scripts.models import ScriptDB
from evennia.server.serversession import ServerSession
from evennia.typeclasses.attributes import Attribute
from evennia.utils.idmapper.models import SharedMemoryModel

_ATTRIBUTE_HANDLERS = ("attributes", "nicks")
_TAG_HANDLERS = ("tags", "aliases", "permissions")
_REMADE_ON_USE = ("sessions", "subscriptions", "options")
_LEFT_BY_A_CHANGE = ("_is_deleted", "delete", "_safe_contents_update")


@dataclass(frozen=True, slots=True)
class Altered:
    """An instance that was saved or deleted. A deletion wipes these from the instance itself."""

    instance: SharedMemoryModel
    pk: int | None
    location_id: int | None

    @classmethod
    def of(cls, instance: SharedMemoryModel) -> "Altered":
        return cls(instance, instance.pk, getattr(instance, "db_location_id", None))


def reread(altered: Iterable[Altered]) -> None:
    """Make these instances match the database. If it cannot be read, call this again later."""
    by_model: dict[Any, dict[int, Altered]] = defaultdict(dict)
    places = set()
    for one in altered:
        places.add(one.location_id)
        if one.pk is not None:
            by_model[one.instance.__dbclass__][id(one.instance)] = one
    for model, instances in by_model.items():
        rows = model._base_manager.filter(pk__in=[one.pk for one in instances.values()]).values()
        stored = {row["id"]: row for row in rows}
        for one in instances.values():
            if row := stored.get(one.pk):
                _restore(one.instance, row)
                places.add(row.get("db_location_id"))
            else:
                _discard(one)
    if Attribute in by_model:
        # An Attribute does not know whose it is.
        for model in (ObjectDB, AccountDB, ChannelDB, ScriptDB):
            for owner in model.get_all_cached_instances():
                _reset(owner, _ATTRIBUTE_HANDLERS)
    for place in filter(None, map(ObjectDB.get_cached_instance, places)):
        place.contents_cache.init()
    for one in by_model[ObjectDB].values():
        if one.instance.pk and one.instance.db_destination_id:
            # An exit's command is made from its name and aliases.
            one.instance.at_cmdset_get(force_init=True)


def _restore(instance: SharedMemoryModel, row: dict[str, Any]) -> None:
    held = vars(instance)
    retyped = held.get("db_typeclass_path") != row.get("db_typeclass_path")
    other_commands = held.get("db_cmdset_storage") != row.get("db_cmdset_storage")
    for name in (*_LEFT_BY_A_CHANGE, *_REMADE_ON_USE):
        held.pop(name, None)
    held.update(row)
    instance._state.fields_cache.clear()
    instance.__dbclass__.__instance_cache__[instance.pk] = instance
    if retyped:
        instance.set_class_from_typeclass(typeclass_path=row["db_typeclass_path"])
    _reset(instance, (*_ATTRIBUTE_HANDLERS, *_TAG_HANDLERS))
    if "locks" in held:
        instance.locks.reset()
    if "cmdset" in held and other_commands:
        instance.cmdset.update(init_mode=True)


def _discard(made: Altered) -> None:
    """Its row was never stored, and the next one may be given the same id."""
    made.instance.__dbclass__.__instance_cache__.pop(made.pk, None)
    made.instance.pk, made.instance._is_deleted = None, True


def _reset(instance: SharedMemoryModel, handlers: Iterable[str]) -> None:
    for name in handlers:
        if name in vars(instance):
            getattr(instance, name).reset_cache()


def restorer(session: ServerSession) -> Callable[[], None]:
    """A function that puts a connection back as it is now: its login, character and options."""
    held = {**vars(session), "protocol_flags": dict(session.protocol_flags)}

    def restore() -> None:
        vars(session).clear()
        vars(session).update(held)
        session.sessionhandler[session.sessid] = session

    return restore
