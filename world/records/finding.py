"""What a search of the journal and a search of the rolls have in common."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q

from maple_shade.rules.names import fold
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.community.stamps import stamp_words
from maple_shade.world import recording
from maple_shade.world.kernel import clock
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.directory import Addressee
from maple_shade.world.kernel.roles import Role
from maple_shade.world.kernel.rooms import room_named
from maple_shade.world.models import Sheet
from maple_shade.world.models.community import real_now

_NUMBERED = re.compile(r".*#([0-9]{1,12})")
_NOBODY = ("the game", "the clock")


@dataclass(frozen=True, slots=True)
class Findings[Item]:
    items: list[Item]
    """Latest first."""
    described: str
    """The filters, with each name in full."""
    older: str = ""
    """What the next page comes before, if there may be one."""
    searched_to: int | None = None
    """If the search stopped before it had filled a page, the real time that it had got back to."""

    @property
    def stopped(self) -> str:
        reached = self.searched_to
        return f"The search stopped at {stamp_words(reached)}." if reached else ""


def times_now() -> tuple[int, int]:
    """Real and IC. A page may not read the clock, which can write, and so is up to a minute out."""
    action = recording.under_way.get()
    return real_now(), action.now if action else clock.state().reached


def name_length(reader: Actor, words: Sequence[str]) -> int:
    """How many of the first words are the full name of someone whom the reader can name."""
    return max(reader.directory(shown=True).opening(words).values(), default=0)


def character_named(reader: Actor, typed: str) -> Addressee:
    """A storyteller can name the retired too, and tell namesakes apart as `Thug #12`."""
    if reader.is_storyteller:
        if number := _NUMBERED.fullmatch(typed):
            if not (sheet := Sheet.objects.filter(pk=number[1]).first()):
                raise Refusal(f"There is no sheet #{number[1]}.")
            return Addressee(sheet.name, sheet)
        sheet = Sheet.objects.filter(folded=fold(typed)).order_by("retired", "-id").first()
        if sheet and sheet.retired:
            return Addressee(sheet.name, sheet)
    return reader.directory(shown=True).one(typed)


def author_named(reader: Actor, typed: str) -> tuple[str, list[Q]]:
    """Their name, and each way in which an entry can be theirs."""
    reader.must_be(Role.STORYTELLER, "search by who typed a line")
    if fold(typed) in _NOBODY:
        return "the game", [Q(sheet_id=None)]
    sheet = character_named(reader, typed).sheet
    return sheet.name, [Q(sheet_id=sheet.pk), Q(driver_id=sheet.pk)]


def room_number(reader: Actor, typed: str) -> int:
    """By its number, even one that has been deleted."""
    if fold(typed) != "here":
        reader.must_be(Role.STORYTELLER, "search another room")
    number = _NUMBERED.fullmatch(typed)
    return int(number[1] if number else room_named(reader, typed).id)
