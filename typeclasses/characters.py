from evennia.objects.objects import DefaultCharacter

from maple_shade.typeclasses.mixins import CharacterMixin
from maple_shade.typeclasses.objects import PlainDescription
from maple_shade.wording.player_text import plain


class MapleCharacter(CharacterMixin, PlainDescription, DefaultCharacter):
    default_description = "You see nothing special."
    needs_approval = True

    @classmethod
    def normalize_name(cls, name: str) -> str:
        """Evennia's own would strip the accents."""
        return plain(name)
