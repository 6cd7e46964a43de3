from typing import Any

from evennia.objects.objects import DefaultObject

from maple_shade.wording.blocks import Speech
from maple_shade.wording.layout import Screen, render
from maple_shade.wording.player_text import spoken
from maple_shade.world.kernel import messages, roles


class PlainDescription:
    """A description is text like a pose: %r works, and nothing in it can pass for the game."""

    attributes: Any
    default_description: str

    def get_display_desc(self, looker: DefaultObject, **options: Any) -> str:
        sessions = roles.player_of(looker).sessions.all()
        screen = messages.screen_of(sessions[0]) if sessions else Screen()
        written = self.attributes.get("desc") or self.default_description
        # Evennia would squeeze out a blank line that held no markup.
        return render([Speech(spoken(str(written)))], screen).replace("\n\n", "\n|n\n")


class MapleObject(PlainDescription, DefaultObject):
    pass
