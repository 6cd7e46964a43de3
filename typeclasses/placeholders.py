from typing import Any

from evennia.objects.objects import DefaultCharacter, DefaultObject

from maple_shade.typeclasses.objects import PlainDescription
from maple_shade.world.ambush import placeholders


class MaplePlaceholder(PlainDescription, DefaultCharacter):
    """The NPC that others see in a hidden sniper's place. It has no sheet: the sniper's serves."""

    default_description = "A figure, hard to make out, keeping very still."

    def at_desc(self, looker: DefaultObject | None = None, **options: Any) -> None:
        placeholders.looked_at(self, looker)

    def at_pre_move(
        self, destination: DefaultObject, move_type: str = "move", **options: Any
    ) -> bool:
        return destination is self.location

    def at_object_delete(self) -> bool:
        return placeholders.may_delete(self)
