"""Getting blocks of text to people, once what they report is committed."""

from collections.abc import Iterable, Sequence
from typing import Any

import evennia
from evennia.objects.objects import DefaultObject
from evennia.utils import logger

from maple_shade.rules.durations import date_words
from maple_shade.rules.phrases import counted
from maple_shade.wording.block_data import as_data
from maple_shade.wording.blocks import Block
from maple_shade.wording.layout import Screen, render
from maple_shade.world import recording
from maple_shade.world.kernel import hooks, roles
from maple_shade.world.models import Notice, Sheet

MOST_NOTICES_SHOWN = 60


def send(
    listeners: Iterable[DefaultObject],
    *blocks: Block,
    kind: str = "game",
    speaker: DefaultObject | None = None,
) -> None:
    """To each listener once, laid out for each of their screens."""
    # By identity, since Evennia keeps one instance of each object and is slow to hash it.
    players = (roles.player_of(body) for body in listeners if body is not None)
    ears = {id(player): player for player in players}.values()
    for body in ears:
        if getattr(body, "keeps_log", False):
            hooks.said_in(body, blocks, kind)
    if blocks:
        recording.after_commit(lambda: _deliver(ears, blocks, kind, speaker))


def _deliver(
    listeners: Iterable[DefaultObject],
    blocks: Sequence[Block],
    kind: str,
    speaker: DefaultObject | None,
) -> None:
    rendered: dict[Screen, tuple[str, dict[str, object]]] = {}
    unplayed = []
    for listener in listeners:
        if not (sessions := listener.sessions.all()) and listener.db_location_id:
            unplayed.append(listener)
        for session in sessions:
            screen = screen_of(session)
            if screen not in rendered:
                drawn = screen.wraps_itself and not screen.linear
                details: dict[str, object] = {
                    "type": kind,
                    **({"blocks": as_data(blocks)} if drawn else {}),
                }
                rendered[screen] = render(blocks, screen), details
            text, details = rendered[screen]
            listener.msg((text, dict(details)), from_obj=speaker, session=session)
    # Last, so that everyone has heard the question before an NPC answers it.
    if unplayed:
        _deliver_to_code(unplayed, blocks, kind, speaker)


def _deliver_to_code(
    listeners: Iterable[DefaultObject],
    blocks: Sequence[Block],
    kind: str,
    speaker: DefaultObject | None,
) -> None:
    """For a host's NPCs and props, which listen by overriding `msg` or `at_msg_receive`."""
    text = render(blocks, Screen(linear=True)).removesuffix("|n")
    for listener in listeners:
        try:
            listener.msg((text, {"type": kind}), from_obj=speaker)
        except Exception:
            logger.log_trace(f"{listener} could not take a message.")


def screen_of(session: Any) -> Screen:
    linear = bool(session.protocol_flags.get("SCREENREADER"))
    return Screen(linear, wraps_itself=str(session.protocol_key).startswith("web"))


def occupants(*rooms: DefaultObject) -> list[DefaultObject]:
    """With each room itself, which listens for the log of any scene in it."""
    present = (one for room in rooms if room for one in (*room.contents, room))
    return [one for one in present if one.db_destination_id is None]


def announce(room: DefaultObject, *blocks: Block, also: Iterable[Sheet] = ()) -> None:
    """To everyone in a room, and to those whom it concerns wherever they are."""
    also = list(also)
    send([*occupants(room), *connected(also)], *blocks)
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


def connected(sheets: Iterable[Sheet]) -> list[DefaultObject]:
    """The bodies of NPCs, and of players who are online. Evennia is slow to load any other."""
    return [sheet.puppet for sheet in sheets if sheet.npc or is_online(sheet)]


def keep_for_login(sheets: Iterable[Sheet], blocks: Sequence[Block]) -> None:
    for sheet in dict.fromkeys(sheets):
        if not (sheet.npc or sheet.retired or is_online(sheet)):
            recording.current().appended += [
                Notice(sheet_id=sheet.pk, moment=recording.now(), text=block)
                for block in blocks
                if isinstance(block, str)
            ]


def storytellers_in(*rooms: DefaultObject) -> list[DefaultObject]:
    present = (body for body in occupants(*rooms) if body.sessions.count())
    return [body for body in present if roles.holds(body, roles.Role.STORYTELLER)]


def storytellers_online() -> list[DefaultObject]:
    puppets = (session.puppet for session in evennia.SESSION_HANDLER.values() if session.puppet)
    return [body for body in puppets if roles.holds(body, roles.Role.STORYTELLER)]


def alert_storytellers(text: str) -> None:
    """For what a storyteller must rule on. With none online, it waits for the first."""
    if online := storytellers_online():
        send(online, text)
    else:
        recording.current().appended.append(Notice(moment=recording.now(), text=text))


def deliver_notices(sheet: Sheet) -> None:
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
