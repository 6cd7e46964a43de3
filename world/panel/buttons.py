"""Buttons, each stamped with the state that it was drawn for."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from django.utils.crypto import salted_hmac
from evennia.objects.objects import DefaultObject

from maple_shade.wording.block_data import Data
from maple_shade.world.kernel.actors import Actor

type Group = Literal["main", "defense", "more"]
type Occasion = tuple[object, ...]
"""A round or a free turn."""

NO_FIGHT: Occasion = ()


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    command: str
    state: tuple[object, ...]
    """It works while this stays the same. A change shows, so it must hold no one's secret."""
    group: Group = "main"
    question: str = ""
    """To ask first, if it throws away time or Willpower."""


@dataclass(frozen=True, slots=True)
class Pointing:
    """Whom and where a player has pointed their buttons at."""

    target: str = ""
    place: str = ""


def drawn(actor: Actor, buttons: Iterable[Button]) -> list[Data]:
    presses = _presses(actor.body)

    def stamp(button: Button) -> str:
        bound = (actor.sheet.pk, button.command, presses[button.command], button.state)
        return salted_hmac("maple_shade.button", repr(bound), algorithm="sha256").hexdigest()[:16]

    return [
        {
            "label": button.label,
            "command": button.command,
            "stamp": stamp(button),
            "group": button.group,
            "question": button.question,
        }
        for button in buttons
    ]


def use_up(body: DefaultObject, command: str) -> None:
    """A stamp works once, even if the state that it was drawn for comes round again."""
    _presses(body)[command] += 1


def _presses(body: DefaultObject) -> Counter[str]:
    if body.ndb.presses is None:
        body.ndb.presses = Counter()
    presses: Counter[str] = body.ndb.presses
    return presses


def choose(body: DefaultObject, choice: Pointing) -> None:
    occasion, _ = body.ndb.choice or (None, None)
    body.ndb.choice = occasion, choice


def choice_for(body: DefaultObject, occasion: Occasion) -> Pointing:
    """It lapses with its occasion, so that last round's patient is not this round's target."""
    made_for, choice = body.ndb.choice or (None, None)
    if made_for != occasion:
        body.ndb.choice = occasion, (choice := Pointing())
    assert isinstance(choice, Pointing)
    return choice


def picker(options: Sequence[str], chosen: str, none: str = "", group: Group = "main") -> Data:
    """`none` is what to call choosing nothing, if that can be done."""
    return {"options": list(options), "chosen": chosen, "none": none, "group": group}
