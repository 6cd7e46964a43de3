"""Who is to be told something, and whether it is public."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from evennia.objects.objects import DefaultObject, DefaultRoom

from maple_shade.world.models import Sheet


@dataclass(frozen=True, slots=True)
class Audience:
    """Those who see a roll may ask +why of it. Storytellers may always ask."""

    bodies: Sequence[DefaultObject]
    room: DefaultObject | None = None
    """Where it happens."""
    private: bool = False
    secret: bool = False
    public_in: Sequence[DefaultObject] = ()
    """The rooms in which anyone could see it, and so a scene's log may keep it."""
    off_grid: bool = False
    """It is a slow scene's, where a hidden sniper goes by their own name."""

    @classmethod
    def everyone_in(
        cls,
        *rooms: DefaultObject | None,
        also: Iterable[DefaultObject | None] = (),
        but: DefaultObject | None = None,
    ) -> "Audience":
        there = [room for room in rooms if room]
        bodies = {body.id: body for body in (*occupants(*there), *also) if body and body is not but}
        return cls(list(bodies.values()), next(iter(there), None), public_in=there)

    @classmethod
    def only(
        cls, room: DefaultObject | None, people: Iterable[Sheet], secret: bool = False
    ) -> "Audience":
        bodies = [sheet.puppet for sheet in people if sheet.puppet]
        return cls(bodies, room, private=True, secret=secret)

    @classmethod
    def again(
        cls,
        witnesses: Sequence[DefaultObject],
        room: DefaultObject | None = None,
        private: bool = False,
    ) -> "Audience":
        """The audience whose `witnesses` were stored."""
        rooms = [one for one in witnesses if isinstance(one, DefaultRoom)]
        return cls([one for one in witnesses if one not in rooms], room, private, public_in=rooms)

    @property
    def witnesses(self) -> list[DefaultObject]:
        return [*self.bodies, *self.public_in]


def occupants(*rooms: DefaultObject | None) -> list[DefaultObject]:
    """All that is in these rooms but their exits."""
    present = (one for room in rooms if room for one in room.contents)
    return [one for one in present if one.db_destination_id is None]
