"""The characters of one account."""

from collections.abc import Sequence
from dataclasses import dataclass

from maple_shade.wording.blocks import Block, Heading, Table


@dataclass(frozen=True, slots=True)
class Alt:
    id: int
    name: str
    creature: str
    standing: str
    is_staff: bool
    is_played: bool
    is_retired: bool

    @property
    def notes(self) -> str:
        notes = [self.standing]
        if self.is_staff:
            notes.append("staff character")
        if self.is_played:
            notes.append("being played")
        return ", ".join(notes)


def listing(account: str, alts: Sequence[Alt]) -> list[Block]:
    rows = [(alt.name, alt.creature, alt.notes) for alt in alts]
    table = Table(("Character", "Creature", "Standing"), rows)
    return [Heading(f"The characters of the account {account}"), table if rows else "None yet."]


def next_steps(alts: Sequence[Alt], why_no_more: Sequence[str]) -> list[str]:
    steps = [*why_no_more] or ["To make another: +alts/create <name>"]
    if any(not (alt.is_played or alt.is_retired) for alt in alts):
        steps.insert(0, "To switch: +alts/play <name>")
    return steps
