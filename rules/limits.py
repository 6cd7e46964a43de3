"""Things that may be done only so often."""

from dataclasses import dataclass, replace

from maple_shade.rules.character import Character
from maple_shade.rules.durations import DAY, HOUR, month_start, when_words


@dataclass(frozen=True, slots=True)
class Limit:
    name: str
    """Stored on sheets."""
    times: int
    seconds: int | None
    """How long a use counts; None for the rest of the calendar month."""

    def _lapses(self, used: int) -> int:
        return month_start(used, 1) if self.seconds is None else used + self.seconds

    def _counting(self, who: Character, now: int) -> tuple[int, ...]:
        return tuple(used for used in who.uses.get(self.name, ()) if self._lapses(used) > now)

    def left(self, who: Character, now: int) -> int:
        return self.times - len(self._counting(who, now))

    def free_at(self, who: Character, now: int) -> int:
        return self._lapses(self._counting(who, now)[0])

    def next_use(self, who: Character, now: int) -> str:
        return when_words(self.free_at(who, now), now)

    def use(self, who: Character, now: int) -> Character:
        return replace(who, uses={**who.uses, self.name: (*self._counting(who, now), now)})


LUCKY = Limit("Lucky", 3, None)
SELF_CONFIDENT = Limit("Self-Confident", 3, HOUR)
DRAMATIC_BEAT = Limit("Dramatic Beat", 1, DAY)
RESEARCH = Limit("Research", 1, HOUR)


def beat_from(condition: str) -> Limit:
    return Limit(f"{condition} Beat", 1, DAY)


def refill_from(tactic: str) -> Limit:
    return Limit(f"{tactic} refill", 1, DAY)
