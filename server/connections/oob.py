"""What the web client and GMCP clients can ask for. docs/web.md lists the messages."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from evennia.objects.objects import DefaultObject

from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.rolls import read_roll_number
from maple_shade.wording.block_data import as_data
from maple_shade.wording.blocks import Block
from maple_shade.wording.player_text import plain
from maple_shade.wording.rolls.lines import why
from maple_shade.world import house_rules
from maple_shade.world.kernel import roles, sheets
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.roles import Role
from maple_shade.world.panel import feed, parts, void_rolls
from maple_shade.world.panel.standard_parts import GMCP_MESSAGES
from maple_shade.world.rolls import throwing

feed.listen()


def supports_set(session: Any, *packages: object, **_: object) -> None:
    """Core.Supports.Set: sends these packages, such as "Char 1" or "Maple 1", and no others."""
    modules = _modules(packages)
    (feed.subscribe if "maple" in modules else feed.unsubscribe)(session)
    feed.change_standard(session, begin=_messages_of(modules), end=GMCP_MESSAGES)


def supports_add(session: Any, *packages: object, **_: object) -> None:
    """Core.Supports.Add: sends these packages too."""
    if "maple" in (modules := _modules(packages)):
        feed.subscribe(session)
    feed.change_standard(session, begin=_messages_of(modules))


def supports_remove(session: Any, *packages: object, **_: object) -> None:
    """Core.Supports.Remove: stops these packages."""
    if "maple" in (modules := _modules(packages)):
        feed.unsubscribe(session)
    feed.change_standard(session, end=_messages_of(modules))


def ping(session: Any, *_: object, **__: object) -> None:
    """Core.Ping: answered with Core.Ping, so that a client can time the round trip."""
    session.msg(ping={})


def keepalive(session: Any, *_: object, **__: object) -> None:
    """Core.KeepAlive: as `idle`, it holds off a timeout but not the idle time that others see."""
    session.update_session_counters(idle=True)


def maple_why(session: Any, number: object = "", *_: object, **__: object) -> None:
    """Maple.Why: what +why says of the roll with this number."""
    typed = plain(str(number)[:40])
    blocks: list[Block] = ["Log in first."]
    if body := session.puppet:
        try:
            actor = Actor(body, sheets.sheet_of(body))
            blocks = why(throwing.numbered(actor, *read_roll_number(typed)))
        except Refusal as refusal:
            blocks = [*refusal.reasons]
    feed.send(session, "why", {"number": typed, "blocks": as_data(blocks)})


def maple_void(session: Any, *labels: object, **_: object) -> None:
    """Maple.Void: which of the rolls with these numbers were undone."""
    numbers = []
    for label in labels[: void_rolls.MOST_ASKED]:
        with suppress(Refusal):
            numbers.append(read_roll_number(plain(str(label)[:40])))
    if body := session.puppet:
        feed.send(session, "void", {"rolls": void_rolls.seen_by(body, void_rolls.among(numbers))})


def maple_clock(session: Any, *_: object, **__: object) -> None:
    """Maple.Clock: the clock again, for a device that has been asleep."""
    if session.puppet:
        feed.send_clock(session, parts.clock_part())


def maple_words(session: Any, *_: object, **__: object) -> None:
    """Maple.Words: the commands and traits that a client can complete."""
    if body := session.puppet:
        words = {"commands": sorted({*_commands(body)}), "traits": [*house_rules.book().traits]}
        feed.send(session, "words", words)


def _modules(packages: tuple[object, ...]) -> set[str]:
    """Without their versions, and spelt as Evennia spells its messages."""
    return {word.replace(".", "_") for one in packages for word in str(one).lower().split()[:1]}


def _messages_of(modules: set[str]) -> list[str]:
    beginnings = tuple(f"{module}_" for module in modules)
    return [name for name in GMCP_MESSAGES if f"{name}_".startswith(beginnings)]


def _commands(body: DefaultObject) -> Iterator[str]:
    held = {role for role in Role if roles.holds(body, role)}
    for command in (*body.cmdset.current, *body.account.cmdset.current):
        allowed = getattr(command, "role", Role.PLAYER) in held and command.access(body, "cmd")
        if allowed and command.auto_help:
            yield command.key
            yield from (alias for alias in command.aliases if alias.startswith("+"))
            verbs = getattr(command, "verbs", {})
            yield from (f"{command.key}/{verb}" for verb, role in verbs.items() if role in held)
