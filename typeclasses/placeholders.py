from typing import Any

from evennia.objects.objects import DefaultCharacter

from maple_shade.typeclasses.objects import PlainDescription
from maple_shade.world import presence
from maple_shade.world.recording import Thing


class MaplePlaceholder(PlainDescription, DefaultCharacter):
    """The NPC that others see in a hidden sniper's place. It has no sheet: the sniper's serves."""

    default_description = "A figure, hard to make out, keeping very still."

    def at_desc(self, looker: Thing = None, **options: Any) -> None:
        presence.looked_at_placeholder(self, looker)

    def at_pre_move(self, destination: Thing, move_type: str = "move", **options: Any) -> bool:
        return destination is self.location

    def at_object_delete(self) -> bool:
        return presence.may_delete_placeholder(self)
