"""A scene's log, as it is read back."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from maple_shade.rules.phrases import listed
from maple_shade.wording.blocks import Block, Speech
from maple_shade.wording.colours import Run, colourless, edited
from maple_shade.wording.community.stamps import stamp_words
from maple_shade.wording.rolls.lines import Shown, roll_line, roll_words
from maple_shade.wording.tags import players_lines, words_of

_LOGGED_ROLL = re.compile(r"\broll\s*#\s*\w+\s*:", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class LoggedPose:
    text: str
    author: str
    edited: bool
    withdrawn: bool
    posted: int | None
    """When, in real time, if it is a post in a slow scene."""

    @property
    def byline(self) -> str:
        """A post may begin with anyone's name, so the game says whose it is."""
        return f"{self.author}, {stamp_words(self.posted)}" if self.posted else ""

    @property
    def lines(self) -> list[list[Run]]:
        """None of them can pass for a roll."""
        return list(players_lines(self.text))

    @property
    def prose(self) -> str:
        """Without colour."""
        return "\n".join(map(words_of, self.lines))

    @property
    def note(self) -> str:
        if self.withdrawn:
            return f"{self.author} withdrew a pose" if self.author else "a pose was withdrawn"
        return "edited" if self.edited else ""


@dataclass(frozen=True, slots=True)
class LoggedThrow:
    roll: Shown


@dataclass(frozen=True, slots=True)
class LoggedAccount:
    """The game's own words, with any rolls that they tell of."""

    lines: Sequence[str]
    rolls: Sequence[Shown]

    @property
    def note(self) -> str:
        void = listed(shown.number for shown in self.rolls if shown.void)
        return f"A storyteller undid this. Void: {void}." if void else ""


type Logged = LoggedPose | LoggedThrow | LoggedAccount


def replayed(logged: Logged, tag: str = "[Log]") -> Iterator[Block]:
    """Under a tag, so that what is old or elsewhere is never taken for what happens here."""
    match logged:
        case LoggedPose() if logged.byline:
            # Nobody saw a slow scene's rolls made, so a post never shares their tag.
            yield f"{tag} {logged.byline}:"
            yield Speech(_with_note(logged.text, logged.note), "[Post]")
        case LoggedPose():
            yield Speech(_with_note(_with_rolls_quoted(logged.text), logged.note), tag)
        case LoggedThrow(roll):
            yield f"{tag} {roll_words(roll)}"
        case LoggedAccount():
            yield from (f"{tag} {line}" for line in (*logged.lines, logged.note) if line)


def _with_rolls_quoted(text: str) -> str:
    quotes: dict[int, str] = {}
    for found in _LOGGED_ROLL.finditer(colourless(text)):
        quotes |= {found.start(): f'"{found[0][0]}', found.end() - 1: ':"'}
    return edited(text, quotes)


def as_text(logged: Logged) -> str:
    """A paragraph of a log that is downloaded."""
    match logged:
        case LoggedPose():
            written = _with_note(logged.prose, logged.note)
            return f"[Post] {logged.byline}:\n{written}" if logged.byline else written
        case LoggedThrow(roll):
            line = roll_line(roll)
            return f"{line.text} -> {line.verdict}"
        case LoggedAccount():
            return "\n".join(filter(None, (*logged.lines, logged.note)))


def _with_note(text: str, note: str) -> str:
    return f"{text} ({note})".lstrip() if note else text
