from functools import cached_property
from typing import Any

import evennia
from evennia.objects.objects import DefaultCharacter, DefaultObject, ObjectSessionHandler
from evennia.typeclasses.attributes import ModelAttributeBackend

from maple_shade.typeclasses.contents import OrderedContents
from maple_shade.typeclasses.mixins import CharacterMixin
from maple_shade.typeclasses.objects import PlainDescription
from maple_shade.wording.player_text import plain
from maple_shade.world.kernel import messages
from maple_shade.world.kernel.nicks import BoundedNicks
from maple_shade.world.kernel.roles import Role, holds, plays_apart

_FOR_ADMINS = ("edit", "control", "delete", "examine")
_MOST_WORDS_BEGUN = 4


class _Sessions(ObjectSessionHandler):
    def all(self) -> Any:
        """Asked twice of each listener to each line. Evennia's compares each session with None."""
        try:
            return [evennia.SESSION_HANDLER[sessid] for sessid in self._sessid_cache]
        except KeyError:
            return super().all()


class MapleCharacter(CharacterMixin, OrderedContents, PlainDescription, DefaultCharacter):
    default_description = "You see nothing special."
    needs_approval = True
    lingers = True

    @cached_property
    def nicks(self) -> BoundedNicks:
        return BoundedNicks(self, ModelAttributeBackend)

    @cached_property
    def sessions(self) -> Any:
        return _Sessions(self)

    @property
    def is_superuser(self) -> bool:
        return bool(super().is_superuser) and not plays_apart(self)

    def access(
        self, accessing_obj: DefaultObject, access_type: str = "read", *args: Any, **options: Any
    ) -> bool:
        # Evennia's locks let players edit their own, which takes only a builder's commands.
        by_a_character = isinstance(accessing_obj, DefaultObject)
        if by_a_character and access_type in _FOR_ADMINS and not holds(accessing_obj, Role.ADMIN):
            return False
        return super().access(accessing_obj, access_type, *args, **options)

    def msg(
        self, text: Any = None, from_obj: Any = None, session: Any = None, **options: Any
    ) -> None:
        # What is meant for one connection is no part of what the character hears.
        if text and session is None and messages.has_player(self):
            text = messages.numbered(self, text if isinstance(text, tuple) else str(text))
        super().msg(text, from_obj, session, **options)

    def get_search_result(self, searchdata: str, **options: Any) -> Any:
        # Evennia makes a pattern of the words, and each multiplies what it tries.
        if not 0 < len(str(searchdata).split()) <= _MOST_WORDS_BEGUN:
            options["exact"] = True
        return super().get_search_result(searchdata, **options)

    @classmethod
    def normalize_name(cls, name: str) -> str:
        """Evennia's own would strip the accents."""
        return plain(name)

    @classmethod
    def validate_name(cls, name: str, account: object = None) -> None:
        """The account has checked it. Evennia's own would count the bodies of the retired."""

    def announce_move_to(
        self, source_location: DefaultObject, msg: str | None = None, **options: Any
    ) -> None:
        arrives = "{object} arrives from {origin}." if source_location else None
        super().announce_move_to(source_location, msg or arrives, **options)
