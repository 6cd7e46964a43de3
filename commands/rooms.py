"""Naming a room, as builders do."""

import re

from evennia.objects.objects import DefaultObject, DefaultRoom

from maple_shade.rules.names import choose, fold
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal
from maple_shade.world.kernel.actors import Actor


def room_named(actor: Actor, typed: str) -> DefaultObject:
    if fold(typed) == "here":
        return actor.here()
    rooms = DefaultRoom.objects.all_family()
    if number := re.fullmatch(r"#([0-9]{1,12})", typed):
        if room := rooms.filter(id=int(number[1])).first():
            return room
        raise Refusal(f"There is no room {typed}.")
    keys = list(rooms.values_list("db_key", "id"))
    key = choose(typed, {key for key, _ in keys}, "room", "Give its name or its #number.")
    alike = [f"#{room_id}" for other, room_id in keys if other == key]
    if len(alike) > 1:
        raise Refusal(f"More than one room is called {key}. Say which: {listed(alike, 'or')}.")
    return rooms.get(db_key=key)
