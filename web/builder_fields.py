"""The character builder's fields, and what a sent form asks to have changed in them.

A form carries the value that each field had when it was drawn. So only what the player touched
is set, and a field that has meanwhile changed elsewhere is noticed.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from maple_shade.rules import creatures
from maple_shade.rules.character import Character
from maple_shade.rules.offers import OfferedGroup
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.player_text import clean, plain

type Sent = Mapping[str, str]

SET = "set:"
"""Before the name of whatever +stat sets."""
DRAFT = "draft"
"""The written background."""


def values_of(who: Character, traits: Iterable[str]) -> dict[str, str]:
    """Those of their choices and of these traits, by the name that +stat knows."""
    return {
        "Creature": who.creature,
        "Virtue": who.virtue,
        "Vice": who.vice,
        **{choice.name: who.chose(choice.name) for choice in creatures.choices_of(who)},
        **{name: str(who.rating(name)) for name in traits},
    }


def as_drawn(who: Character, offered: Iterable[OfferedGroup], background: str) -> str:
    traits = (one.trait.name for group in offered for one in group.traits)
    fields = {SET + name: value for name, value in values_of(who, traits).items()}
    return json.dumps({**fields, DRAFT: background})


@dataclass(frozen=True, slots=True)
class Edit:
    was: str
    wanted: str


@dataclass(frozen=True, slots=True)
class Asked:
    values: Mapping[str, Edit]
    background: Edit | None
    specialty: tuple[str, str] | None
    written_in: tuple[tuple[str, str], ...]
    """Each is a section, and a name with its level."""
    verb: str
    noun: str
    """The button that was pressed, and what it is for."""

    @property
    def is_nothing(self) -> bool:
        return not any((self.values, self.background, self.specialty, self.written_in, self.verb))


def read(form: Sent) -> Asked:
    drawn = _drawn(form)
    touched = {
        field.removeprefix(SET): Edit(was, plain(form[field]))
        for field, was in drawn.items()
        if field.startswith(SET) and field in form and plain(form[field]) != plain(was)
    }
    story = Edit(drawn[DRAFT], clean(form.get(DRAFT, drawn[DRAFT])).strip())
    specialty = plain(form.get("specialty", ""))
    sections = (field.removeprefix("new:") for field in form if field.startswith("new:"))
    written_in = tuple(
        (section, f"{name} {plain(form.get(f'level:{section}', '1'))}")
        for section in sections
        if (name := plain(form[f"new:{section}"]))
    )
    verb, _, noun = plain(form.get("do", "")).partition(":")
    return Asked(
        touched,
        story if story.wanted != story.was else None,
        (plain(form.get("specialty-in", "")), specialty) if specialty else None,
        written_in,
        verb,
        noun,
    )


def _drawn(form: Sent) -> dict[str, str]:
    try:
        drawn = json.loads(form.get("drawn", ""))
    except (ValueError, RecursionError):
        drawn = None
    if not (isinstance(drawn, dict) and DRAFT in drawn):
        raise Refusal("The form was incomplete. Send it again.")
    return {clean(field): clean(str(value)) for field, value in drawn.items()}
