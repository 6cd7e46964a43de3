"""Storing what a step did to people, and telling it."""

from collections.abc import Sequence

from evennia.objects.objects import DefaultObject

from maple_shade.rules import combat
from maple_shade.rules.character import Character
from maple_shade.rules.combat.events import Aside, Cast, Declared, Shifted, Told
from maple_shade.wording.blocks import Block, MessageKind
from maple_shade.wording.effects.happenings import settled_words
from maple_shade.wording.fights.account import narrated, shift_words
from maple_shade.wording.fights.brief import in_brief
from maple_shade.wording.player_text import inline
from maple_shade.world import recording, rolls
from maple_shade.world.fights import castings, reading
from maple_shade.world.kernel import messages, roles, sheets
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.models import Sheet, StoredRoll


def record(
    result: combat.StepResult,
    context: combat.Context,
    audience: Audience,
    tag: str,
    opening: Sequence[Block] = (),
    briefly: bool = False,
) -> None:
    """`briefly` is for all but those who have asked to read fights in full."""
    stored = _store_rolls(result, context, audience)
    changed = sheets.by_ids(result.characters)
    numbers = [roll.label for roll in stored]
    told = [*opening, *narrated(result, context, numbers, tag)]
    asides = [
        event
        for event in result.events
        if isinstance(event, Aside | Told) or castings.is_about_one(event)
    ]
    if briefly:
        thorough = [body for body in audience.bodies if reading.reads_in_full(body)]
        brief = in_brief(result, context, numbers)
        messages.send(thorough, *told, kind=MessageKind.COMBAT, rolls=stored)
        messages.send(audience, *brief, kind=MessageKind.COMBAT, rolls=stored, but=thorough)
    else:
        messages.send(audience, *told, kind=MessageKind.COMBAT, rolls=stored)
    messages.keep_for_login(
        (one for one in changed if _is_news(one.character, result.characters[one.pk])), told
    )
    for event in asides:
        if isinstance(event, Aside):
            _tell_aside(event, audience.room, tag)
        elif isinstance(event, Told):
            _tell_user(event, context)
        elif isinstance(event, Cast | Declared):
            castings.tell(event, stored, audience.room)
    for sheet in changed:
        sheets.update(sheet, result.characters[sheet.pk])


def concerned_with(sheet: Sheet) -> list[DefaultObject]:
    """Them, and whoever is typing."""
    doer_id = recording.current().sheet_id
    return messages.connected([sheet, *sheets.by_ids([doer_id] if doer_id else [])])


def _is_news(before: Character, after: Character) -> bool:
    """To one who is logged out, the passing of a fight's rounds is not."""
    return before.wounds != after.wounds or not (before.fighting or after.fighting)


def _store_rolls(
    result: combat.StepResult, context: combat.Context, audience: Audience
) -> list[StoredRoll]:
    drafts = [
        rolls.RollDraft(
            sheets.by_id(rolled.roller),
            rolled.roll,
            aimed_at="" if rolled.target is None else context.name(rolled.target),
            veiled=rolled.veiled,
            mask=context.aliases.get(rolled.roller, ""),
        )
        for rolled in result.rolls
    ]
    return rolls.store_all(drafts, audience)


def _tell_aside(aside: Aside, room: DefaultObject | None, tag: str) -> None:
    sheet = sheets.by_id(aside.about.who)

    def line(storyteller: bool) -> str:
        if isinstance(aside.about, Shifted):
            return f"{tag} {shift_words(aside.about, sheet.name)}"
        return f"{tag} {settled_words(aside.about, sheet.name, storyteller)}"

    # A storyteller may be ruling from another room.
    overseers = [
        *messages.storytellers_in(room, sheet.room),
        *messages.storytellers_among([*map(roles.player_of, concerned_with(sheet))]),
    ]
    messages.send(overseers, line(storyteller=True))
    if not (sheet.puppet and roles.player_of(sheet.puppet) in overseers):
        messages.tell(sheet, line(storyteller=False))


def _tell_user(told: Told, context: combat.Context) -> None:
    user, text = sheets.by_id(told.user), inline(told.text, "What is told", len(told.text))
    on = "" if told.target == told.user else f" on {context.name(told.target)}"
    line = f"[Power] {user.name}, by {told.source}{on}: {text}"
    messages.alert_storytellers(line)
    if not (user.puppet and roles.player_of(user.puppet) in messages.storytellers_online()):
        messages.tell(user, line)
