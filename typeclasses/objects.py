from typing import Any

import inflect
from evennia.objects.objects import DefaultObject
from evennia.utils.utils import compress_whitespace

from maple_shade.wording.blocks import Speech
from maple_shade.wording.colour_codes import coloured
from maple_shade.wording.layout import WIDTH, Screen, render
from maple_shade.world.kernel import messages, roles

_ENGLISH: Any = inflect.engine()


def as_plain_text(written: str, looker: DefaultObject) -> str:
    sessions = roles.player_of(looker).sessions.all()
    screen = messages.screen_of(sessions[0]) if sessions else Screen()
    # Evennia would squeeze out a blank line that held no markup.
    return render([Speech(coloured(written))], screen).replace("\n\n", "\n|n\n")


class PlainDescription:
    """A description is text like a pose: its codes work, and none of it passes for the game."""

    attributes: Any
    default_description: str

    def get_display_desc(self, looker: DefaultObject, **options: Any) -> str:
        return as_plain_text(str(self.attributes.get("desc") or self.default_description), looker)

    def format_appearance(self, appearance: str, looker: DefaultObject, **options: Any) -> str:
        """Evennia's own would squeeze a %t to two spaces."""
        return str(compress_whitespace(appearance, max_spacing=WIDTH)).strip()


class MapleObject(PlainDescription, DefaultObject):
    def at_object_post_creation(self) -> None:
        super().at_object_post_creation()
        self._store_plural()

    def at_rename(self, oldname: str, newname: str) -> None:
        super().at_rename(oldname, newname)
        self._store_plural()

    def _store_plural(self) -> None:
        """As an alias, so that `get 2 crates` finds it."""
        super().get_numbered_name(2, None)

    def get_numbered_name(self, count: int, looker: DefaultObject | None, **options: Any) -> Any:
        """Evennia's own stores what it works out, so that a look writes for each thing seen."""
        name = options.get("key") or self.get_display_name(looker)
        one = name if options.get("no_article") else _ENGLISH.an(name)
        several = f"{_ENGLISH.number_to_words(count, threshold=12)} {_ENGLISH.plural(name, count)}"
        if options.get("return_string"):
            return one if count == 1 else several
        return one, several
