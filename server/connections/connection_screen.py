"""What a player sees before logging in."""

from django.conf import settings

_REHEARSAL = "This is a rehearsal: admins can load the dice, and nobody needs approval."
_HOW = """\
New here?     create <name> <password>
Been before?  connect <name> <password>

Type help for more, or quit to leave."""


def connection_screen() -> str:
    title = f"|w{settings.SERVERNAME}|n\n{settings.GAME_SLOGAN}"
    return "\n\n".join([title, _REHEARSAL, _HOW] if settings.MAPLE_REHEARSAL else [title, _HOW])
