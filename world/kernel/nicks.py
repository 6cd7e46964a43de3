"""Filling in players' nicks, at a bounded cost. They are stored as Evennia stores them."""

import fnmatch
import re
from collections.abc import Iterable
from functools import lru_cache

from evennia.accounts.accounts import DefaultAccount
from evennia.objects.objects import DefaultObject
from evennia.typeclasses.attributes import NickHandler

from maple_shade.rules.refusal import Refusal
from maple_shade.wording.player_text import LONGEST_LINE
from maple_shade.world.kernel import messages

MOST_NICKS = 100
LONGEST_PATTERN = 100
LONGEST_REPLACEMENT = 2000
BLANK = re.compile(r"\$([1-9][0-9]?)")

_MOST_COMPARISONS = 2_000_000
"""Of one character with another, for one line. Nicks with one blank, at their end, need none."""
_GAP = re.compile(r"(\$[1-9][0-9]?|\*)")
_MADE_FROM_A_GLOB = "(?s:"
_MENDS_NICKS = re.compile(r"nick(s|name)?(/| |$)", re.IGNORECASE)
_FLAGS = re.IGNORECASE | re.DOTALL


class BoundedNicks(NickHandler):
    """Evennia's own patterns backtrack without end, and its replacements are format strings."""

    def nickreplace(
        self,
        raw_string: str,
        categories: str | Iterable[str] = ("inputline", "channel"),
        include_account: bool = True,
    ) -> str:
        """A line that is refused comes back empty, and its typist is told why."""
        if _MENDS_NICKS.match(raw_string):
            return raw_string
        kinds = [categories] if isinstance(categories, str) else list(categories)
        account = getattr(self.obj, "account", None) if include_account else None
        handlers = [self, account.nicks] if account else [self]
        stored = {
            nick.key: nick
            for handler in handlers
            for kind in kinds
            for nick in handler.backend.get(None, kind)
        }
        try:
            filled = _filled(raw_string, (nick.value for nick in stored.values()))
        except Refusal as refusal:
            messages.send([self.obj], *refusal.reasons)
            messages.note_refusal(self.obj)
            return ""
        if filled != raw_string and "inputline" in kinds:
            # The parser is given only what it became, and has to judge what was typed.
            self.obj.ndb.nicked = raw_string, filled
        return filled


def as_typed(owner: DefaultObject | DefaultAccount, line: str) -> str:
    """The line that is being parsed, before any nick was filled in. Ask only once."""
    if not (nicked := owner.ndb.nicked):
        return line
    typed, filled = nicked
    owner.ndb.nicked = None
    return typed.strip() if filled.strip() == line else line


def must_have_room(owner: DefaultObject | DefaultAccount, more: int) -> None:
    if len(owner.nicks.all()) + more > MOST_NICKS:
        raise Refusal(f"You can have at most {MOST_NICKS} nicks and channel aliases. See nicks.")


def _filled(line: str, nicks: Iterable[tuple[str, str, str, str]]) -> str:
    comparisons = 0
    for regex, _, pattern, replacement in nicks:
        start, whole, sought = _compiled(pattern, regex.startswith(_MADE_FROM_A_GLOB))
        if not start.match(line):
            continue
        if (comparisons := comparisons + sought * len(line)) > _MOST_COMPARISONS:
            raise Refusal("Too many of your nicks might fit a line that long. Delete some.")
        if found := whole.fullmatch(line):
            return _replaced(replacement, found.groupdict(""))
    return line


def _replaced(replacement: str, words: dict[str, str]) -> str:
    parts = BLANK.split(replacement)
    parts[1::2] = (words.get(f"arg{number}", "") for number in parts[1::2])
    if (length := sum(map(len, parts))) > LONGEST_LINE:
        raise Refusal(
            f"A line can be at most {LONGEST_LINE:,} characters, and your nick made that one "
            f"{length:,}."
        )
    return "".join(parts)


@lru_cache(maxsize=8192)
def _compiled(pattern: str, is_glob: bool) -> tuple[re.Pattern[str], re.Pattern[str], int]:
    """What a line must start with, what it must be, and how many characters are searched for."""
    if not is_glob:
        # Only code makes these: a channel's alias is one.
        return re.compile(""), re.compile(pattern, _FLAGS), 0
    head, *rest = _GAP.split(pattern)
    steps, seen = [_literal(head)], set[str]()
    for gap, after in zip(rest[::2], rest[1::2], strict=True):
        skipped = ".*?" if gap == "*" else ".+?" if gap in seen else f"(?P<arg{gap[1:]}>.+?)"
        steps.append(skipped + _literal(after))
        seen.add(gap)
    # The earliest fit of each piece is always the best, so none but the last is tried twice.
    whole = "".join(f"(?>{step})" for step in steps[:-1]) + steps[-1]
    return re.compile(steps[0], _FLAGS), re.compile(whole, _FLAGS), sum(map(len, rest[1::2]))


def _literal(piece: str) -> str:
    """With ? and [abc] as in a glob, and a space for any run of spaces."""
    words = (
        fnmatch.translate(word).removeprefix(_MADE_FROM_A_GLOB).rpartition(")")[0]
        for word in re.split(" +", piece)
    )
    return r"(?<!\s)\s++".join(words)
