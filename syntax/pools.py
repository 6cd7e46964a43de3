"""Reading a dice pool: traits and numbers joined by + and -."""

import re

from maple_shade.rules.book import Rulebook
from maple_shade.rules.names import matching
from maple_shade.rules.phrases import quoted
from maple_shade.rules.plans import MOST_DICE
from maple_shade.rules.pools import MOST_TERMS, PRESENCE, Pool, PoolPart
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.tables import UNROLLED
from maple_shade.syntax.plain_dice import ONLY_BY_THEMSELVES, are_plain
from maple_shade.syntax.sheets import trait_name


def parse_pool(book: Rulebook, typed: str) -> Pool:
    text = typed.strip()
    if not text:
        raise Refusal("Name a pool of traits and numbers, such as dex + firearms + 1.")
    for name in book.trait_index.hyphenated_in(text) if "-" in text else ():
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
    if any(map(are_plain, re.split("[ /]", word))):
        raise Refusal(ONLY_BY_THEMSELVES)
    if "/" in word:
        raise Refusal(
            f"{quoted(word)} has a / in it. A difficulty comes last, as in dex + brawl/7, "
            "and a switch first, as in +roll/wp dex + brawl."
        )
    if split := re.fullmatch(r"(.*\S) +([0-9]{1,2})", word):
        raise Refusal(
            f"{quoted(word)} needs something between its parts: "
            f"+ {split[2]} for more dice, or vs {split[2]} for a difficulty."
        )
    name = _trait_named(book, word)
    if name != PRESENCE and (kind := book.traits[name].kind) in UNROLLED:
        if kind == "learned":
            raise Refusal(f"{name} is a power, which makes its own roll: +use {name}")
        raise Refusal(f"{name} is a {kind.capitalize()}, and gives no dice.")
    return PoolPart.of(name, sign)


def _trait_named(book: Rulebook, typed: str) -> str:
    try:
        name = trait_name(book, typed, also=[PRESENCE])
    except Refusal:
        if meant := _run_together(book, typed.split()):
            raise Refusal(f"Put + between the traits of a pool: {' + '.join(meant)}") from None
        raise
    if name == PRESENCE or book.traits[name].kind not in UNROLLED:
        return name
    # On a sheet "self" is a Merit, but only Self-Control can be rolled.
    begun = matching(typed, book.traits.beginning(typed))
    rolled = [one for one in begun if book.traits[one].kind not in UNROLLED]
    return rolled[0] if len(rolled) == 1 else name


def _run_together(book: Rulebook, words: list[str]) -> list[str]:
    try:
        return [trait_name(book, word, also=[PRESENCE]) for word in words[:MOST_TERMS]]
    except Refusal:
        return []
