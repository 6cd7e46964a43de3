"""Naming a room, as builders and storytellers do."""

import re

from evennia.objects.objects import DefaultObject, DefaultRoom

from maple_shade.rules.names import choose, fold
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models.sheets import existing, thing


def room_named(actor: Actor, typed: str) -> DefaultObject:
    if fold(typed) == "here":
        return actor.here()
    if number := re.fullmatch(r"#([0-9]{1,12})", typed):
        if isinstance(room := thing(int(number[1])), DefaultRoom):
            return room
        raise Refusal(f"There is no room {typed}.")
    keys = list(DefaultRoom.objects.all_family().values_list("db_key", "id"))
    key = choose(typed, {key for key, _ in keys}, "room", "Give its name or its #number.")
    alike = [room_id for other, room_id in keys if other == key]
    if len(alike) > 1:
        numbers = listed((f"#{room_id}" for room_id in alike), "or")
        raise Refusal(f"More than one room is called {key}. Say which: {numbers}.")
    return existing(thing(alike[0]))
