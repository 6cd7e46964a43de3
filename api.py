"""What a host game's own code can call. docs/plugin.md has examples.

Call it from the Server's main thread. What the rules refuse raises Refusal, and changes nothing.
The game's modules are imported on use, so this one can be imported before Django is set up.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from maple_shade.rules import health, traits
from maple_shade.rules.character import Character, Harm
from maple_shade.rules.names import pick, whole_number
from maple_shade.rules.plans import Roll, Verdict
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.sheets import read_values
from maple_shade.world.kernel.signals import roll_made, tactic_resolved, ward_ended
from maple_shade.world.recording import after_commit, under_way

if TYPE_CHECKING:
    from evennia.objects.objects import DefaultObject

__all__ = [
    "Character",
    "Refusal",
    "Roll",
    "Verdict",
    "action",
    "after_commit",
    "hurt",
    "now",
    "roll",
    "roll_made",
    "set_traits",
    "sheet",
    "tactic_resolved",
    "ward_ended",
]


@contextmanager
def action(character: DefaultObject, description: str) -> Iterator[None]:
    """Make the calls inside one transaction and one journal entry, for one +undo.

    Inside another action, it is a part of that one which can fail by itself.
    """
    from maple_shade.world.kernel import schedule

    with schedule.acting(_with_sheet(character), description):
        yield


def sheet(character: DefaultObject) -> Character:
    """Their sheet as it stands, frozen."""
    from maple_shade.world.kernel import sheets

    with action(character, "is looked up"):
        return sheets.sheet_of(character).character


def set_traits(character: DefaultObject, values: Mapping[str, int | str]) -> Character:
    """As a storyteller's +stat, and silently. It returns the new sheet."""
    from maple_shade.world.kernel import sheets

    entries = [(name, str(value)) for name, value in values.items()]
    with action(character, f"has {', '.join(values)} set"):
        stored = sheets.sheet_of(character)
        who = stored.character
        sheets.update(stored, traits.fill_in(who, read_values(who, entries), stored.approved))
        return stored.character


def roll(character: DefaultObject, pool: str, *switches: str, private: bool = False) -> Roll:
    """As +roll: `roll(ann, "dex + firearms vs 8", "wp")`. The room sees it, unless private."""
    from maple_shade.syntax.rolls import ROLL_FLAGS, read_roll, request_for
    from maple_shade.world import house_rules
    from maple_shade.world.kernel import sheets
    from maple_shade.world.kernel.audiences import Audience
    from maple_shade.world.rolls import free_rolls

    spellings = {**ROLL_FLAGS, **{flag: flag for flag in ROLL_FLAGS.values()}}
    flags = {pick(switch, spellings, "switch") for switch in switches}
    read = read_roll(pool)
    if read.at:
        raise Refusal("Give only a pool and a difficulty, as in dex + firearms vs 8.")
    with action(character, f"rolls {pool}"):
        stored, room = sheets.sheet_of(character), character.location
        seen_by = Audience.only(room, [stored]) if private or not room else None
        request = request_for(house_rules.book(), read, flags)
        # The caller acts on the result at once, so +lucky must not reroll it later.
        return free_rolls.roll_freely(
            stored, request, seen_by or Audience.everyone_in(room), alone=False
        )


def hurt(character: DefaultObject, levels: int, kind: str) -> Character:
    """As +hurt: bashing, lethal or aggravated, with no soak. It returns the new sheet."""
    from maple_shade.wording.kernel.sheets import health_words
    from maple_shade.world.kernel import messages, sheets

    harm = pick(kind, {harm.value: harm for harm in Harm}, "damage type")
    levels = whole_number(str(levels), "The levels of damage", 1, 100)
    deed = f"takes {levels} {harm}"
    with action(character, deed):
        stored = sheets.sheet_of(character)
        after = health.hurt(stored.character, harm, levels)
        messages.tell(stored, f"[Health] {stored.name} {deed}, and is {health_words(after)}.")
        sheets.update(stored, after)
        return stored.character


def now() -> datetime:
    """The IC date and time. Its zone is UTC, and means nothing."""
    from maple_shade.world.kernel import clock

    doing = under_way.get()
    return datetime.fromtimestamp(doing.now if doing else clock.read(), UTC)


def _with_sheet(character: DefaultObject) -> DefaultObject:
    if not getattr(character, "has_sheet", False):
        raise Refusal(f"{character} has no sheet.")
    return character
