from typing import Any

from evennia.objects.objects import DefaultCharacter

from maple_shade.typeclasses.objects import PlainDescription
from maple_shade.wording.player_text import plain
from maple_shade.world import messages, presence, sheets
from maple_shade.world.recording import Thing


class MapleCharacter(PlainDescription, DefaultCharacter):
    default_description = "You see nothing special."

    @classmethod
    def normalize_name(cls, name: str) -> str:
        """Evennia's own would strip the accents."""
        return plain(name)

    def at_object_post_creation(self) -> None:
        super().at_object_post_creation()
        sheets.sheet_of(self)

    def at_rename(self, oldname: str, newname: str) -> None:
        super().at_rename(oldname, newname)
        sheets.renamed(self)

    def at_post_puppet(self, **options: Any) -> None:
        super().at_post_puppet(**options)
        presence.logged_in(self)

    def at_post_unpuppet(self, account: Any = None, session: Any = None, **options: Any) -> None:
        room = self.location
        super().at_post_unpuppet(account, session, **options)
        if not self.sessions.count():
            presence.logged_out(self, room)

    def at_pre_move(self, destination: Thing, move_type: str = "move", **options: Any) -> bool:
        if reason := presence.barred(self, destination):
            messages.send([self], reason)
            return False
        return bool(super().at_pre_move(destination, move_type=move_type, **options))

    def at_post_move(self, source_location: Thing, move_type: str = "move", **options: Any) -> None:
        super().at_post_move(source_location, move_type=move_type, **options)
        if source_location:
            presence.moved(self, source_location)

    def at_object_delete(self) -> bool:
        presence.body_deleted(self)
        return True
