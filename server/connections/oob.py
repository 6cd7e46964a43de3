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
from maple_shade.world.rolls import throwing

feed.listen()


def supports_set(session: Any, *packages: object, **_: object) -> None:
    """Core.Supports.Set: with "Maple 1" among the packages, the panel is sent."""
    (feed.subscribe if _ours_among(packages) else feed.unsubscribe)(session)


def supports_add(session: Any, *packages: object, **_: object) -> None:
    """Core.Supports.Add: with "Maple 1" among the packages, the panel is sent."""
    if _ours_among(packages):
        feed.subscribe(session)


def supports_remove(session: Any, *packages: object, **_: object) -> None:
    """Core.Supports.Remove: with "Maple" among the packages, the panel stops."""
    if _ours_among(packages):
        feed.unsubscribe(session)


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


def _ours_among(packages: tuple[object, ...]) -> bool:
    return any(str(package).lower().split()[:1] == ["maple"] for package in packages)


def _commands(body: DefaultObject) -> Iterator[str]:
    held = {role for role in Role if roles.holds(body, role)}
    for command in (*body.cmdset.current, *body.account.cmdset.current):
        allowed = getattr(command, "role", Role.PLAYER) in held and command.access(body, "cmd")
        if allowed and command.auto_help:
            yield command.key
            yield from (alias for alias in command.aliases if alias.startswith("+"))
            verbs = getattr(command, "verbs", {})
            yield from (f"{command.key}/{verb}" for verb, role in verbs.items() if role in held)
