"""The shapes that output takes. No text in them is markup: layout.py adds that."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal


@dataclass(frozen=True, slots=True)
class Heading:
    text: str


@dataclass(frozen=True, slots=True)
class Fields:
    """Labelled values, one to a line. A row with an empty value is left out."""

    rows: Sequence[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Table:
    """Columns; for a screen reader, each row is a sentence that names them."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True, slots=True)
class Speech:
    """What a player wrote, after a tag that the game vouches for, such as <OOC>.

    Its text alone may hold the marks of colours.py.
    """

    text: str
    tag: str = ""


@dataclass(frozen=True, slots=True)
class RollLine:
    """One line, so that a client's trigger or a search of a log finds it whole."""

    text: str
    verdict: str
    tone: Literal["good", "plain", "bad"]


@dataclass(frozen=True, slots=True)
class Prompt:
    """What can be typed next. It is no part of the story, so no log keeps it."""

    text: str


@dataclass(frozen=True, slots=True)
class Offer:
    """What can be done with `text`, which its reader typed. The web client makes buttons of it."""

    text: str
    choices: Sequence[tuple[str, str]]
    """Each is a label and a command."""


class MessageKind(StrEnum):
    """What a message is. Clients and hosts' NPCs are sent the value, as its `type`."""

    NOTICE = "game"
    HELP = "help"
    ROLL = "roll"
    COMBAT = "combat"
    SAY = "say"
    POSE = "pose"
    EMIT = "emit"
    OOC = "ooc"
    WHISPER = "whisper"
    PAGE = "page"
    REPLAY = "replay"

    @property
    def is_kept(self) -> bool:
        """Whether it is shown again to someone who missed it."""
        return self not in (MessageKind.HELP, MessageKind.REPLAY)

    @property
    def is_story(self) -> bool:
        return self not in (MessageKind.OOC, MessageKind.PAGE, MessageKind.HELP)

    @property
    def is_in_character(self) -> bool:
        return self in (MessageKind.SAY, MessageKind.POSE, MessageKind.EMIT, MessageKind.WHISPER)

    @property
    def can_be_ignored(self) -> bool:
        """What is said to a room in character reaches all, or the story would come apart."""
        return self in (MessageKind.OOC, MessageKind.WHISPER, MessageKind.PAGE)


type Block = str | Heading | Fields | Table | Speech | RollLine | Prompt | Offer
"""A bare string is a paragraph. One that others see unasked begins with a [Tag].

One that is indented is laid out by hand, and is fitted along with its indented neighbours.
"""
