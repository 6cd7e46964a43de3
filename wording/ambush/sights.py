"""A room as a sniper sees and hears it from another."""

from collections.abc import Sequence

from maple_shade.rules.phrases import listed
from maple_shade.wording.ambush.danger_sense import whereabouts
from maple_shade.wording.blocks import Block, Speech
from maple_shade.wording.colour_codes import coloured

TAG = "[Sights]"


def view(
    room: str, description: str, yards: int, direction: str, people: Sequence[str]
) -> list[Block]:
    return [
        f"{TAG} {room}, {whereabouts(direction, yards)}.",
        *([Speech(coloured(description), TAG)] if description else []),
        f"{TAG} You see {listed(people) or 'nobody'}.",
    ]


def overheard(speech: Speech) -> Speech:
    return Speech(speech.text, TAG)


def arrives(name: str) -> str:
    return f"{TAG} {name} arrives."


def leaves(name: str) -> str:
    return f"{TAG} {name} leaves."
