"""What each player's pages have been.

Only names are stored here. The words for page/list are held in memory.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from evennia.objects.objects import DefaultObject

from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.wording.blocks import Speech
from maple_shade.world import delivery, recording
from maple_shade.world.kernel import lingering, messages, roles, sheets
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.directory import Addressee
from maple_shade.world.kernel.landmarks import CATEGORY
from maple_shade.world.models import Placeholder, Sheet
from maple_shade.world.models.community import real_now
from maple_shade.world.models.sheets import existing

KEPT = 50
LISTED = 10

type _Reference = tuple[int, str]
"""A sheet's id, and the mask that it went by, if any."""


@dataclass(frozen=True, slots=True)
class Paged:
    moment: int
    speech: Speech


def must_be_connected(told: Iterable[Addressee]) -> None:
    # A placeholder takes a page in silence, or its answer would say who is online.
    away = [one.name for one in told if not (one.masked or messages.is_about(one.sheet))]
    if away:
        raise Refusal(f"{listed(away)} {'are' if away[1:] else 'is'} not connected.")


def waiting_notice(name: str) -> str:
    if not delivery.days_kept():
        return f"[Link] {name}'s link is down, so they did not see that."
    return f"[Link] {name}'s link is down. They will see that when they return."


def waiting_notices(told: Iterable[Addressee]) -> list[str]:
    """For the sender: who has yet to see it. A placeholder gives nothing away here either."""
    return [
        waiting_notice(one.name)
        for one in told
        if not (one.masked or messages.is_online(one.sheet)) and lingering.is_lingering(one.sheet)
    ]


def _last_paged(actor: Actor) -> list[_Reference]:
    # In memory too, since pages still go while nothing can be stored.
    stored = actor.player.ndb.last_paged or actor.player.attributes.get("last_paged", (), CATEGORY)
    return [(sheet_id, mask) for sheet_id, mask in stored]


def _reference(one: Addressee) -> _Reference:
    return one.sheet.pk, one.name if one.masked else ""


def _resolved(references: Sequence[_Reference]) -> list[Addressee]:
    """By id, so that nobody who takes a name over gets the pages that went with it."""
    found = sheets.by_ids(sheet_id for sheet_id, _ in references)
    pairs = list(zip(found, (mask for _, mask in references), strict=True))
    refuse_if_any(f"{mask} is gone." for sheet, mask in pairs if mask and mask != sheet.mask)
    return [Addressee(mask or sheet.name, sheet) for sheet, mask in pairs]


def last_addressees(actor: Actor) -> list[Addressee]:
    return _resolved(_last_paged(actor))


def last_names(actor: Actor) -> list[str]:
    """Whom they paged last."""
    references = _last_paged(actor)
    found = sheets.by_ids(sheet_id for sheet_id, _ in references)
    return [mask or sheet.name for sheet, (_, mask) in zip(found, references, strict=True)]


def last_sender(actor: Actor) -> Addressee:
    """Whoever paged them last, ready to be answered."""
    if not (reference := actor.player.ndb.last_pager):
        raise Refusal("Nobody has paged you since the game last started.")
    (sender,) = _resolved([reference])
    must_be_connected([sender])
    return sender


def signature(actor: Actor, told: Sequence[Addressee]) -> Addressee:
    """The name that a page goes under. Whoever paged a placeholder is answered by it."""
    sheet = actor.sheet
    masked = sheet.mask and _paged_as_mask(sheet).intersection(one.sheet.pk for one in told)
    return Addressee(sheet.mask if masked else sheet.name, sheet)


def note(
    actor: Actor,
    sender: Addressee,
    told: Sequence[Addressee],
    heard_by: Iterable[DefaultObject],
    speech: Speech,
) -> None:
    """Remember a page that is being sent."""
    player, page = actor.player, Paged(real_now(), speech)
    hearers = {roles.player_of(body) for body in heard_by}
    last, reply_to = [_reference(one) for one in told], _reference(sender)

    def keep() -> None:
        player.ndb.page_missed = False
        for body in hearers:
            body.ndb.pages = body.ndb.pages or deque(maxlen=KEPT)
            body.ndb.pages.append(page)
            if body is not player:
                body.ndb.last_pager = reply_to
        changed, player.ndb.last_paged = last != _last_paged(actor), last
        if changed:
            player.attributes.add("last_paged", last, CATEGORY)
        for one in told:
            if one.sheet.mask:
                _note_name_used(one, sender.sheet)

    recording.after_commit(keep)


def _paged_as_mask(hidden: Sheet) -> set[int]:
    """The sheets of those who have paged its placeholder, since that one was placed."""
    placeholder_id, sheet_ids = existing(hidden.puppet).attributes.get(
        "paged_as_mask", (0, ()), CATEGORY
    )
    stands = Placeholder.objects.filter(pk=placeholder_id, sheet=hidden).exists()
    return set(sheet_ids) if stands else set()


def _note_name_used(hidden: Addressee, by: Sheet) -> None:
    before = _paged_as_mask(hidden.sheet)
    after = before | {by.pk} if hidden.masked else before - {by.pk}
    if after != before:
        placeholder = Placeholder.objects.get(sheet=hidden.sheet)
        existing(hidden.sheet.puppet).attributes.add(
            "paged_as_mask", (placeholder.pk, sorted(after)), CATEGORY
        )


def latest(actor: Actor, most: int) -> list[Paged]:
    """The pages that they sent and received, oldest first."""
    return list(actor.player.ndb.pages or ())[-most:]
