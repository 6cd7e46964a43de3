from typing import Any

from evennia.objects.objects import DefaultCharacter

from maple_shade.typeclasses.mixins import CharacterMixin
from maple_shade.typeclasses.objects import PlainDescription
from maple_shade.wording.player_text import plain
from maple_shade.world.recording import Thing


class MapleCharacter(CharacterMixin, PlainDescription, DefaultCharacter):
    default_description = "You see nothing special."
    needs_approval = True

    @classmethod
    def normalize_name(cls, name: str) -> str:
        """Evennia's own would strip the accents."""
        return plain(name)

    def announce_move_to(
        self, source_location: Thing, msg: str | None = None, **options: Any
    ) -> None:
        arrives = "{object} arrives from {origin}." if source_location else None
        super().announce_move_to(source_location, msg or arrives, **options)
