"""Telling a caster, and storytellers, what the room is not told of a casting."""

from collections.abc import Sequence

from evennia.objects.objects import DefaultObject

from maple_shade.rules.combat.events import Cast, Declared, Event
from maple_shade.wording.blocks import Block, MessageKind
from maple_shade.wording.fights import castings as words
from maple_shade.wording.rolls.lines import roll_line
from maple_shade.world import rolls
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.models import Sheet, StoredRoll


def is_about_one(event: Event) -> bool:
    if isinstance(event, Declared):
        return any(action.casting for action in event.actions)
    return isinstance(event, Cast)


def tell(event: Cast | Declared, stored: Sequence[StoredRoll], room: DefaultObject | None) -> None:
    """`stored` has each of the step's rolls."""
    sheet = sheets.by_id(event.actor)
    if isinstance(event, Declared):
        cast = (action for action in event.actions if action.casting)
        _confide(sheet, room, [words.declared_words(action, sheet.name) for action in cast])
        return
    own = [stored[rolled.index] for rolled in event.rolls]
    lines = [roll_line(rolls.as_known_to(sheet, False, one)) for one in own]
    _confide(sheet, room, lines or [words.unrolled_words(event, sheet.name)], own)
    if event.earned:
        _confide(sheet, room, [words.backlash_words(event, sheet.name)])
    if event.alarming:
        messages.alert_storytellers(words.alarm_words(event, sheet.name))


def _confide(
    sheet: Sheet, room: DefaultObject | None, lines: Sequence[Block], of: Sequence[StoredRoll] = ()
) -> None:
    told = [*messages.connected([sheet]), *messages.storytellers_in(room, sheet.room)]
    messages.send(told, *lines, kind=MessageKind.ROLL if of else MessageKind.NOTICE, rolls=of)
    messages.keep_for_login([sheet], lines)
