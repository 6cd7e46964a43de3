"""Making, storing and showing rolls."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec
from django.db.models import Q
from evennia.objects.objects import DefaultObject

from maple_shade.rules import conditions, rolls
from maple_shade.rules.limits import SELF_CONFIDENT
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.planning import RollRequest
from maple_shade.rules.plans import Roll
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.blocks import MessageKind
from maple_shade.wording.rolls.lines import Shown, Sight, roll_line
from maple_shade.world import recording
from maple_shade.world.kernel import hooks, messages, npcs, sheets, signals
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.models import Sheet, StoredRoll
from maple_shade.world.models.sheets import as_json, thing
from maple_shade.world.rolls.dice import dice_for
from maple_shade.world.rolls.rollers import is_veiled, roller

_CALLED_BY = "called_by"
"""A key in the data of a roll that a storyteller made for someone."""
_UNASKED = "unasked"
"""A key in the data of a roll that came of anyone's line but the roller's."""

spending_willpower: hooks.Hook[[Sheet], None] = hooks.Hook()
"""Someone is about to spend a point on a roll of their own. Raise Refusal if they may not."""
rooms_followed: hooks.Hook[[Sheet], list[DefaultObject]] = hooks.Hook()
"""Where else than in their own room someone sees what is rolled."""
read_elsewhere: hooks.Hook[[Actor, StoredRoll], bool] = hooks.Hook()
"""Whether someone who did not see a roll can read of it, and so may ask +why."""


def throw(sheet: Sheet, request: RollRequest, off_grid: bool = False, public: bool = False) -> Roll:
    """Roll, and charge the sheet for it. The caller stores the result.

    A roll that is `off_grid` does not happen in their room, and takes nothing from it.
    Only one that is `public` can earn a Beat.
    """
    if request.switches.willpower:
        spending_willpower(sheet)
    who = sheet.character if off_grid else roller(sheet)
    at_own_npc = npcs.runner_of(request.target_id) == sheet.pk
    made, after = rolls.roll(who, request, dice_for(sheet), recording.now(), at_own_npc)
    sheets.update_and_credit(sheet, after if public else conditions.unrewarded(who, after))
    return made


@dataclass(frozen=True, slots=True)
class RollDraft:
    sheet: Sheet
    made: Roll
    aimed_at: str = ""
    veiled: bool = False
    free_standing: bool = False
    called_by: str = ""
    """The storyteller who made it for them, if it is not their own."""
    mask: str = ""
    """What they go by in this roll, in place of any mask that their sheet has."""


def store(
    sheet: Sheet,
    made: Roll,
    audience: Audience,
    *,
    aimed_at: str = "",
    veiled: bool = False,
    free_standing: bool = False,
) -> StoredRoll:
    return store_all([RollDraft(sheet, made, aimed_at, veiled, free_standing)], audience)[0]


def store_all(drafts: Sequence[RollDraft], audience: Audience) -> list[StoredRoll]:
    if not drafts:
        return []
    action = recording.current()
    first = StoredRoll.next_number(audience.secret)
    witnesses = f",{','.join(str(body.id) for body in audience.witnesses)},"
    veiled = set(filter(is_veiled, {draft.sheet for draft in drafts}))
    stored = [
        StoredRoll(
            number=number,
            secret=audience.secret,
            private=audience.private,
            sheet_id=draft.sheet.pk,
            roller=_roller_words(draft, audience),
            masked=bool(draft.mask or draft.sheet.mask) and not audience.off_grid,
            aimed_at=draft.aimed_at,
            room_id=audience.room.id if audience.room else None,
            witnesses=witnesses,
            veiled=draft.veiled or draft.sheet in veiled,
            free_standing=draft.free_standing,
            moment=action.now,
            data=as_json(draft.made) | _whose_call(draft),
        )
        for number, draft in enumerate(drafts, first)
    ]
    StoredRoll.save_new(stored)
    for draft, row in zip(drafts, stored, strict=True):
        row.as_thrown = draft.made
        signals.send(signals.roll_made, stored=row, roll=draft.made)
        mine = draft.sheet.pk == action.sheet_id
        whose = "" if mine else f"{draft.sheet.shown_name}: "
        action.claims += [whose + claim for claim in draft.made.plan.claims]
        _tell_of_confidence(draft.sheet, draft.made)
    return stored


def _whose_call(draft: RollDraft) -> dict[str, str | bool]:
    if draft.called_by:
        return {_CALLED_BY: draft.called_by}
    return {} if draft.sheet.pk == recording.current().sheet_id else {_UNASKED: True}


def _roller_words(draft: RollDraft, audience: Audience) -> str:
    sheet = draft.sheet
    if (mask := draft.mask or sheet.mask) and not audience.off_grid:
        return mask
    if draft.called_by:
        return f"{sheet.name} (rolled by {draft.called_by})"
    action = recording.current()
    driven = action.driver and action.sheet_id == sheet.pk
    return f"{sheet.name} (run by {action.driver})" if driven else sheet.name


def _tell_of_confidence(sheet: Sheet, made: Roll) -> None:
    if not (made.kept_willpower or made.spent_willpower):
        return
    who, now = sheet.character, recording.now()
    left = SELF_CONFIDENT.left(who, now)
    if made.kept_willpower:
        news = f"keeps the Willpower point, with {counted(left, 'use')} left this hour"
    elif not left and rolls.confidence_applies(made, who):
        news = f"is used up for the hour. The next use comes {SELF_CONFIDENT.next_use(who, now)}"
    else:
        return
    messages.postscript(sheet, f"[Merit] Self-Confident {news}.")


def show(stored: StoredRoll, audience: Audience) -> None:
    shown = _shown(stored, Sight.ONLOOKER)
    messages.send(audience, roll_line(shown), kind=MessageKind.ROLL, rolls=[stored])
    if shown.roll.resolved:
        resolved = listed(shown.roll.resolved)
        messages.tell(sheets.by_id(stored.sheet_id), f"[Condition] That resolves {resolved}.")


def _last_for_luck(sheet: Sheet) -> StoredRoll:
    """What others have had them roll since does not bury a failure of their own."""
    standing = StoredRoll.objects.filter(sheet=sheet, void=False, secret=False).order_by("-id")
    standing = standing.exclude(data__has_key=_CALLED_BY)
    own = standing.exclude(data__has_key=_UNASKED).first()
    if own and own.free_standing and not roll_of(own).successes:
        return own
    if last := standing.first():
        return last
    raise Refusal("You have made no roll to reroll.")


def reroll_last(sheet: Sheet) -> None:
    """Lucky. Whoever saw the failure sees the reroll."""
    last = _last_for_luck(sheet)
    failed = roll_of(last)
    made, character = rolls.reroll(sheet.character, failed, dice_for(sheet), recording.now())
    if not last.free_standing:
        raise Refusal(
            f"Roll {last.label} has already had its effect. For any but a plain +roll, "
            "add /lucky beforehand, and a failure is rerolled by itself."
        )
    sheets.update(sheet, character)
    audience = Audience.again(last.witnessing, thing(last.room_id), last.private)
    made = replace(made, plan=replace(made.plan, purpose=f"rerolling {last.label}"))
    show(store(sheet, made, audience, aimed_at=last.aimed_at, veiled=last.veiled), audience)


def roll_of(stored: StoredRoll) -> Roll:
    return stored.as_thrown or msgspec.convert(stored.data, Roll)


def _shown(stored: StoredRoll, sight: Sight) -> Shown:
    name = stored.roller
    if stored.masked and sight is Sight.STORYTELLER:
        name = f"{stored.sheet.name} as {name}"
    private = stored.private and not stored.secret
    return Shown(
        stored.label,
        name,
        roll_of(stored),
        sight,
        stored.aimed_at,
        private,
        stored.void,
        stored.veiled,
    )


def as_known_to(sheet: Sheet | None, storyteller: bool, stored: StoredRoll) -> Shown:
    """For one who may see it at all."""
    own = sheet is not None and stored.sheet_id == sheet.pk
    # A sniper knows their own range. It is not so for one who is looking for them.
    if storyteller or (stored.masked and own):
        return _shown(stored, Sight.STORYTELLER)
    return _shown(stored, Sight.ROLLER if own else Sight.ONLOOKER)


def seen_by(actor: Actor) -> Q:
    """The rolls that they may list."""
    if actor.is_storyteller:
        return Q()
    seen = Q(witnesses__contains=f",{actor.body.id},") | Q(sheet=actor.sheet, secret=False)
    return seen | Q(room_id=actor.room.id, private=False) if actor.room else seen


def stored_as(actor: Actor, number: int, secret: bool = False) -> StoredRoll:
    """The roll of that number, if they may ask of it."""
    stored = StoredRoll.objects.filter(secret__in=[secret], number=number).first()
    if stored is None or not (
        StoredRoll.objects.filter(seen_by(actor), pk=stored.pk).exists()
        or any(read_elsewhere(actor, stored))
    ):
        # The same words whether it is hidden or was never made.
        raise Refusal(f"You have seen no roll #{'S' if secret else ''}{number}. +rolls lists them.")
    return stored


def numbered(actor: Actor, number: int, secret: bool = False) -> Shown:
    return as_known_to(actor.sheet, actor.is_storyteller, stored_as(actor, number, secret))
