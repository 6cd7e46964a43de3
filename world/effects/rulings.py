"""What a storyteller does to people and rooms by saying so."""

from collections.abc import Sequence
from dataclasses import replace

from evennia.objects.objects import DefaultObject

from maple_shade.rules import lasting
from maple_shade.rules.character import HeldCondition, Lasting
from maple_shade.rules.effects import Affects, KnownTo
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.resulting import NOBODY, Cause
from maple_shade.rules.results import Lasts, Result
from maple_shade.rules.terms import Topic
from maple_shade.wording.effects.bearing import phrases_of, time_left
from maple_shade.world import fights, recording
from maple_shade.world.effects import rooms
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.models import Place, Sheet

TAG = "[Ruling]"
MOST_LASTING = 50


def ruling_by(ruler: Sheet, label: str, secret: bool = False) -> Cause:
    """A storyteller is the source of a Condition only when acting as an NPC."""
    blamed = HeldCondition("", ruler.pk, ruler.shown_name) if ruler.npc else NOBODY
    known_to = KnownTo.STORYTELLERS if secret else KnownTo.ALL
    return Cause(label, Topic.EFFECTS, ruler.pk, known_to=known_to, blamed=blamed)


def rule_on(sheet: Sheet, results: Sequence[Result], cause: Cause, opening: str = "") -> None:
    before = sheet.character.lasting
    fights.apply_to(sheet, results, cause, TAG, [f"{TAG} {opening}"] if opening else [])
    _refuse_if_crowded(sheet.name, before, sheet.character.lasting)


def rule_on_room(room: DefaultObject, results: Sequence[Lasts], cause: Cause) -> None:
    if any(one.effect.affects is Affects.HEALTH_LEVELS for one in results):
        raise Refusal("Health levels cannot depend on where one is. Name the characters.")
    now, before = recording.now(), Place.of(room).lasting
    new = lasting.made(cause.blank, results, 1, now, fighting=bool(fights.fights_in(room)))
    _refuse_if_crowded("This place", before, after := lasting.added(before, new))
    rooms.keep(room, after)
    name = lasting.shown_name(cause.name, cause.known_to)
    for one in new:
        what = f"{phrases_of(one.effects)} ({time_left(one, now)})"
        messages.announce(room, f"{TAG} Whoever is here is under {name}: {what}.")


def _refuse_if_crowded(name: str, before: Sequence[Lasting], after: Sequence[Lasting]) -> None:
    if len(after) > max(len(before), MOST_LASTING):
        raise Refusal(f"{name} can be under at most {MOST_LASTING} rulings. See +effect/end.")


def end(sheet: Sheet, ended: Lasting) -> None:
    who = sheet.character
    sheets.update(sheet, replace(who, lasting=lasting.without(who.lasting, ended.name)))
    name = lasting.shown_name(ended.name, ended.known_to)
    line = f"{TAG} {sheet.shown_name} is no longer under {name}."
    if ended.known_to is KnownTo.ALL:
        messages.send(fights.witnesses_of(sheet), line)
    else:
        messages.send(fights.concerned_with(sheet), line)
    messages.keep_for_login([sheet], [line])
