"""Telling `pub off`, which is for the game, from `pub off to bed`, which is for the channel."""

import re
from dataclasses import dataclass

from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.player_text import plain

_VERBS = {
    **{verb: verb for verb in ("on", "off", "who", "last")},
    **dict.fromkeys(("unmute", "ungag"), "on"),
    **dict.fromkeys(("mute", "gag"), "off"),
    **dict.fromkeys(("recall", "history"), "last"),
}
_REQUEST = re.compile(r"/?(?P<word>[a-z]{2,8})(?:[ =]*(?P<count>[-+#]?\d\S*)| (?P<more>[a-z]+))?")
_COUNTS = frozenset(
    "two three four five six seven eight nine ten twenty thirty fifty all".split()  # noqa: SIM905
)
_OFTEN_MISTYPED = ("off", "who", "last", "mute", "unmute", "recall")
_REMARKS = frozenset(
    """oof why woo whoa whoo whom tho ho fast lost past least blast cast lust east cute mate mule
    mutt""".split()  # noqa: SIM905
)
"""People do say these, though each is one key away from a request."""


@dataclass(frozen=True, slots=True)
class ChannelRequest:
    verb: str
    """One of on, off, who and last."""
    count: str = ""


def may_be_request(text: str) -> bool:
    """It is so short that it is worth finding out which channel it is for."""
    return bool(_REQUEST.fullmatch(plain(text).lower()))


def read_request(text: str, say_it: str) -> ChannelRequest | None:
    """None for a remark. A likely slip is refused, and `say_it` is how to send it after all."""
    if not (found := _REQUEST.fullmatch(plain(text).lower())):
        return None
    word, count = found["word"], found["count"] or found["more"] or ""
    meant = word if word in _VERBS else _slip_for(word)
    if not meant or (found["more"] and count not in _COUNTS):
        return None
    if count and _VERBS[meant] != "last":
        return None
    if meant != word:
        raise Refusal(
            f"Not sent: did you mean {quoted(f'{meant} {count}'.strip())}? To say it: {say_it}"
        )
    return ChannelRequest(_VERBS[word], count)


def _slip_for(word: str) -> str | None:
    if word in _REMARKS:
        return None
    if word == "onn":
        return "on"
    return next((verb for verb in _OFTEN_MISTYPED if _one_key_apart(word, verb)), None)


def _one_key_apart(typed: str, meant: str) -> bool:
    """By a letter that is missing, extra or wrong, or by two that are swapped."""
    while typed and typed[:1] == meant[:1]:
        typed, meant = typed[1:], meant[1:]
    swapped = typed[1:2] + typed[:1] + typed[2:]
    return meant in (typed[1:], swapped) or meant[1:] in (typed, typed[1:])
