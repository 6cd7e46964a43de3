"""From a blank sheet to an approved one.

A sheet is submitted for just as long as it has an open approval request. The sheet is journaled
and the request is not, so whatever changes either comes through here.
"""

from collections.abc import Iterable

from django.db.models import OuterRef, Q, QuerySet, Subquery

from maple_shade.rules import chargen, eligibility
from maple_shade.rules.money import dollars
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.wording.blocks import Speech
from maple_shade.wording.creation.chargen import next_step
from maple_shade.wording.player_text import unbracketed
from maple_shade.world import community, money, recording
from maple_shade.world.community import APPROVAL
from maple_shade.world.creation import purchases
from maple_shade.world.creation.backgrounds import has_background
from maple_shade.world.kernel import bodies, hooks, landmarks, messages, roles, sheets
from maple_shade.world.kernel.actors import is_staff, unapproved
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.models import Change, Place, Sheet
from maple_shade.world.models.community import Profile, Request
from maple_shade.world.models.sheets import existing

WITHDRAWN = "The sheet is no longer submitted."
_UNAPPROVED = "the sheet is no longer approved"
_SENDS_BACK = "sends it back"
_SUBMIT_AGAIN = "[Sheet] Change it with +stat, then +chargen/submit again."


def must_be_open(sheet: Sheet) -> None:
    if sheet.approved:
        raise Refusal(f"{sheet.name} is approved, so creation is over. To grow from here: +xp")


def what_next(sheet: Sheet) -> str:
    who = sheet.character
    return next_step(who, chargen.spending_of(who), sheet.submitted, has_background(sheet))


def submit(sheet: Sheet) -> None:
    _hand_in(sheet)
    _open_request(sheet)


def _hand_in(sheet: Sheet) -> None:
    must_be_open(sheet)
    if sheet.submitted:
        raise Refusal("Your sheet is with the storytellers already. +myjobs shows the request.")
    refuse_if_any(chargen.spending_of(sheet.character).problems)
    sheet.change(submitted=True)


def _open_request(sheet: Sheet) -> None:
    name = sheet.name
    how = f"See +sheet {name} and +chargen {name}, then +approve {name} or +reject {name}=<why>."
    community.open_request(sheet, f"Approve {name}", how, kind=APPROVAL)


def approve(sheet: Sheet, force: bool) -> str:
    """Returns the news of it."""
    problems = [] if sheet.npc or sheet.approved else chargen.spending_of(sheet.character).breaches
    if problems and not force:
        raise Refusal(*problems, f"To approve it all the same: +approve/force {sheet.name}")
    if problems:
        recording.claim(f"waives the budget: {' '.join(problems).removesuffix('.')}")
    paid = money.approve(sheet)
    sheet.change(submitted=False)
    community.close_open(sheet, APPROVAL, "Approved.")
    funds = f", with {dollars(paid)} to start" if paid else ""
    lacks = [] if sheet.npc else eligibility.lacks(sheet.character)
    rest = f" The sheet still lacks {listed(lacks)}, which a storyteller sets." if lacks else ""
    return f"[Sheet] {sheet.name} is approved{funds}.{rest}"


def reject(sheet: Sheet, why: str) -> None:
    must_be_open(sheet)
    if not sheet.submitted:
        raise Refusal(f"{sheet.name} has not submitted a sheet.")
    community.close_open(sheet, APPROVAL, why, _SENDS_BACK)
    _send_back(sheet, why)


def _send_back(sheet: Sheet, why: str) -> None:
    sheet.change(submitted=False)
    news = "[Sheet] Your sheet is sent back" + (":" if why else ".")
    messages.send([sheet.puppet], news, *([Speech(why)] if why else []), _SUBMIT_AGAIN)
    # A notice is a single line.
    notice = " ".join([news, *unbracketed(why).split()])
    messages.keep_for_login([sheet], [notice, _SUBMIT_AGAIN])


def why_sent_back(sheet: Sheet) -> str:
    """A storyteller's reason, until the sheet is submitted again."""
    latest = community.requests_of(sheet).filter(kind=APPROVAL).order_by("-id").first()
    if sheet.submitted or not latest:
        return ""
    said = latest.comments.filter(deed=_SENDS_BACK).order_by("-id")
    return said.values_list("text", flat=True).first() or ""


def waiting() -> QuerySet[Sheet]:
    """The submitted sheets, oldest first."""
    asked = Request.objects.filter(kind=APPROVAL, closed=False, sheet_id=OuterRef("pk"))
    submitted = Sheet.objects.filter(submitted=True, approved=False, retired=False)
    return submitted.order_by(Subquery(asked.values("id")[:1]))


def request_closed(request: Request, by: Sheet, why: str) -> None:
    """Closing an approval request hands the sheet back, as nobody would look at it again."""
    sheet = request.sheet
    if request.kind != APPROVAL or not sheet.submitted or _open_requests(sheet).exists():
        return
    if by == sheet:
        sheet.change(submitted=False)
        messages.tell(sheet, "[Sheet] Your sheet is withdrawn. When it is ready: +chargen/submit")
    else:
        request.comments.filter(pk=request.comments.latest("id").pk).update(deed=_SENDS_BACK)
        _send_back(sheet, why)
        messages.send([by.puppet], f"[Sheet] {sheet.name}'s sheet is sent back, not approved.")


def request_reopened(request: Request, by: Sheet) -> None:
    """Reopening an approval request submits the sheet again."""
    sheet = request.sheet
    if request.kind != APPROVAL or sheet.approved or sheet.retired:
        return
    if other := _open_requests(sheet).exclude(pk=request.pk).first():
        raise Refusal(f"{sheet.name}'s sheet is submitted already, as request {other.pk}.")
    _hand_in(sheet)
    line = f"[Sheet] {sheet.name}'s sheet is with the storytellers again."
    messages.send([by.puppet, sheet.puppet], line)


def _open_requests(sheet: Sheet) -> QuerySet[Request]:
    return community.requests_of(sheet).filter(kind=APPROVAL, closed=False)


def out_of_step() -> list[Sheet]:
    """Submitted sheets that are in nobody's queue, and the reverse."""
    queued = Q(pk__in=Request.objects.filter(kind=APPROVAL, closed=False).values("sheet_id"))
    waiting = Q(submitted=True, retired=False)
    stale = Q(approved=False) | Q(retired=True)
    return list(
        Sheet.objects.filter(
            (waiting & (~queued | Q(approved=True))) | (~waiting & queued & stale)
        ).order_by("id")
    )


def match_request(sheet: Sheet) -> None:
    """Bring the approval request into step with the sheet, as after an undo."""
    if sheet.approved:
        sheet.change(submitted=False)
    if not sheet.submitted or sheet.retired:
        ending = "Approved." if sheet.approved else WITHDRAWN
        community.close_open(sheet, APPROVAL, ending)
    elif not _open_requests(sheet).exists():
        _open_request(sheet)
        messages.tell(sheet, "[Sheet] Your sheet is with the storytellers again. See +myjobs.")


def after_undo(changes: Iterable[Change]) -> None:
    for change in changes:
        fields = set(change.before or ()) if change.table == Sheet.table() else set()
        if fields.isdisjoint(("submitted", "approved", "retired")):
            continue
        sheet = sheets.by_id(change.row_id)
        was_submitted = (change.after or {}).get("submitted")
        match_request(sheet)
        if "approved" in fields and not sheet.approved:
            messages.tell(sheet, "[Sheet] Your approval is undone. +chargen says what is next.")
            purchases.give_all_back(sheet, _UNAPPROVED)
            take_out_of_play(sheet)
        elif was_submitted:
            messages.tell(sheet, "[Sheet] Your sheet is no longer submitted. See +chargen.")


def revoke(sheet: Sheet) -> None:
    money.reopen(sheet)
    purchases.give_all_back(sheet, _UNAPPROVED)
    take_out_of_play(sheet)


def take_out_of_play(sheet: Sheet) -> None:
    """Out of all that takes approval, since the sheet is its player's to change again."""
    if not _barred(sheet):
        return
    seen = not sheet.mask
    hooks.leaving_play(sheet, "is no longer approved")
    if left_in_town(sheet):
        _send_to_lounge(sheet, seen)


def _barred(sheet: Sheet) -> bool:
    if not (unapproved(sheet) and sheet.puppet):
        return False
    return not roles.holds_even_away(sheet.puppet, roles.Role.STORYTELLER)


def left_in_town(sheet: Sheet) -> bool:
    """Whether they stand where their lost approval let them go. Never while logged out."""
    room = sheet.room
    if not (room and getattr(sheet.puppet, "needs_approval", False) and _barred(sheet)):
        return False
    if is_staff(sheet.puppet) or room is landmarks.ooc_lounge() or Place.of(room).ooc:
        return False
    # Otherwise a builder has brought them, and knows why.
    return (
        sheet.payday_at is not None
        or sheets.history(sheet).filter(after__has_key="approved").exists()
    )


def _send_to_lounge(sheet: Sheet, seen: bool) -> None:
    """Once approved again, +ic takes them back."""
    room, lounge = existing(sheet.room), landmarks.ooc_lounge()
    Profile.objects.update_or_create(sheet=sheet, defaults={"ic_room_id": room.id})
    if seen:
        others = Audience.everyone_in(room, but=sheet.puppet)
        messages.send(others, f"[Move] {sheet.name} leaves.")
    messages.tell(sheet, f"[Sheet] You wait in {lounge.key} until your sheet is approved again.")
    bodies.send(sheet, lounge)
