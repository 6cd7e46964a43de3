"""Logging in out of band, as the web client's form does. Evennia's own `login` would hash here."""

from collections.abc import Callable

from evennia.server.serversession import ServerSession

from maple_shade.commands import pacing
from maple_shade.commands.dialogue import Dialogue
from maple_shade.rules.refusal import Refusal
from maple_shade.server.connections import entering
from maple_shade.wording.player_text import LONGEST_LINE


def login(
    session: ServerSession, *_: object, name: object = "", password: object = "", **__: object
) -> None:
    """Log in, with a `name` and a `password`."""
    _at_the_door(session, name, password, entering.log_in)


def create_account(
    session: ServerSession, *_: object, name: object = "", password: object = "", **__: object
) -> None:
    """Make an account with a `name` and a `password`, and log in to it."""
    _at_the_door(session, name, password, _create)


def _create(dialogue: Dialogue, typed: str, password: str) -> None:
    name = entering.vetted_name(dialogue, typed, password)
    entering.create(dialogue, name, password, and_enter=True)


def _at_the_door(
    session: ServerSession,
    name: object,
    password: object,
    enter: Callable[[Dialogue, str, str], None],
) -> None:
    dialogue = Dialogue(session)

    def knock() -> None:
        if not session.logged_in:
            enter(dialogue, _text(name), _text(password))

    pacing.in_turn(session, lambda: dialogue.attempt(knock))


def _text(given: object) -> str:
    if not (isinstance(given, str) and given.strip()):
        raise Refusal("Give both a name and a password.")
    if len(given) > LONGEST_LINE:
        raise Refusal("That is too long to be a name or a password.")
    # JSON can carry half of a surrogate pair, which cannot be hashed.
    return given.strip().encode(errors="replace").decode()
