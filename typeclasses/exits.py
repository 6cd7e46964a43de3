from typing import Any

from evennia.objects.objects import DefaultExit, DefaultObject

from maple_shade.typeclasses.mixins import ExitMixin
from maple_shade.typeclasses.objects import PlainDescription
from maple_shade.world.community import following


class MapleExit(ExitMixin, PlainDescription, DefaultExit):
    def at_traverse(
        self, traversing_object: DefaultObject, target_location: DefaultObject, **options: Any
    ) -> None:
        followers = following.setting_out(traversing_object)
        super().at_traverse(traversing_object, target_location, **options)
        if traversing_object.location is target_location:
            following.bring(followers, self)
