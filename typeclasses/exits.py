from typing import Any

from evennia.objects.objects import DefaultExit

from maple_shade.typeclasses.objects import PlainDescription
from maple_shade.world.recording import Thing


class MapleExit(PlainDescription, DefaultExit):
    def at_failed_traverse(self, traversing_object: Thing, **options: Any) -> None:
        # Whatever barred the way has given its reason already.
        if not self.access(traversing_object, "traverse"):
            super().at_failed_traverse(traversing_object, **options)
