"""Reading whom a page is for."""

import re
from collections.abc import Sequence

from maple_shade.rules.names import fold, matching, nearest
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.player_text import at_equals, plain
from maple_shade.world.community import pages, whereabouts
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.directory import Addressee

_WORD = re.compile(r"\w(?:[\w'.-]*\w)?")
_SHORTEST_START = 2
_SHORTEST_SLIP = 4
_ADDRESS = re.compile(r"(?:staff|admins?|storytellers?|[#*]\w+)\b", re.IGNORECASE)
"""How other games' players address a page."""
_EVERYDAY = frozenset(
    """ah all am an and any are as at be but by can did do for get go got ha had has he her here hey
    hi him his how if in is it just let may me my no not now of oh ok on one or out see she so that
    the then they this to up was we well what when who why will yes you""".split()  # noqa: SIM905
)
"""Taken for a name only when they are one in full."""


def address(actor: Actor, typed: str, command: str) -> tuple[list[Addressee], str]:
    """Whom a page is for, and its text. If that is in doubt, it refuses and asks."""
    names, text = at_equals(typed) or ("", typed)
    # No name begins as a pose does, or holds the ? of a link that was pasted in part.
    if names.startswith((":", ";")) or re.search(r"\?\w+$", names[-80:]):
        names, text = "", typed
    try:
        if names:
            told = _named(actor, plain(names), command)
        elif typed.startswith("="):
            told = _last(actor, command)
        else:
            told, text = _unaddressed(actor, typed, command)
        pages.must_be_connected(told)
        if not text:
            raise Refusal(f"There is nothing to send. Type: {command} <names>=<text>")
    except Refusal:
        # They may not notice, and go on as if it had been sent.
        actor.player.ndb.page_missed = True
        raise
    return told, text


def _named(actor: Actor, names: str, command: str) -> list[Addressee]:
    try:
        return actor.directory(shown=True).several(names)
    except Refusal as refusal:
        if not (last := listed(pages.last_names(actor))):
            raise
        hint = f"If that was all text for {last}, begin with an =: {command} =<text>"
        raise Refusal(*refusal.reasons, hint) from None


def _unaddressed(actor: Actor, typed: str, command: str) -> tuple[list[Addressee], str]:
    """For a line with no =, which Evennia's players begin with a name and a MUSH's do not."""
    last, missed = pages.last_names(actor), actor.player.ndb.page_missed
    words = [] if typed[0] in ":;" else _WORD.findall(plain(typed[:200]))
    opening = _opening(actor, words)
    if len(opening) == 1:
        ((one, length),) = opening.items()
        *head, text = typed.split(maxsplit=length)
        fresh = not (last or missed or actor.player.ndb.pages)
        in_full = fold(plain(" ".join(head))) == fold(one.name)
        if in_full and last == [one.name] and (second := _opening(actor, words[length:])):
            opening |= second
        elif in_full and (fresh or last == [one.name]):
            return [one], text
    if not opening and fold("".join(words[:1])) == "to":
        words = words[1:]
        opening = _opening(actor, words)
    meant = [one.name for one in opening] or _resembled(words[:1])
    if others := [name for name in meant if [name] != last]:
        ways = [f"To page {name}: {command} {name}=<text>" for name in others[:3]]
        if last:
            ways.append(f"To send all of it to {listed(last)}: {command} =<text>")
        raise Refusal("Not sent: whom is it for?", *ways)
    if last and _ADDRESS.match(typed):
        raise Refusal(
            f"Not sent: whom is it for? Type: {command} <names>=<text>",
            f"To send all of it to {listed(last)}: {command} =<text>",
        )
    if last and missed and not meant:
        raise Refusal(
            "Not sent: your last page did not go, so whom is this one for?",
            f"To send it to {listed(last)}: {command} =<text>",
        )
    return _last(actor, command), typed


def _opening(actor: Actor, words: Sequence[str]) -> dict[Addressee, int]:
    named = actor.directory(shown=True).opening(words)
    return {one: length for one, length in named.items() if one.masked or not one.sheet.npc}


def _resembled(words: Sequence[str]) -> list[str]:
    """The connected players whose names a word begins, or is a slip for."""
    word = fold("".join(words))
    if len(word) < _SHORTEST_START or word in _EVERYDAY:
        return []
    names = [sheet.name for sheet in whereabouts.online()]
    slip = nearest(word, names, likeness=0.8) if len(word) >= _SHORTEST_SLIP else None
    swapped = [name for name in names if sorted(fold(name)) == sorted(word)]
    return matching(word, names) or swapped or ([slip] if slip else [])


def _last(actor: Actor, command: str) -> list[Addressee]:
    if told := pages.last_addressees(actor):
        return told
    raise Refusal(f"Something is missing. Type: {command} <names>=<text>")
