"""What someone asks of the journal or of the rolls, and how that is said back to them."""

from dataclasses import dataclass
from enum import StrEnum

from maple_shade.rules.durations import date_words
from maple_shade.wording.community.stamps import stamp_words


class EntryKind(StrEnum):
    SHEET = "sheet"
    TRAITS = "traits"
    HEALTH = "health"
    POOLS = "pools"
    EFFECTS = "effects"
    MONEY = "money"
    GEAR = "gear"
    EXPERIENCE = "experience"
    APPROVAL = "approval"
    ROLLS = "rolls"
    FIGHTS = "fights"
    TACTICS = "tactics"
    FACTIONS = "factions"
    SECRETS = "secrets"
    CLAIMS = "claims"
    UNDONE = "undone"


class StoredRollKind(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"
    BOTCH = "botch"
    PUBLIC = "public"
    PRIVATE = "private"
    SECRET = "secret"
    VOID = "void"


@dataclass(frozen=True, slots=True)
class Period:
    """From `start` until just before `end`. Either may be open."""

    start: int | None = None
    end: int | None = None
    ic: bool = False

    @property
    def words(self) -> str:
        told = ic_words if self.ic else stamp_words
        ends = (("from", self.start), ("until", self.end))
        return " ".join(f"{word} {told(moment)}" for word, moment in ends if moment is not None)


@dataclass(frozen=True, slots=True)
class RecordQuery[Kind]:
    """Names are still as they were typed, since finding them takes the database."""

    character: str = ""
    author: str = ""
    room: str = ""
    kind: Kind | None = None
    period: Period = Period()
    words: str = ""
    anywhere: bool = True
    """If not, one that names no character, author or room is about the asker's own room."""

    @property
    def is_local(self) -> bool:
        return not (self.anywhere or self.character or self.author or self.room)

    @property
    def is_narrowed(self) -> bool:
        return bool(self.author or self.kind or self.period.words or self.words)

    def described(self, character: str, author: str, room: str) -> str:
        """With the names that were found."""
        parts = (
            character and f"for {character}",
            author and f"by {author}",
            room and f"in {room}",
            "here" if self.is_local else "",
            self.kind and f"kind {self.kind}",
            self.words and f'with "{self.words}"',
            self.period.words,
        )
        return ", ".join(part for part in parts if part)


def ic_words(moment: int) -> str:
    return f"{date_words(moment)} IC"


def both_times(real: int, ic: int) -> str:
    return f"{stamp_words(real)} ({ic_words(ic)})"
