"""Provoking a frenzy, rolling against it turn by turn, and ending it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from evennia.objects.objects import DefaultObject

from maple_shade.rules import health, planning
from maple_shade.rules.blood import frenzy
from maple_shade.rules.blood.frenzy import Ending, Provocation
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.wording.blocks import MessageKind
from maple_shade.wording.blood import lines
from maple_shade.world import fights, recording, rolls
from maple_shade.world.blood.telling import confide, in_the_know
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.kernel.actors import Actor, unapproved
from maple_shade.world.models import Place, Sheet, Temper
from maple_shade.world.models.sheets import as_json


def _temper_of(sheet: Sheet) -> Temper:
    return Temper.objects.filter(sheet=sheet).first() or Temper(sheet=sheet)


def pending(sheet: Sheet) -> Provocation | None:
    """The provocation that they have yet to see through."""
    who = sheet.character
    if not who.kind.frenzy.roll or frenzy.is_frenzied(who):
        return None
    return _temper_of(sheet).pending


def all_pending() -> Iterator[tuple[Sheet, Provocation]]:
    waiting = Temper.objects.filter(provocation__isnull=False, sheet__retired=False)
    for sheet in sheets.by_ids(waiting.order_by("id").values_list("sheet_id", flat=True)):
        if provocation := pending(sheet):
            yield sheet, provocation


def ask(sheet: Sheet, provocation: Provocation) -> None:
    """Leave the rolling to them."""
    refuse_if_any([*_already(sheet), *(health.unable(sheet.character) if sheet.is_dead else ())])
    _temper_of(sheet).change(provocation=as_json(provocation))
    confide(sheet, _prompt(sheet, provocation))


def roll(
    actor: Actor, sheet: Sheet, provocation: Provocation, request: RollRequest, openly: bool
) -> None:
    who, temper, own = rolls.roller(sheet), _temper_of(sheet), sheet == actor.sheet
    reasons = [
        *_already(sheet),
        *(_obstacles(actor, temper, provocation) if own else ()),
        *planning.objections(who, request, recording.now()),
        *planning.idle_claims(who, request),
    ]
    refuse_if_any(reasons)
    audience = fights.witnesses_of(sheet) if openly else in_the_know(sheet)
    made = rolls.roll_before(audience, sheet, request, "" if own else actor.player.key)
    ending = frenzy.ending_of(who, provocation, made.successes)
    provocation = replace(provocation, successes=provocation.successes + made.successes)
    waiting = as_json(provocation) if ending is Ending.NOT_YET else None
    temper.change(provocation=waiting, rolled_in=_turn(sheet))
    if ending is Ending.NOT_YET:
        confide(sheet, _prompt(sheet, provocation, " next round" if sheet.fighting else " again"))
    elif ending is Ending.CALM:
        confide(sheet, f"[Frenzy] {sheet.name} keeps control.")
    else:
        _give_way(sheet, provocation)


def end(sheet: Sheet) -> None:
    """Be done with a frenzy, or with a provocation."""
    was_frenzied, temper = frenzy.is_frenzied(sheet.character), _temper_of(sheet)
    if not (was_frenzied or temper.pending):
        raise Refusal(f"{sheet.name} is not in a frenzy, nor on the edge of one.")
    if temper.pending:
        temper.change(provocation=None)
    if was_frenzied:
        sheets.update(sheet, frenzy.calmed(sheet.character))
        _show(sheet, f"[Frenzy] {sheet.shown_name}'s frenzy passes.")
    else:
        confide(sheet, f"[Frenzy] The provocation passes, and {sheet.name} need not roll again.")


def reminder(sheet: Sheet) -> list[str]:
    provocation = pending(sheet)
    return [_prompt(sheet, provocation)] if provocation else []


def prompt_fighters(rooms: Sequence[DefaultObject], rounds_ended: int, over: bool) -> None:
    """Each new round is another turn for whoever is still holding a frenzy off."""
    if not (rounds_ended or over):
        return
    for sheet, provocation in all_pending():
        if sheet.room in rooms and not health.is_down(sheet.character):
            messages.send(in_the_know(sheet, typist=False), _prompt(sheet, provocation))


def _prompt(sheet: Sheet, provocation: Provocation, when: str = "") -> str:
    typing = f"+as {sheet.name}=+frenzy" if sheet.npc else "+frenzy"
    return lines.still_struggling(sheet.character, provocation, typing, when)


def _turn(sheet: Sheet) -> str:
    fight = fights.fight_of(sheet)
    return f"{fight.pk}:{fights.state_of(fight).round}" if fight else ""


def _already(sheet: Sheet) -> Iterator[str]:
    if frenzy.is_frenzied(sheet.character):
        yield f"{sheet.name} is already {sheet.character.kind.frenzy.condition}."


def _obstacles(actor: Actor, temper: Temper, provocation: Provocation) -> Iterator[str]:
    sheet = actor.sheet
    if not provocation.called:
        yield from unapproved(sheet)
        if Place.of(actor.here()).ooc:
            yield "Nobody frenzies in an OOC room."
    if temper.rolled_in and temper.rolled_in == _turn(sheet):
        yield f"{sheet.name} has already rolled for frenzy this round."


def _give_way(sheet: Sheet, provocation: Provocation) -> None:
    who = frenzy.frenzied(sheet.character, recording.now())
    sheets.update(sheet, who)
    _show(sheet, lines.frenzy_seen(sheet.shown_name, provocation.fear))
    name = who.kind.frenzy.condition
    confide(sheet, f"[Condition] {sheet.name} is {name}. +condition says what that does.")
    if not provocation.called:
        # A frenzy dulls wounds, so one of the player's own making is worth a look from anywhere.
        messages.alert_storytellers(
            f"[Frenzy] {sheet.name} ({health.state(who)}) is {name}, on a provocation that no "
            f"storyteller called. To end it: +frenzy/end {sheet.name}"
        )


def _show(sheet: Sheet, line: str) -> None:
    messages.send(fights.witnesses_of(sheet), line, kind=MessageKind.COMBAT)
    messages.keep_for_login([sheet], [line])
