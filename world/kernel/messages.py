"""Getting blocks of text to people, once what they report is committed."""

import time
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import evennia
from django.db.models import Q
from evennia.accounts.accounts import DefaultAccount
from evennia.objects.objects import DefaultObject
from evennia.utils import logger
from evennia.utils.ansi import strip_ansi

from maple_shade.rules.durations import date_words
from maple_shade.rules.phrases import counted
from maple_shade.wording.block_data import as_data
from maple_shade.wording.blocks import Block, MessageKind, Prompt, Speech
from maple_shade.wording.colours import colourless
from maple_shade.wording.layout import NARROWEST_SCREEN, WIDEST_SCREEN, WIDTH, Screen, render
from maple_shade.world import recording
from maple_shade.world.kernel import client_flags, hooks, lingering, roles
from maple_shade.world.kernel.audiences import Audience, occupants
from maple_shade.world.models import Notice, Sheet, StoredRoll
from maple_shade.world.models.statements import Prepared

MOST_NOTICES_SHOWN = 60
NUMBERS_A_SECOND = 1_000_000
CHANNEL_TEXT = "comm_channel_text"
_last_number = 0
_any_notice = Prepared(
    lambda sheet_id: Notice.objects.filter(Q(sheet_id=sheet_id) | Q(sheet=None))[:1]
)


def _next_number() -> int:
    """From the time, so that none is used again after a crash."""
    global _last_number
    _last_number = max(_last_number + 1, int(time.time() * NUMBERS_A_SECOND))
    return _last_number


@dataclass(frozen=True, slots=True)
class Talk:
    """Where a client's chat window files a message. The talker is the name that it bears."""

    channel: str
    talker: str

    def as_gmcp(self, markup: str) -> dict[str, object]:
        """Comm.Channel.Text, to be sent along with the line."""
        data = {"channel": self.channel, "talker": self.talker, "text": strip_ansi(markup)}
        return {CHANNEL_TEXT: ((data,), {})}


def takes_talk(session: Any) -> bool:
    return CHANNEL_TEXT in client_flags.standard(session)


@dataclass(frozen=True, slots=True)
class Message:
    """Telnet, the web client, a scene's log and a host's NPC each show it in their own way."""

    kind: MessageKind
    audience: Audience
    blocks: Sequence[Block]
    speaker: DefaultObject | None = None
    rolls: Sequence[StoredRoll] = ()
    """Those that it tells of."""
    talk: Talk | None = None
    number: int = field(default_factory=_next_number)


def send(
    to: Audience | Iterable[DefaultObject | None],
    *blocks: Block,
    kind: MessageKind = MessageKind.NOTICE,
    speaker: DefaultObject | None = None,
    rolls: Sequence[StoredRoll] = (),
    but: Collection[DefaultObject] = (),
    talk: Talk | None = None,
) -> None:
    """To each listener once, `but` those told it another way. Given only bodies, it is private."""
    audience = to if isinstance(to, Audience) else Audience([*filter(None, to)], private=True)
    message = Message(kind, audience, blocks, speaker, rolls, talk)
    if audience.public_in:
        hooks.made_public(message)
    if blocks:
        # By identity, since Evennia keeps one instance of each object and is slow to hash it.
        ears = {id(player): player for player in map(roles.player_of, audience.bodies) if player}
        for body in but:
            ears.pop(id(roles.player_of(body)), None)
        hooks.sending(message, ears.values())
        recording.after_commit(lambda: _deliver(ears.values(), message))


type Reader = tuple[DefaultObject, Any]
"""A listener, and one of their connections."""


def tell_each(
    readers: Iterable[Reader], text: str, details: dict[str, object], speaker: DefaultObject | None
) -> None:
    for listener, session in readers:
        listener.msg((text, dict(details)), from_obj=speaker, session=session)


tell_alike = tell_each
"""For those who are sent the very same line. The game's own settings put a quicker way here."""


def _deliver(listeners: Iterable[DefaultObject], message: Message) -> None:
    alike: dict[Screen, list[Reader]] = {}
    unplayed = []
    for listener in listeners:
        sessions = listener.sessions.all()
        # An account can be replied to as well, and may have gone by now.
        if not sessions and getattr(listener, "db_location_id", None) and not has_player(listener):
            unplayed.append(listener)
        for session in sessions:
            alike.setdefault(screen_of(session), []).append((listener, session))
    for screen, readers in alike.items():
        text, details = drawn(message.blocks, message.kind, message.number, screen)
        tell_alike(readers, text, details, message.speaker)
        for _, session in readers:
            if message.talk and takes_talk(session):
                session.msg(**message.talk.as_gmcp(render(message.blocks, Screen(linear=True))))
    # Last, so that everyone has heard the question before an NPC answers it.
    if unplayed:
        _deliver_to_code(unplayed, message)


def note_refusal(typist: DefaultObject | DefaultAccount) -> None:
    """So that the web client can give them back what they typed."""
    for session in roles.player_of(typist).sessions.all():
        session.ndb.refused = True


def has_player(body: DefaultObject) -> bool:
    """Even one whose link is down."""
    return bool(body.db_account_id or lingering.among([body]))


def drawn(
    blocks: Sequence[Block], kind: MessageKind, number: int, screen: Screen
) -> tuple[str, dict[str, object]]:
    """The text that one sort of client is sent, and the details that go with it."""
    details: dict[str, object] = {"type": kind.value}
    if screen.wraps_itself and kind.is_kept:
        details["number"] = number
    if screen.wraps_itself and not screen.linear:
        details["blocks"] = as_data(blocks if screen.shows_colour else map(_colourless, blocks))
    return render(blocks, screen), details


def _colourless(block: Block) -> Block:
    return Speech(colourless(block.text), block.tag) if isinstance(block, Speech) else block


def _deliver_to_code(listeners: Iterable[DefaultObject], message: Message) -> None:
    """For a host's NPCs and props, which listen by overriding `msg` or `at_msg_receive`."""
    text = render(message.blocks, Screen(linear=True)).removesuffix("|n")
    for listener in listeners:
        try:
            listener.msg((text, {"type": message.kind.value}), from_obj=message.speaker)
        except Exception:
            logger.log_trace(f"{listener} could not take a message.")


def screen_of(session: Any) -> Screen:
    flags = session.protocol_flags
    claimed = flags.get("SCREENWIDTH", {}).get(0) or WIDTH
    linear, shows_colour = bool(flags.get("SCREENREADER")), not flags.get("NOCOLOR")
    return _screen(linear, is_browser(session), claimed, shows_colour)


@lru_cache
def _screen(linear: bool, wraps_itself: bool, claimed: int, shows_colour: bool) -> Screen:
    width = min(max(claimed, NARROWEST_SCREEN), WIDEST_SCREEN)
    return Screen(linear, wraps_itself, width, shows_colour)


def is_browser(session: Any) -> bool:
    return str(session.protocol_key).startswith("web")


def numbered(body: DefaultObject, text: str | tuple[str, dict[str, Any]]) -> tuple[str, Any]:
    """For what Evennia itself tells someone, such as who has arrived, so that it is kept too."""
    markup, details = (text, {}) if isinstance(text, str) else text
    if details.get("type") == "look":
        return markup, details
    said = Speech(strip_ansi(markup).strip("\n"))
    return markup, {**details, "number": keep_only([body], said, MessageKind.NOTICE)}


def keep_only(bodies: Iterable[DefaultObject], block: Block, kind: MessageKind) -> int:
    """For a line that Evennia delivers. It must send the number that this returns along with it."""
    message = Message(kind, Audience([*bodies], private=True), [block])
    hooks.sending(message, message.audience.bodies)
    return message.number


def announce(
    room: DefaultObject | None,
    *blocks: Block,
    also: Iterable[Sheet] = (),
    rolls: Sequence[StoredRoll] = (),
) -> None:
    """To everyone in a room, and to those whom it concerns wherever they are."""
    also = list(also)
    send(Audience.everyone_in(room, also=connected(also)), *blocks, rolls=rolls)
    keep_for_login(also, blocks)


def tell(sheets: Sheet | Iterable[Sheet], *blocks: Block) -> None:
    """Now, or at their next login."""
    announce(None, *blocks, also=[sheets] if isinstance(sheets, Sheet) else sheets)


def postscript(sheet: Sheet, line: str) -> None:
    """As tell, but after all else that the action has to say."""
    keep_for_login([sheet], [line])
    recording.current().postscripts.append(lambda: send([sheet.puppet], line))


def is_online(sheet: Sheet) -> bool:
    sessions = evennia.SESSION_HANDLER.values()
    return sheet.body_id is not None and any(found.puid == sheet.body_id for found in sessions)


def is_about(sheet: Sheet) -> bool:
    """Whether their player is online, or has only lost their link."""
    return is_online(sheet) or lingering.is_lingering(sheet)


def ids_of_those_about() -> set[int | None]:
    """The body of everyone for whom `is_about` holds."""
    online = {found.puid for found in evennia.SESSION_HANDLER.values() if found.puid}
    return online | lingering.body_ids()


def connected(sheets: Iterable[Sheet]) -> list[DefaultObject]:
    """The bodies of NPCs, and of players online or lingering. Evennia is slow to load any other."""
    return [body for sheet in sheets if (sheet.npc or is_about(sheet)) and (body := sheet.puppet)]


def keep_for_login(sheets: Iterable[Sheet], blocks: Sequence[Block]) -> None:
    for sheet in dict.fromkeys(sheets):
        if not (sheet.npc or sheet.retired or is_online(sheet)):
            recording.current().appended += [
                Notice(sheet_id=sheet.pk, moment=recording.now(), text=text)
                for block in blocks
                if (text := as_news(block))
            ]


def as_news(block: Block) -> str | None:
    """Only a plain line waits for a login."""
    text = block.text if isinstance(block, Prompt) else block
    return text if isinstance(text, str) else None


def storytellers_in(*rooms: DefaultObject | None) -> list[DefaultObject]:
    return storytellers_among(occupants(*rooms))


def storytellers_among(present: Sequence[DefaultObject]) -> list[DefaultObject]:
    players = [*(body for body in present if body.sessions.count()), *lingering.among(present)]
    return [body for body in players if roles.holds_even_away(body, roles.Role.STORYTELLER)]


def storytellers_online() -> list[DefaultObject]:
    puppets = (session.puppet for session in evennia.SESSION_HANDLER.values() if session.puppet)
    return [body for body in puppets if roles.holds(body, roles.Role.STORYTELLER)]


def storytellers_about() -> list[DefaultObject]:
    """Those online, and those who have only lost their link."""
    waiting = filter(None, (sheet.puppet for sheet in lingering.everyone()))
    role = roles.Role.STORYTELLER
    return [
        *storytellers_online(),
        *(body for body in waiting if roles.holds_even_away(body, role)),
    ]


def alert_storytellers(text: str) -> None:
    """For what a storyteller must rule on. With none online, it waits for the first."""
    if online := storytellers_online():
        send(online, text)
    else:
        recording.current().appended.append(Notice(moment=recording.now(), text=text))


def deliver_notices(sheet: Sheet) -> None:
    if not _any_notice(sheet.pk):
        return
    waiting = Notice.objects.filter(sheet=sheet)
    if roles.holds(sheet.puppet, roles.Role.STORYTELLER):
        waiting |= Notice.objects.filter(sheet=None)
    if not (count := waiting.count()):
        return
    latest = reversed(waiting.order_by("-id")[:MOST_NOTICES_SHOWN])
    lines = [f"{notice.text} ({date_words(notice.moment)})" for notice in latest]
    if count > len(lines):
        lines.insert(0, f"[Time] {counted(count - len(lines), 'older notice')} came before these.")
    send([sheet.puppet], "[News] While you were away:", *lines)
    waiting.delete()
