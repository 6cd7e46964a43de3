"""A fight that has no opponent yet. It is an offer, and changes nothing for those who wait."""

from collections.abc import Mapping, Sequence

from evennia.objects.objects import DefaultObject

from maple_shade.rules.durations import SCENE
from maple_shade.rules.phrases import listed
from maple_shade.world import recording
from maple_shade.world.kernel import messages
from maple_shade.world.models import Challenge, Sheet


def offered_in(room: DefaultObject) -> dict[Sheet, str]:
    """Those here who wait for an opponent, each with their side."""
    return {one.sheet: one.side for one in Challenge.objects.filter(room_id=room.id).order_by("id")}


def waiting_words(people: Sequence[Sheet]) -> str:
    names, verb = listed(one.shown_name for one in people), "is" if len(people) == 1 else "are"
    return (
        f"[Combat] {names} {verb} ready to fight. Initiative is rolled when an opponent types "
        "+combat/join, or is named with +combat/start <name>."
    )


def offer(room: DefaultObject, people: Mapping[Sheet, str]) -> None:
    withdraw(*people)
    for sheet, side in people.items():
        Challenge(sheet=sheet, room_id=room.id, side=side, until=recording.now() + SCENE).save()
    messages.announce(room, waiting_words(list(people)))


def withdraw(*people: Sheet) -> None:
    for challenge in Challenge.objects.filter(sheet__in=people):
        challenge.delete()


def stand_down(room: DefaultObject, people: Sequence[Sheet]) -> None:
    withdraw(*people)
    names = listed(one.shown_name for one in people)
    messages.announce(room, f"[Combat] No opponent came, so the fight is over for {names}.")
