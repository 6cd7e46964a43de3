from typing import Any

from maple_shade.typeclasses.characters import MapleCharacter
from maple_shade.world.kernel import roles
from maple_shade.world.models import Entity


class MapleNPC(MapleCharacter):
    """A character with no player. A storyteller acts as it with +as, and hears what it is told."""

    is_npc = True
    lingers = False

    def msg(
        self, text: Any = None, from_obj: Any = None, session: Any = None, **options: Any
    ) -> None:
        player = roles.player_of(self)
        if player is self:
            super().msg(text, from_obj, session, **options)
        else:
            player.msg(text, from_obj, **options)


class MapleEntity(MapleNPC):
    """A ghost, spirit or the like. Inside a host or banished, only staff can see it."""

    def _unseen(self) -> bool:
        return super()._unseen() or Entity.unseen().filter(sheet__body_id=self.id).exists()
