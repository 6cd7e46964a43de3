from typing import Any

from evennia.objects.objects import DefaultCharacter

from maple_shade.typeclasses.objects import PlainDescription
from maple_shade.wording.player_text import plain
from maple_shade.world import messages, presence, sheets
from maple_shade.world.actors import is_staff
from maple_shade.world.models import Placeholder
from maple_shade.world.recording import Thing


class MapleCharacter(PlainDescription, DefaultCharacter):
    location: Thing
    default_description = "You see nothing special."

    @classmethod
    def normalize_name(cls, name: str) -> str:
        """Evennia's own would strip the accents."""
        return plain(name)

    def mask(self) -> str:
        """The name of the placeholder that they are hidden behind, in the room where they are."""
        here = Placeholder.objects.filter(sheet__body_id=self.id, room_id=self.db_location_id)
        return next((placeholder.name for placeholder in here), "")

    def is_hidden(self) -> bool:
        return bool(self.mask())

    def get_display_name(self, looker: Thing = None, **options: Any) -> str:
        if looker and looker is not self and (mask := self.mask()):
            return f"{self.key} (hidden behind {mask})" if is_staff(looker) else mask
        return str(super().get_display_name(looker, **options))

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
        presence.created(self)

    def at_rename(self, oldname: str, newname: str) -> None:
        super().at_rename(oldname, newname)
        sheets.renamed(self)

    def at_post_puppet(self, **options: Any) -> None:
        if self.is_hidden():
            # As Evennia does it, but without telling the room.
            self.account.db._last_puppet = self
            self.msg(f"\nYou become |c{self.key}|n.\n")
            self.msg((self.at_look(self.location), {"type": "look"}))
        else:
            super().at_post_puppet(**options)
        presence.logged_in(self)

    def at_post_unpuppet(self, account: Any = None, session: Any = None, **options: Any) -> None:
        room = self.location
        if self.is_hidden() and not self.sessions.count():
            self.db.prelogout_location, self.location = room, None
        super().at_post_unpuppet(account, session, **options)
        # Nobody chose to leave when it is the server that goes down.
        if not (self.sessions.count() or self.ndb.sent_away):
            presence.logged_out(self, room)

    def at_pre_move(self, destination: Thing, move_type: str = "move", **options: Any) -> bool:
        if reason := presence.barred(self, destination, move_type):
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
