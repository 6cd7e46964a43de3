"""Reading the commands of other MUSH servers. habits.toml lists them."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

_REST = "..."
_IGNORED = "+@/"
_BLANK = re.compile(r"<(\w+)>")
_NAME = re.compile(r"[+@/&]?\w+(?:/\w+)?(?=[\s/=]|$)|--$|[-~\]&]")
_KEEP_ALIVE = re.compile(r"(?i:idle)$|(?:IDLE|@@)(?:\s|$)")


@dataclass(frozen=True, slots=True)
class Habit:
    names: tuple[str, ...]
    shape: str
    """Of what follows the name."""
    stands_for: str = ""
    advice: str = ""
    """With each line to type between backticks."""

    @property
    def usage(self) -> str:
        return f"{', '.join(self.names)} {self.shape}".strip()

    @property
    def instead(self) -> str:
        return self.advice.replace("`", "")

    def translated(self, rest: str) -> str | None:
        """Our line for this one, if what follows its name has the shape."""
        if self.shape == _REST:
            return self.stands_for.removesuffix(f" {_REST}") + rest
        if rest.startswith("/"):
            return None
        words = _filling(self.shape, rest.strip())
        return None if words is None else _BLANK.sub(lambda one: words[one[1]], self.stands_for)


def _filling(shape: str, text: str) -> dict[str, str] | None:
    """Each blank takes the text up to the mark that follows it. Only the last can hold an =."""
    opening, *pieces = _BLANK.split(shape)
    if not text.lower().startswith(opening):
        return None
    text, words = text[len(opening) :], {}
    for name, mark in zip(pieces[::2], pieces[1::2], strict=True):
        word, _, text = text.partition(mark) if mark else (text, "", "")
        if mark and "=" in word:
            return None
        words[name] = word.strip()
    fits = all(words.values()) and words.get("number", "0").isdecimal()
    return words if fits and not text else None


@cache
def every_habit() -> tuple[Habit, ...]:
    table = tomllib.loads(files(__package__).joinpath("habits.toml").read_text(encoding="utf-8"))

    def row(key: str, **meaning: str) -> Habit:
        names, _, shape = key.partition(" ")
        return Habit(tuple(names.split("|")), shape, **meaning)

    return (
        *(row(key, stands_for=line) for key, line in table["works"].items()),
        *(row(key, advice=advice) for key, advice in table["instead"].items()),
    )


@cache
def _by_name() -> Mapping[str, Sequence[Habit]]:
    named = defaultdict(list)
    for habit in every_habit():
        for name in habit.names:
            named[name].append(habit)
    return dict(named)


@dataclass(frozen=True, slots=True)
class HabitualLine:
    """A line that begins with the name of a habit."""

    name: str
    """As the table has it."""
    rest: str
    habits: Sequence[Habit]

    @property
    def translation(self) -> str | None:
        lines = (habit.translated(self.rest) for habit in self.habits if habit.stands_for)
        return next(filter(None, lines), None)

    @property
    def advice(self) -> str:
        """For when there is no translation."""
        if last := self.habits[-1].instead:
            return last
        forms = (f"{self.name} {habit.shape}".strip() for habit in self.habits)
        return f"Type: {', or '.join(forms)}"


def read_habit(line: str) -> HabitualLine | None:
    if not (found := _NAME.match(line)):
        return None
    for typed in (found[0], found[0].partition("/")[0], line[0]):
        for name in (typed.lower(), typed.lower().lstrip(_IGNORED)):
            # Only a mark is a name by itself, and never a word's first letter.
            if name in _by_name() and (typed != line[0] or not name.isalnum()):
                return HabitualLine(name, line[len(typed) :], _by_name()[name])
    return None


def is_keep_alive(line: str) -> bool:
    """IDLE and the comment @@, which clients send by themselves and which want no answer."""
    return bool(_KEEP_ALIVE.match(line.strip()))
