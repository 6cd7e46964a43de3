"""The hooks that the rules need, for this game's typeclasses and for a host's own.

Each acts only on its own kind of object, so all three can go on one shared parent.
"""

from functools import partial
from typing import TYPE_CHECKING, Any

from evennia.objects.objects import DefaultCharacter, DefaultObject, DefaultRoom
from evennia.server.serversession import ServerSession

from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal
from maple_shade.typeclasses.objects import as_plain_text
from maple_shade.wording.kernel.death import looks
from maple_shade.world.fights import form_descriptions
from maple_shade.world.kernel import (
    death,
    grace,
    lingering,
    messages,
    presence,
    roles,
    sheets,
    storing,
)
from maple_shade.world.kernel.actors import is_staff
from maple_shade.world.kernel.storage_faults import StorageFault

# A real typeclass as the base would make each mixin a Django model.
if TYPE_CHECKING:
    from evennia.objects.objects import DefaultObject as _Hooks
else:
    _Hooks = object


class CharacterMixin(_Hooks):
    needs_approval = False
    """Until +approve, they stay in OOC rooms and are pointed to +chargen at each login."""
    lingers = False
    """After a dropped link, the body waits in its room for as long as the grace lasts."""

    @property
    def has_sheet(self) -> bool:
        """Set it to False on a class of characters that the rules should leave alone."""
        return isinstance(self, DefaultCharacter)

    def _mask(self) -> str:
        return sheets.mask_of(self) if self.has_sheet else ""

    def _unseen(self) -> bool:
        return bool(self._mask())

    def is_hidden(self) -> bool:
        # The hooks below do not call this, since a host may mean something else by the name.
        return self._unseen()

    def get_display_name(
        self, looker: DefaultObject | None = None, *args: Any, **options: Any
    ) -> Any:
        if looker and looker is not self and (mask := self._mask()):
            return f"{self.key} (hidden behind {mask})" if is_staff(looker) else mask
        return super().get_display_name(looker, *args, **options)

    def access(
        self, accessing_obj: DefaultObject, access_type: str = "read", *args: Any, **options: Any
    ) -> bool:
        looking = access_type in ("view", "search") and accessing_obj is not self
        if looking and self._unseen() and not is_staff(accessing_obj):
            return False
        return bool(super().access(accessing_obj, access_type, *args, **options))

    def announce_move_from(self, destination: DefaultObject, *args: Any, **options: Any) -> None:
        if not self._unseen():
            super().announce_move_from(destination, *args, **options)

    def announce_move_to(self, source_location: DefaultObject, *args: Any, **options: Any) -> None:
        if not self._unseen():
            super().announce_move_to(source_location, *args, **options)

    def at_server_shutdown(self) -> None:
        super().at_server_shutdown()
        self.ndb.sent_away = True

    def at_object_post_creation(self) -> None:
        super().at_object_post_creation()
        if self.has_sheet:
            presence.created(self)

    def at_rename(self, oldname: str, newname: str) -> None:
        super().at_rename(oldname, newname)
        if self.has_sheet:
            sheets.renamed(self)

    def at_post_puppet(self, **options: Any) -> None:
        absence = lingering.absence_of(self.id) if self.has_sheet else None
        if self._unseen() or (absence and absence.lingers):
            # As Evennia does it, but without telling the room.
            self.account.db._last_puppet = self
            self.msg((f"\nYou become |c{self.key}|n.\n", {"type": "look"}))
            self.msg((self.at_look(self.location), {"type": "look"}))
        else:
            super().at_post_puppet(**options)
        if self.has_sheet:
            grace.logged_in(self)

    def at_post_unpuppet(self, account: Any = None, session: Any = None, **options: Any) -> None:
        if self.sessions.count() or not self.has_sheet:
            super().at_post_unpuppet(account, session, **options)
            return
        # With no session, it is one that the game lost track of while it was down.
        dropped = grace.is_dropping() or self.ndb.sent_away or not session
        lingers = bool(self.lingers and self.location and (dropped or grace.must_stay(self)))
        if not lingers:
            self.leave_the_grid(account, session, **options)
        grace.begin(self, lingers, while_down=not session)

    def leave_the_grid(self, account: Any = None, session: Any = None, **options: Any) -> None:
        """Evennia's logout of the body, which lingering puts off."""
        if self._unseen():
            self.db.prelogout_location, self.location = self.location, None
        super().at_post_unpuppet(account, session, **options)

    def get_display_desc(self, looker: DefaultObject, *args: Any, **options: Any) -> Any:
        if self.has_sheet and (written := form_descriptions.read(self, sheets.sheet_of(self).form)):
            return as_plain_text(written, looker)
        usual = super().get_display_desc(looker, *args, **options)
        if self.has_sheet and (who := sheets.sheet_of(self).character).form in who.kind.forms[1:]:
            return f"{usual}\n{self.key} is in {who.form} form."
        return usual

    def return_appearance(self, looker: DefaultObject, *args: Any, **options: Any) -> Any:
        seen = super().return_appearance(looker, *args, **options)
        if self.has_sheet and (fallen := looks(sheets.sheet_of(self).character)):
            seen = f"{seen}\n{self.key} is {fallen}."
        return f"{seen}\n{self.key}'s link is down." if lingering.among([self]) else seen

    def _players_sessions(self) -> list[ServerSession]:
        return list(roles.player_of(self).sessions.all())

    def execute_cmd(self, *args: Any, **options: Any) -> Any:
        """A line that code runs, as +as does, is all or nothing like one that is typed."""
        line = partial(super().execute_cmd, *args, **options)
        return storing.attempt(line, self._players_sessions)

    def move_to(self, *args: Any, **options: Any) -> bool:
        """The move, what the rules make of it and what the rooms see are stored together."""
        move = partial(super().move_to, *args, **options)
        moved = storing.attempt(move, self._players_sessions)
        if moved is None:
            self.ndb.told_why_barred = True
        return bool(moved)

    def at_pre_move(
        self, destination: DefaultObject, move_type: str = "move", **options: Any
    ) -> bool:
        if self.has_sheet:
            self.ndb.told_why_barred = False
            try:
                presence.refuse_entry(self, destination, move_type)
            except StorageFault:
                raise
            except Refusal as refusal:
                self.ndb.told_why_barred = True
                messages.send([self], *refusal.reasons)
                return False
        return bool(super().at_pre_move(destination, move_type=move_type, **options))

    def at_post_move(
        self, source_location: DefaultObject, move_type: str = "move", **options: Any
    ) -> None:
        super().at_post_move(source_location, move_type=move_type, **options)
        if source_location and self.has_sheet:
            presence.moved(self, source_location)

    def at_object_delete(self) -> bool:
        if not super().at_object_delete():
            return False
        if self.has_sheet:
            presence.body_deleted(self)
        return True


class RoomMixin(_Hooks):
    def get_display_characters(self, looker: DefaultObject, *args: Any, **options: Any) -> Any:
        listing = super().get_display_characters(looker, *args, **options)
        states = {**death.fallen_in(self), "link down": lingering.among(self.contents)}
        for state, bodies in states.items():
            if seen := self.filter_visible(bodies, looker, **options):
                names = listed(sorted(one.key for one in seen))
                listing = f"{listing}\n|w{state.capitalize()}:|n {names}"
        return listing

    def at_object_delete(self) -> bool:
        if not super().at_object_delete():
            return False
        if isinstance(self, DefaultRoom):
            presence.room_deleted(self)
        return True


class ExitMixin(_Hooks):
    def at_failed_traverse(self, traversing_object: DefaultObject, **options: Any) -> None:
        told, traversing_object.ndb.told_why_barred = traversing_object.ndb.told_why_barred, False
        if not (told and self.access(traversing_object, "traverse")):
            super().at_failed_traverse(traversing_object, **options)


class MapleMixin(CharacterMixin, RoomMixin, ExitMixin):
    """For the ObjectParent of an `evennia --init` game."""
