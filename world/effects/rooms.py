"""Effects that lie on a room, and so on whoever is in it."""

from collections.abc import Sequence

from evennia.objects.objects import DefaultObject

from maple_shade.rules import lasting, turns
from maple_shade.rules.character import Lasting
from maple_shade.world import fights, recording
from maple_shade.world.kernel import messages
from maple_shade.world.models import Place, Scene
from maple_shade.world.models.sheets import as_json, thing


def keep(room: DefaultObject, effects: tuple[Lasting, ...]) -> None:
    """Store them, and tell the room of any that have ended."""
    place = Place.of(room)
    before = place.lasting
    if effects != before:
        place.change(effects=as_json(effects))
    names = {one.name for one in effects}
    for one in lasting.ended(before, effects):
        if one.name not in names:
            name = lasting.shown_name(one.name, one.known_to)
            messages.announce(room, f"[Ruling] This place is no longer under {name}.")


def fall_due(place: Place) -> None:
    room = thing(place.room_id)
    if room is None:
        place.change(effects=[])
        return
    busy = bool(Scene.running_in(room.id) or fights.fights_in(room))
    keep(room, lasting.still_on(place.lasting, recording.now(), busy))


def follow_fight(rooms: Sequence[DefaultObject], rounds_ended: int, over: bool) -> None:
    """As on a fighter, turns are off the clock for as long as the fight goes on."""
    now = recording.now()
    for room in rooms:
        effects = turns.off_the_clock(Place.of(room).lasting, now)
        for _ in range(rounds_ended):
            effects = turns.a_round_on(effects)
        keep(room, turns.due_again(turns.on_the_clock(effects, now), now) if over else effects)
