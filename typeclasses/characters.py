from typing import Any

from evennia.objects.objects import DefaultCharacter

from maple_shade.typeclasses.objects import PlainDescription
from maple_shade.wording.player_text import plain
from maple_shade.world import messages, presence, sheets
from maple_shade.world.actors import is_staff
from maple_shade.world.recording import Thing


class MapleCharacter(PlainDescription, DefaultCharacter):
    default_description = "You see nothing special."

    @classmethod
    def normalize_name(cls, name: str) -> str:
        """Evennia's own would strip the accents."""
        return plain(name)

    def is_hidden(self) -> bool:
        return False

    def access(
        self, accessing_obj: Thing, access_type: str = "read", *args: Any, **options: Any
    ) -> bool:
        looking = access_type in ("view", "search") and accessing_obj is not self
        if looking and self.is_hidden() and not is_staff(accessing_obj):
            return False
        return bool(super().access(accessing_obj, access_type, *args, **options))

    def announce_move_from(self, destination: Thing, *args: Any, **options: Any) -> None:
        if not self.is_hidden():
            super().announce_move_from(destination, *args, **options)

    def announce_move_to(self, source_location: Thing, *args: Any, **options: Any) -> None:
        if not self.is_hidden():
            super().announce_move_to(source_location, *args, **options)

    def at_server_shutdown(self) -> None:
        self.ndb.sent_away = True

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
        # Nobody chose to leave when it is the server that goes down.
        if not (self.sessions.count() or self.ndb.sent_away):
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
