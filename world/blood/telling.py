"""Who learns of what would give away what someone is."""

from maple_shade.world import fights
from maple_shade.world.kernel import messages
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.models import Sheet


def in_the_know(sheet: Sheet, typist: bool = True) -> Audience:
    """Them, the storytellers who are with them, and the `typist` who is bringing it about."""
    concerned = fights.concerned_with(sheet) if typist else messages.connected([sheet])
    bodies = [*concerned, *messages.storytellers_in(sheet.room)]
    return Audience(list(dict.fromkeys(bodies)), sheet.room, private=True)


def confide(sheet: Sheet, line: str) -> None:
    messages.send(in_the_know(sheet), line)
    messages.keep_for_login([sheet], [line])
