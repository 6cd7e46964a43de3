"""A dice pool as typed: traits and numbers joined by + and -."""

import re
from dataclasses import dataclass

from maple_shade.rules.book import PRESENCE, Rulebook
from maple_shade.rules.phrases import counted, quoted
from maple_shade.rules.plans import MOST_DICE
from maple_shade.rules.refusal import Refusal, refuse_if_any

MOST_TERMS = 20


@dataclass(frozen=True, slots=True)
class PoolPart:
    """A trait, added or taken away; or, with no trait, `times` dice."""

    times: int
    trait: str = ""
    label: str = ""


@dataclass(frozen=True, slots=True)
class Pool:
    parts: tuple[PoolPart, ...]

    @classmethod
    def of(cls, *names: str) -> "Pool":
        return cls(tuple(_trait_part(1, name) for name in names))

    @property
    def traits(self) -> list[str]:
        return [part.trait for part in self.parts if part.trait and part.times > 0]

    @property
    def title(self) -> str:
        if not any(part.trait for part in self.parts):
            return counted(sum(part.times for part in self.parts), "die")
        words = [
            f"{'-' if part.times < 0 else '+'} {part.label or abs(part.times)}"
            for part in self.parts
        ]
        return " ".join(words).removeprefix("+ ")


def parse_pool(book: Rulebook, typed: str) -> Pool:
    text = typed.strip()
    if not text:
        raise Refusal("Name a pool of traits and numbers, such as dex + firearms + 1.")
    for name in book.traits:
        if "-" in name:
            text = re.sub(re.escape(name), name.replace("-", " "), text, flags=re.IGNORECASE)
    pieces = re.split(r"([+-])", text if text[0] in "+-" else f"+{text}")[1:]
    if len(pieces) > 2 * MOST_TERMS:
        raise Refusal(f"A pool can have at most {MOST_TERMS} terms.")
    parts, problems = [], list[str]()
    for sign, word in zip(pieces[::2], pieces[1::2], strict=True):
        try:
            parts.append(_part(book, -1 if sign == "-" else 1, word.strip()))
        except Refusal as refusal:
            problems.extend(refusal.reasons)
    refuse_if_any(problems)
    return Pool(tuple(parts))


def _part(book: Rulebook, sign: int, word: str) -> PoolPart:
    if not word:
        raise Refusal("Each + or - in a pool needs a trait or a number after it.")
    if number := re.fullmatch(r"([0-9]+) *(?:d10|dice|die)?", word, re.IGNORECASE):
        if len(number[1]) > 9 or int(number[1]) > MOST_DICE:
            raise Refusal(f"A roll can have at most {MOST_DICE} dice.")
        return PoolPart(sign * int(number[1]))
    if split := re.fullmatch(r"(.*\S) +([0-9]{1,2})", word):
        raise Refusal(
            f"{quoted(word)} needs something between its parts: "
            f"+ {split[2]} for more dice, or vs {split[2]} for a difficulty."
        )
    name = _trait_named(book, word)
    if name != PRESENCE and (kind := book.traits[name].kind) in ("merit", "flaw"):
        raise Refusal(f"{name} is a {kind.capitalize()}, and gives no dice.")
    return _trait_part(sign, name)


def _trait_named(book: Rulebook, typed: str) -> str:
    try:
        return book.trait_name(typed, also=[PRESENCE])
    except Refusal:
        if meant := _run_together(book, typed.split()):
            raise Refusal(f"Put + between the traits of a pool: {' + '.join(meant)}") from None
        raise


def _run_together(book: Rulebook, words: list[str]) -> list[str]:
    try:
        return [book.trait_name(word, also=[PRESENCE]) for word in words[:MOST_TERMS]]
    except Refusal:
        return []


def _trait_part(sign: int, name: str) -> PoolPart:
    return PoolPart(sign, "Charisma" if name == PRESENCE else name, name)
