"""Telling a sentence of a story from a command that begins with the same word.

A phone capitalises a command too, so a capital alone decides nothing.
"""

import re
from enum import Enum, auto

from maple_shade.wording.player_text import at_equals, plain

MARKS = "+@/&"
"""A line that begins with one is meant as a command."""


class Takes(Enum):
    """What follows a command's name."""

    NOTHING = auto()
    """And with a stray word it would still do what cannot be taken back."""
    NO_SENTENCE = auto()
    """Names, numbers and keywords, if anything."""
    NOTE = auto()
    """Free text, but its name opens a sentence more often than a phone capitalises it."""
    CHAT = auto()
    """Free text, out of character."""
    SPEECH = auto()
    """Free text, in character, which may be about anyone."""
    ANYTHING = auto()
    """Its name opens no English sentence."""


def _any_of(words: str) -> str:
    return rf"\b(?:{'|'.join(words.split())})\b"


_THIRD_PERSON = _any_of("he she his her hers him himself herself")
_TELLING = _any_of(
    """thinks? thought says? said mutter(?:s|ed)? whisper(?:s|ed)? murmur(?:s|ed)? asks? asked
    tells? told wonder(?:s|ed)? snap(?:s|ped)? growl(?:s|ed)? hiss(?:es|ed)? sigh(?:s|ed)?
    shout(?:s|ed)? calls? called adds? added repl(?:ies|ied) remind(?:s|ed)? warn(?:s|ed)?
    begs? pleads? decides? muses? offers? breathes? barks? yells?"""
)
_ATTRIBUTION = re.compile(
    rf"[,?!] (?:he|she|they|the \w+(?: \w+)?|[A-Z]\w+) (?:\w+ly |had )?{_TELLING}"
)
_NARRATION = re.compile(_THIRD_PERSON, re.IGNORECASE)
_CONVERSATION = re.compile(
    _any_of("i me my we us our you your u anyone anybody all hi hey hello thanks lol brb ok sorry"),
    re.IGNORECASE,
)
_GRAMMAR = re.compile(
    _any_of(
        """and but is are was were has had have it its they them their that this what who
        into as like not no never been would could will there than so when while you your"""
    ),
    re.IGNORECASE,
)
_IDIOM = re.compile(
    r"say what(?:ever)? (?:you|one|they) (?:will|like|might|want)\b"
    r"|(?:page|tell) (?:after|by|upon|one|two|three|me|him|her|them|us)\b"
    r"|(?:pose|emote) (?:for|as|struck|held|abandoned|forgotten|after|or|and)\b",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<!\b(?i:jr|sr|st|co))[.!?\u2026][\"')*]*(?:$|%[rR])")
_SECOND_SENTENCE = re.compile(r"[a-z]{3}[.!?] +[A-Z]")
_SYNTAX = re.compile(r"\w/\w|#\w|\w ?\+ ?\w")
_VERB = re.compile(r"(?:[a-z]+ly,? )?(?:[a-z]+[^\Wsiu']s|is|has|was)\b(?!')", re.IGNORECASE)
_NO_VERB = re.compile(_any_of("its hers yes always perhaps sometimes towards besides"), re.I)
_QUOTED_THEN_TOLD = re.compile(r"""(["'])(?:(?!\1 ).)*[,.!?\u2026-]\1 +(?P<after>\w.*)""")
_SUBJECT = re.compile(r"(?:he|she|they|the|[A-Z]\w*)\b")
_OWN_SENTENCE = re.compile(r"(?!tell )\w+ (?:he|she|they|it|the|a)\b", re.IGNORECASE)
"""No sentence begins "Page he", so what follows is a remark of its own."""
_LONG = 5


def is_prose_after_all(name: str, rest: str, takes: Takes, author: str) -> bool:
    """For a line that would run a command. `name` is that command's, as it was typed."""
    rest = rest.rstrip()
    if takes is Takes.ANYTHING or not rest or rest.lstrip().startswith("/"):
        return False
    if takes is Takes.NOTHING:
        return True
    if at_equals(rest):
        return False
    line, capital = plain(name + rest), name.istitle()
    if takes is Takes.NO_SENTENCE:
        return _is_sentence(line, capital)
    return capital and (bool(_IDIOM.match(line)) or _is_narration(line, plain(rest), takes, author))


def _is_narration(line: str, text: str, takes: Takes, author: str) -> bool:
    """For a command that takes free text, and so a sentence of its own."""
    attributed = bool(_ATTRIBUTION.search(text))
    if not text[:1].islower():
        # As in "Say Hello there." Only "Tell Bob nothing, she thinks." reads on.
        return attributed and takes is not Takes.SPEECH
    if line.startswith(("Pose", "Emote")) and wants_a_name(text):
        return False
    if attributed or re.search(rf"\b{re.escape(author)}\b", text):
        return True
    if takes is Takes.SPEECH or _CONVERSATION.search(text) or text.endswith("?"):
        return False
    if takes is Takes.NOTE:
        return _is_sentence(line, capital=True)
    if _OWN_SENTENCE.match(line):
        return False
    return bool(_NARRATION.search(text)) or (len(text.split()) >= _LONG and text.endswith("."))


def is_quotation(typed: str) -> bool:
    """`"Run," she says.` is prose, where `"Run," and points. "Now` is a way to use say."""
    line = plain(typed)
    if not (found := _QUOTED_THEN_TOLD.match(line)):
        return line.startswith(("'Tis ", "'Twas ")) and bool(_NARRATION.search(line))
    if found[1] == "'":
        return bool(_SUBJECT.match(found["after"]))
    if line.count('"') % 2:
        return False
    return not line.endswith('"') or bool(_SUBJECT.match(found["after"]))


def is_prose(typed: str) -> bool:
    """For a line that is no command: whether it is more like a pose than like a slip."""
    line = plain(typed)
    if not line or line[0] in MARKS or "=" in line[:60]:
        return False
    first, _, rest = line.partition(" ")
    if " " in rest or _SENTENCE_END.search(line) or wants_a_name(line):
        return True
    return bool(rest) and (first in ("I", "i") or (first.istitle() and wants_a_name(rest)))


def is_plainly_prose(typed: str) -> bool:
    """So much so that it cannot be a name and a password."""
    line = plain(typed)
    return len(line.split()) >= _LONG and _is_sentence(line, line[0].isupper())


def wants_a_name(text: str) -> bool:
    """Whether it reads on from its writer's name, as "nods" does, or a phone's "Nods"."""
    return bool(_VERB.match(text)) and not _NO_VERB.match(text)


def _is_sentence(line: str, capital: bool) -> bool:
    if _SYNTAX.search(line[:60]):
        return False
    if _ATTRIBUTION.search(line) or _SECOND_SENTENCE.search(line):
        return True
    words, grammar = len(line.split()), len(_GRAMMAR.findall(line))
    if _SENTENCE_END.search(line):
        return capital or words > 2
    if _NARRATION.search(line):
        return words > 2
    return (words > 2 and grammar > 0) if capital else (words > _LONG and grammar > 1)
