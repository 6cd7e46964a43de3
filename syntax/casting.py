"""Reading what is cast, and the options that follow its `=`."""

import re
from dataclasses import replace
from typing import Any

from maple_shade.rules import extended, magic
from maple_shade.rules.castings import Casting, Manner, Rank
from maple_shade.rules.character import Character
from maple_shade.rules.magic_tables import Cantrips, Evocations, Spells
from maple_shade.rules.names import choose, fold, matching, nearest, whole_number
from maple_shade.rules.phrases import listed, quoted
from maple_shade.rules.pools import Pool
from maple_shade.rules.power_rows import Power
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.vocabulary import refuse_if_overlong
from maple_shade.syntax.pools import parse_pool
from maple_shade.syntax.rolls import read_roll
from maple_shade.wording.player_text import inline

MOST_PIECES = 12
LONGEST_DESCRIPTION = 200
EASIEST, HARDEST = -3, 10
_MANNERS = ("coincidental", "vulgar", "witnessed")
_SYNONYMS = {"witnesses": "witnessed", "vulgar before witnesses": "witnessed", "open": "openly"}
_NUMBER = r"[-+]? ?[0-9][0-9.]*"
_RANK = re.compile(rf"(.*?) ?({_NUMBER})")
_BETWEEN_RANKS = re.compile(r"(?i),|(?<=[0-9]) ?(?:\+ ?|and |(?=[^\W\d]))")
_COUNTED = re.compile(rf"(?P<number>{_NUMBER}) ?(?:points? of )?(?P<word>[^\W\d][^+-]*)?")
_COUNTED_AFTER = re.compile(rf"(?P<word>[^\W\d][^+]*?) ?(?P<number>{_NUMBER})")
_RITUAL = re.compile(rf"(?:ritual )?to ?({_NUMBER})(?: in ?({_NUMBER})(?: rolls?)?)?")
# "for 2" is short for a power at a level.
_DESCRIPTION = re.compile(r"(?i)(?<=[ ,=])for (?![0-9] *(?:[,=]|$))(?P<text>[^=]*)")


def cut_description(typed: str) -> tuple[str, str]:
    """Apart from `for <description>`, which runs to the end, or to an `=` before the options."""
    if not (found := _DESCRIPTION.search(typed)):
        return typed, ""
    text = inline(found["text"], "A description", LONGEST_DESCRIPTION)
    if "," in text and (last := fold(text.rpartition(",")[2])) in _MANNERS:
        raise Refusal(f'Put "{last}" before the description, as in: ={last}, for <description>')
    return f"{typed[: found.start()]}{typed[found.end() :]}".strip(), text


def read_ranks(who: Character, typed: str) -> tuple[Rank, ...]:
    """From `forces 3, prime 2`."""
    known = magic.castable(who)
    pieces = [piece.strip() for piece in _BETWEEN_RANKS.split(typed) if piece.strip()]
    if not 0 < len(pieces) <= MOST_PIECES:
        raise Refusal(f"Name from 1 to {MOST_PIECES} powers, each with its level. {_hint(who)}")
    ranks = tuple(_rank(who, list(known), piece) for piece in pieces)
    names = [rank.trait for rank in ranks]
    if len(set(names)) < len(names):
        raise Refusal("Name each power once, at the highest level that you use.")
    caster = known[names[0]]
    alike = all(known[name] is caster for name in names)
    if names[1:] and not (alike and caster.spells):
        raise Refusal(f"{listed(names)} cannot be cast together.")
    return ranks


def _rank(who: Character, known: list[str], typed: str) -> Rank:
    refuse_if_overlong(typed)
    found = _RANK.fullmatch(typed)
    word = found[1] if found else typed
    held = [name for name in known if who.rating(name)]
    if not (names := _named(word, held) or _named(word, known)):
        if rows := matching(typed, who.book.powers):
            raise Refusal(f"{rows[0]} is in the tables. To use it: +use {rows[0]}")
        if not found and matching(word, _MANNERS):
            raise Refusal(f"Options go after =, as in: <power> <level>={word}")
        choose(word, known, "castable power", _hint(who))
    if names[1:]:
        raise Refusal(
            f"{quoted(word)} could be {listed(names[:MOST_PIECES], 'or')}. Type more of it."
        )
    name = names[0]
    if not found:
        raise Refusal(f"Give the level that you use, as in: {name} {max(1, who.rating(name))}")
    highest = who.book.traits[name].highest
    return Rank(name, whole_number(found[2], f"The level of {name}", 1, highest))


def _named(typed: str, names: list[str]) -> list[str]:
    """The last word of a long name is enough."""
    return matching(typed, names) or [name for name in names if matching(typed, name.split()[-1:])]


def _hint(who: Character) -> str:
    held = [f"{name} {dots}" for name in magic.castable(who) if (dots := who.rating(name))]
    return f"You have {listed(held)}." if held else "Your sheet has none. See +rule magic."


def read_options(who: Character, power: Power, typed: str, casting: Casting) -> Casting:
    """`casting` is as it would be with no options."""
    pieces = [" ".join(piece.split()) for piece in typed.split(",") if piece.strip()]
    if len(pieces) > MOST_PIECES:
        raise Refusal(f"A casting can have at most {MOST_PIECES} options.")
    options = _Options(who, power)
    for piece in pieces:
        options.read(piece)
    return options.applied_to(casting)


class _Options:
    def __init__(self, who: Character, power: Power) -> None:
        assert power.magic
        self.who, self.power, self.magic = who, power, power.magic
        self.chosen: dict[str, Any] = {}
        self.manners: set[str] = set()
        self.realms: list[str] = []
        self.takes_a_roll = isinstance(self.magic, Evocations) and power.name not in who.book.powers

    def read(self, typed: str) -> None:
        refuse_if_overlong(typed)
        text = typed.lower()
        if not (self._word(text) or self._ritual(text) or self._counted(text)):
            if self.takes_a_roll:
                self._roll(typed)
            else:
                raise self._unknown(typed)

    def applied_to(self, casting: Casting) -> Casting:
        if self.realms:
            self.chosen["realms"] = Pool.of(*dict.fromkeys(self.realms))
        casting = replace(casting, manner=self._manner(casting.manner), **self.chosen)
        if self.takes_a_roll and not casting.roll:
            raise Refusal(
                f"Name its roll after =, as in: {self.power.name}=stamina + survival vs 6"
            )
        return casting

    def _choose(self, field: str, value: object, what: str) -> None:
        if field in self.chosen:
            raise Refusal(f"{what} is given twice.")
        self.chosen[field] = value

    def _words(self) -> list[str]:
        manners = _MANNERS if isinstance(self.magic, Spells) else ()
        return [*manners, *magic.realms_for(self.who, self.power), "openly"]

    def _word(self, text: str) -> bool:
        found = matching(_SYNONYMS.get(fold(text), text), self._words())
        if len(found) != 1:
            return False
        if found[0] == "openly":
            self.chosen["openly"] = True
        elif found[0] in _MANNERS:
            self.manners.add(found[0])
        else:
            self.realms.append(found[0])
        return True

    def _manner(self, usual: Manner) -> Manner:
        """Witnesses matter only to a vulgar spell, so to name them alone is to say that it is."""
        if "coincidental" not in self.manners:
            if "witnessed" in self.manners:
                return Manner.WITNESSED
            return Manner.VULGAR if self.manners else usual
        if self.power.row.vulgar:
            raise Refusal(f"{self.power.name} is always vulgar.")
        if "vulgar" in self.manners:
            raise Refusal("A spell is coincidental or vulgar, not both.")
        return Manner.COINCIDENTAL

    def _ritual(self, text: str) -> bool:
        if not (isinstance(self.magic, Spells) and (found := _RITUAL.fullmatch(text))):
            return False
        goal = whole_number(found[1], "The successes to reach", 1, extended.MOST_SUCCESSES)
        self._choose("goal", goal, "The ritual's total")
        most = found[2] or str(extended.MOST_ROLLS)
        self.chosen["most_rolls"] = whole_number(
            most, "The number of rolls", 1, extended.MOST_ROLLS
        )
        return True

    def _counted(self, text: str) -> bool:
        """A word with a number before or after it."""
        if not (found := _COUNTED.fullmatch(text) or _COUNTED_AFTER.fullmatch(text)):
            return False
        word, number, way = found["word"], found["number"], self.magic
        if number[0] in "+-" and (not word or matching(word, ["difficulty"])):
            by = whole_number(number, "A change to the difficulty", EASIEST, HARDEST)
            self._choose("modifier", by, "The change to the difficulty")
        elif word and isinstance(way, Cantrips) and matching(word, ["bunk"]):
            self._choose("bunk", whole_number(number, "A bunk", 0, way.most_bunk), "The bunk")
        elif word and self._takes_points() and matching(word, [way.pool]):
            most = (
                way.most_points
                if isinstance(way, Spells)
                else self.who.book.traits[way.pool].highest
            )
            points = whole_number(number, f"The points of {way.pool}", 0, most)
            self._choose("points", points, way.pool)
        else:
            return False
        return True

    def _takes_points(self) -> bool:
        """They ease only a spell. With any other they pay for it, and a row has its own cost."""
        has_a_row = self.power.name in self.who.book.powers
        return bool(self.magic.pool) and (isinstance(self.magic, Spells) or not has_a_row)

    def _roll(self, typed: str) -> None:
        read = read_roll(typed)
        if read.at:
            raise Refusal(f"Name the target before =, as in: {self.power.name} on <name>=<pool>")
        if read.pool:
            self._choose("roll", parse_pool(self.who.book, read.pool), "The roll")
        if read.difficulty:
            self._choose("difficulty", read.difficulty, "The difficulty")

    def _unknown(self, typed: str) -> Refusal:
        problem = f"{quoted(typed)} is no option for {self.power.name}."
        words = {word.split()[0]: word for word in self._words()}
        if close := nearest(typed, words):
            return Refusal(f"{problem} Did you mean {words[close]}?")
        forms = self._words()
        forms += [f"2 {self.magic.pool}"] if self._takes_points() else []
        forms += ["to 10"] if isinstance(self.magic, Spells) else []
        forms += ["bunk 2"] if isinstance(self.magic, Cantrips) else []
        choices = listed([*forms, "+1 difficulty"], "or")
        return Refusal(f"{problem} Choose from {choices}, with commas between them.")
