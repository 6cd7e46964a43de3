"""Reading a roll as it is typed: its pool, its clauses and its switches."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field

from maple_shade.rules import classic
from maple_shade.rules.book import Rulebook
from maple_shade.rules.names import whole_number
from maple_shade.rules.phrases import quoted
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import HIGHEST_DIFFICULTY, Switches, System
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.terms import Tally, Term, Topic
from maple_shade.syntax.effects import cut_at
from maple_shade.syntax.pools import parse_pool

CHOICE_FLAGS = {
    "wp": "wp",
    "willpower": "wp",
    "specialty": "spec",
    "lucky": "lucky",
    "steadfast": "steadfast",
    "shaken": "shaken",
    "nowounds": "nowound",
}
ROLL_FLAGS = {
    **CHOICE_FLAGS,
    "classic": "classic",
    "cofd": "cofd",
    "chronicles": "cofd",
    "8-again": "8",
    "8again": "8",
    "9-again": "9",
    "9again": "9",
    "10-again": "10",
    "10again": "10",
    "0-again": "0",
    "no-again": "0",
    "noagain": "0",
    "rote": "rote",
    "dramatic": "dramatic",
}
AGAINST = re.compile(r"\bagainst\b", re.IGNORECASE)
_A_REMARK = re.compile(r"\b(?:for|using)\b", re.IGNORECASE)
_LAST_DIFFICULTY = re.compile(r"(?: (?:versus|vs\.?|difficulty|diff)|[@=]) ?[0-9]+$", re.IGNORECASE)
_AGAINS = {"0", "8", "9", "10"}
_IMPLY_CHRONICLES = {"cofd", "rote", "dramatic", *_AGAINS}
_DIFFICULTY = re.compile(
    r"(?:(?<![^\W\d])(?:versus|vs|difficulty|diff)(?![^\W\d])\.? *(?:diff\w*?(?![^\W\d]))?|@)"
    r" *=? *([+-]? *[^ =]*(?: *[+-] *[0-9]+)*)"
    r"|>?= *([+-]? *[0-9][^ =]*)",
    re.IGNORECASE,
)
_SHORT_DIFFICULTY = re.compile(r"(?:/| (?:t|tn|target|v|dc)) ?([0-9]+)$", re.IGNORECASE)
"""It ends the pool, and so is never part of a name, as in "at Unit T8"."""
_LONGEST_ENDING = 30


@dataclass(slots=True)
class RollText:
    pool: str
    difficulty: int | None = None
    at: str = ""
    numbers: dict[str, str] = field(default_factory=dict)
    """Clauses such as `to 10`, by their word."""


def cut_audience(text: str) -> tuple[str, str | None]:
    """Apart from `=<names>`, which is told from `=8` by having no number."""
    found = re.search(r"=(?! *[+-]? *[0-9])([^=]*)", text)
    return (text.replace(found[0], " ", 1), found[1].strip()) if found else (text, None)


@dataclass(frozen=True, slots=True)
class Remarks:
    """What a roll is for, and the sources that it claims, as typed."""

    reason: str | None = None
    using: str | None = None


def cut_remarks(text: str, names: Callable[[str], Iterable[str]]) -> tuple[str, Remarks]:
    """Apart from `using <source>` and `for <reason>`. `names` gives any that hold such a word."""
    if not _A_REMARK.search(text):
        return text, Remarks()
    text, reason = cut_at("for", text, names("for"))
    text, using = cut_at("using", text, names("using"))
    # A difficulty can come last, after either.
    kept = []
    for remark in (reason, using):
        ending = _LAST_DIFFICULTY.search(remark or "")
        kept.append(remark[: ending.start()].strip() if remark and ending else remark)
        text += ending[0] if ending else ""
    return text, Remarks(*kept)


def read_roll(text: str, number_words: Collection[str] = ()) -> RollText:
    if AGAINST.search(text):
        raise Refusal(
            "Only a plain +roll can be a contest, and of two sides: "
            "+roll <pool> against <name>:<pool>"
        )
    read = RollText("")
    for word in number_words:
        if found := re.search(rf"\b{word} *([+-]?[0-9]\S*)", text, re.IGNORECASE):
            read.numbers[word] = found[1]
            text = text.replace(found[0], " ", 1)
    given = [first or second for first, second in _DIFFICULTY.findall(text)]
    pool, *at = re.split(
        r"(?<=[^ +-]) +at +(?![ +-])", _DIFFICULTY.sub(" ", text), maxsplit=1, flags=re.IGNORECASE
    )
    read.pool, read.at = pool.strip(), "".join(at).strip()
    while short := _SHORT_DIFFICULTY.search(read.pool[-_LONGEST_ENDING:]):
        read.pool = read.pool.removesuffix(short[0]).strip()
        given.append(short[1])
    if len(given) > 1:
        raise Refusal("The difficulty is given twice.")
    if given and given[0].strip()[:1].isalpha():
        raise Refusal(
            "A difficulty is a number, as in vs 7. "
            "For a contest: +roll <pool> against <name>:<pool>"
        )
    if given:
        read.difficulty = whole_number(given[0], "The difficulty", 1, HIGHEST_DIFFICULTY)
    return read


def read_roll_number(typed: str) -> tuple[int, bool]:
    """The number, and whether it is a secret roll's."""
    found = re.fullmatch(r"(?:roll)? *#? *(s?) *([0-9]{1,15})", typed, re.IGNORECASE)
    if not found:
        raise Refusal(f"{quoted(typed)} is not a roll number. Write it like +why 41.")
    return int(found[2]), bool(found[1])


def switches_from(flags: Collection[str]) -> Switches:
    agains = _AGAINS.intersection(flags)
    if len(agains) > 1:
        raise Refusal("Choose one of /8, /9 and /0.")
    return Switches(
        willpower="wp" in flags,
        specialty="spec" in flags,
        lucky="lucky" in flags,
        steadfast="steadfast" in flags,
        shaken="shaken" in flags,
        no_wound="nowound" in flags,
        again=int(next(iter(agains), 10)),
        rote="rote" in flags,
        dramatic="dramatic" in flags,
    )


def system_for(book: Rulebook, flags: Collection[str], difficulty: int | None) -> System:
    if not _IMPLY_CHRONICLES.intersection(flags):
        asked = difficulty is not None or {"classic", "spec", "lucky"}.intersection(flags)
        return System.CLASSIC if asked else book.settings.default_system
    if difficulty is not None:
        raise Refusal("Chronicles rolls have no difficulty. Add or take away dice instead.")
    if "classic" in flags:
        raise Refusal("/classic cannot go with a Chronicles switch.")
    return System.CHRONICLES


def request_for(
    book: Rulebook, read: RollText, flags: Collection[str], system: System | None = None
) -> RollRequest:
    difficulty = classic.STANDARD
    if read.difficulty is not None:
        difficulty = Tally((Term(read.difficulty, "as called", Topic.DICE),))
    return RollRequest(
        parse_pool(book, read.pool),
        system or system_for(book, flags, read.difficulty),
        difficulty,
        switches_from(flags),
    )
