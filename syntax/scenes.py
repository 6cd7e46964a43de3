"""Reading what is typed of a scene: its number, a pose, and what to search for."""

import re
from collections.abc import Collection

from maple_shade.rules.book import Rulebook
from maple_shade.rules.names import whole_number
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.rolls import AGAINST, cut_audience, read_roll, request_for
from maple_shade.wording.colour_codes import coloured
from maple_shade.wording.player_text import LONGEST_LINE, inline
from maple_shade.wording.scenes.searching import Phrase, words_in

LONGEST_TITLE = 200
MOST_SEARCHED = 12
_SHORTEST_START = 3
_NUMBERED = re.compile(r"\s*#?\s*([0-9]+)\s*=(.*)", re.DOTALL)


def read_scene_number(typed: str) -> int:
    return whole_number(typed.removeprefix("#"), "The scene's number", 1, 10**9)


def cut_scene_number(typed: str) -> tuple[int | None, str]:
    """For `[<number>=]<text>`."""
    if found := _NUMBERED.fullmatch(typed):
        return read_scene_number(found[1]), found[2].strip()
    return None, typed.strip()


def read_title(typed: str) -> str:
    if title := inline(typed, "A title", LONGEST_TITLE):
        return title
    raise Refusal("Give the scene a title.")


def read_pose(typed: str, name: str) -> str:
    """As written, but that a leading : or ; stands for the name."""
    refuse_if_overlong(typed)
    text = coloured(typed.strip()).strip("\n")
    mark, rest = text[:1], text[1:].lstrip()
    if not text.strip() or (mark in ":;" and not rest):
        raise Refusal("The pose is empty.")
    if mark not in ":;":
        return text
    gap = " " if mark == ":" and rest[0] not in "'\u2019," else ""
    return f"{name}{gap}{rest}"


def refuse_if_overlong(text: str) -> None:
    if len(text) > LONGEST_LINE:
        raise Refusal(f"A pose can be at most {LONGEST_LINE:,} characters, not {len(text):,}.")


def read_posted_roll(book: Rulebook, typed: str, flags: Collection[str]) -> RollRequest:
    text, names = cut_audience(typed)
    if AGAINST.search(text):
        raise Refusal("A slow scene has no contests. Each of you rolls, and you compare successes.")
    read = read_roll(text)
    if names is not None or read.at:
        raise Refusal("All who read a slow scene see its rolls, and none is aimed: name nobody.")
    return request_for(book, read, flags)


def read_search(typed: str) -> list[Phrase]:
    """Words in quotes are found together and whole. Any other may be the start of a word."""
    phrases = [
        Phrase(words, open_ended=not in_quotes and len(words[-1]) >= _SHORTEST_START)
        for in_quotes, bare in re.findall(r'"([^"]*)"|(\S+)', typed)
        if (words := words_in(in_quotes or bare))
    ]
    if not phrases:
        raise Refusal("Give a word to look for.")
    if sum(len(phrase.words) for phrase in phrases) > MOST_SEARCHED:
        raise Refusal(f"A search can have at most {MOST_SEARCHED} words.")
    return phrases
