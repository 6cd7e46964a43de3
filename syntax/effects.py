"""Reading a ruling, and the effects that a roller claims."""

import re
from collections.abc import Callable, Iterable

from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character
from maple_shade.rules.effect_phrases import read_undotted
from maple_shade.rules.effects import KnownTo
from maple_shade.rules.names import beginning, choose, matching, spelt, with_word
from maple_shade.rules.phrases import quoted
from maple_shade.rules.power_rows import MOST_RESULTS, Power
from maple_shade.rules.powers import knows
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.result_phrases import cut_stacks, read_result, read_span
from maple_shade.rules.results import Lasts, Result

_MOST_WORDS = 20
_PIECE = re.compile(r'(?:"[^"]*"|[^;])+')
_ENDING = re.compile(r"(.*) for ((?:[-+0-9]|an? |the |scene).*|\S*)", re.IGNORECASE)


def _each[Read](typed: str, read: Callable[[str], Read]) -> list[Read]:
    """Phrases joined by `;`, with every fault at once."""
    pieces = [piece.strip() for piece in _PIECE.findall(typed) if piece.strip()] or [""]
    if len(pieces) > MOST_RESULTS:
        raise Refusal(f"A ruling can have at most {MOST_RESULTS} phrases.")
    found, problems = [], []
    for piece in pieces:
        try:
            found.append(read(piece))
        except Refusal as refusal:
            problems.append(f"In {quoted(piece)}: {refusal}" if pieces[1:] else str(refusal))
    refuse_if_any(problems)
    return found


def read_results(book: Rulebook, typed: str) -> list[Result]:
    return _each(typed, lambda piece: read_result(piece, book.vocabulary))


def read_ruling(book: Rulebook, typed: str) -> list[Lasts]:
    """From `<effect>[; <effect>...] [for <duration>][, stacks]`."""
    typed, stacks = cut_stacks(typed)
    ending = _ENDING.fullmatch(typed)
    if (ending and ";" in ending[2]) or (ending and _ENDING.fullmatch(ending[1])):
        raise Refusal("One duration covers all of a ruling's effects. Put it last.")
    span = read_span(ending[2]) if ending else None
    effects = _each(ending[1] if ending else typed, lambda one: read_undotted(one, book.vocabulary))
    return [Lasts(effect, span, stacks=stacks) for effect in effects]


def cut_reason(typed: str) -> tuple[str, str]:
    """Apart from `/<reason>`. A slash within quotes is part of what is told."""
    found = re.fullmatch(r'((?:"[^"]*"|[^/])*+)/?(.*)', typed, re.DOTALL)
    assert found
    return found[1].strip(), found[2].strip()


def claimable(who: Character) -> list[str]:
    sources = (on.source for on in who.borne if on.effect.depends_on_the_roll)
    return list(
        dict.fromkeys(one.name for one in sources if one.known_to is not KnownTo.STORYTELLERS)
    )


def read_claims(who: Character, typed: str, also: Iterable[str] = ()) -> tuple[str, ...]:
    """What follows `using`: one source, or several with commas or "and" between them."""
    names = [*claimable(who), *also]
    pieces = [typed] if matching(typed, names) else re.split(r"(?i),| and ", typed)[:MOST_RESULTS]
    hint = "+effect lists what you have."
    return tuple(dict.fromkeys(choose(one.strip(), names, "effect", hint) for one in pieces))


def cut_at(word: str, typed: str, names: Iterable[str] = ()) -> tuple[str, str | None]:
    """The two sides of the first such word that is no part of one of these names."""
    places = list(re.finditer(rf"(?i)(?:^| ){word}(?: |$)", typed))
    holding = with_word(word, names) if places else []
    taken = [
        one.span() for name in holding for one in re.finditer(re.escape(name), typed, re.IGNORECASE)
    ]
    for found in places:
        if not any(start <= found.start() + 1 < end for start, end in taken):
            return typed[: found.start()].strip(), typed[found.end() :].strip()
    return typed, None


def power_and_target(book: Rulebook, typed: str) -> tuple[str, str | None]:
    """From `<power> [on <name>]`. People also write `at` or `=`, or nothing, between them."""
    for word in ("on", "at"):
        power, name = cut_at(word, typed.replace("=", " on ", 1), book.powers)
        if name is not None:
            return power, name
    if not matching(typed, book.powers):
        words = typed.split()
        for length in range(min(len(words), _MOST_WORDS), 0, -1):
            if spelt(power := " ".join(words[:length]), book.powers):
                return power, " ".join(words[length:])
    return typed, None


def power_named(book: Rulebook, typed: str, knower: Character | None = None) -> Power:
    """A name in full; else the start of one, with those that `knower` knows ahead of the rest."""
    begun = beginning(typed, book.powers)
    own = matching(typed, (name for name in begun if knower and knows(knower, book.powers[name])))
    if len(own) == 1 and matching(typed, book.powers)[1:]:
        return book.read_powers[own[0]]
    rated = matching(
        typed, (name for name in beginning(typed, book.traits) if book.traits[name].kind == "power")
    )
    if len(rated) == 1 and not begun:
        raise Refusal(f"{rated[0]} is not used by that name. See +powers {rated[0]}")
    return book.read_powers[choose(typed, book.powers, "power", "+powers lists those you know.")]
