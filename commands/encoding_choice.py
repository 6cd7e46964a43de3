"""`option encoding`, before and after logging in. An account keeps a choice for each client."""

from django.conf import settings
from evennia.server.serversession import ServerSession

from maple_shade.rules.refusal import Refusal
from maple_shade.wording import encodings
from maple_shade.wording.encodings import AUTO, CHOSEN, REMEMBERED, STATED
from maple_shade.world.accounts import logins
from maple_shade.world.kernel import client_flags, messages

_MOST_CLIENTS = 10


def describe(session: ServerSession) -> None:
    _must_be_telnet(session)
    flags = session.protocol_flags
    why = "your client has not said what it uses"
    if encodings.choice_in(flags):
        why = f"you chose it. To go by your client again: option encoding={AUTO}"
    elif encodings.written_in(flags) == flags.get(STATED):
        why = "that is what your client can show"
    logins.tell(
        session,
        f"Your encoding is {encodings.written_in(flags)}, because {why}.",
        "To change it: option encoding=<name>, such as utf-8, cp1252 or ascii",
    )


def choose(session: ServerSession, typed: str) -> None:
    choice = AUTO if typed.lower() == AUTO else encodings.must_be_encoding(typed)
    _must_be_telnet(session)
    before = encodings.written_in(session.protocol_flags)
    client_flags.change(session, {CHOSEN: choice, **_usual()})
    remember(session)
    after = encodings.written_in(session.protocol_flags)
    changed = f"was changed from {before} to {after}" if after != before else f"stays {after}"
    lasting = "It will be kept for this client" + ("." if session.account else " once you log in.")
    logins.tell(
        session,
        f"Your encoding {changed}. {'It now follows your client.' if choice == AUTO else lasting}",
    )
    session.msg(unread_lines={})


def remember(session: ServerSession) -> None:
    if not (session.account and (choice := session.protocol_flags.get(CHOSEN))):
        return
    client = encodings.remembered_as(session.protocol_flags)
    saved = dict(session.account.attributes.get(client_flags.SAVED, {}))
    others = [name for name in saved if name.startswith(REMEMBERED) and name != client]
    for name in ("ENCODING", client, *others[: 1 - _MOST_CLIENTS]):
        saved.pop(name, None)
    kept = saved if choice == AUTO else saved | {client: choice}
    session.account.attributes.add(client_flags.SAVED, kept)
    client_flags.change(session, {client: choice, **_usual()})


def _usual() -> dict[str, object]:
    """In place of any that `option/save` once kept for all of an account's clients."""
    return {"ENCODING": settings.ENCODINGS[0]}  # type: ignore[misc]


def _must_be_telnet(session: ServerSession) -> None:
    if messages.is_browser(session):
        raise Refusal("The web client shows every character, and has no encoding to set.")
