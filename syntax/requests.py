"""Reading what to look for among requests."""

from maple_shade.rules.refusal import Refusal

_MOST_WORDS = 8
_LONGEST = 200


def read_words(typed: str) -> list[str]:
    if len(words := typed.split()) > _MOST_WORDS or len(typed) > _LONGEST:
        raise Refusal(f"A search takes at most {_MOST_WORDS} words and {_LONGEST} characters.")
    return words
