"""Requests to the staff, and the conversation on each."""

from collections.abc import Iterable

import msgspec
from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from maple_shade.rules.refusal import Refusal
from maple_shade.wording.community.stamps import titled
from maple_shade.world import recording
from maple_shade.world.community import overheard, staff
from maple_shade.world.kernel import alts, messages, roles
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet, StoredRoll
from maple_shade.world.models.community import Comment, Request, RequestMark
from maple_shade.world.models.sheets import existing
from maple_shade.world.models.statements import Prepared

MOST_OPEN = 20
APPROVAL = "approval"
"""The kind that is open for just as long as a sheet is submitted. See `creation`."""
REPORT = "report"
OWN_KINDS = (APPROVAL, REPORT)
"""The game files these itself. Any other kind is a category that someone chose."""
_CATEGORIES = ("plot", "rules", "sheet", "building", "bug")
_any_of = Prepared(lambda sheet_id: Request.objects.filter(sheet_id=sheet_id).values_list("id")[:1])


def categories() -> dict[str, str]:
    """What a request can be filed under, each with the kind that it is stored as."""
    named = (name.lower() for name in getattr(settings, "MAPLE_REQUEST_CATEGORIES", _CATEGORIES))
    return {"general": "request"} | {name: name for name in named if name not in OWN_KINDS}


def kinds() -> dict[str, str]:
    """As categories, with all else that a request is or has been filed under."""
    stored = Request.objects.exclude(kind="request").values_list("kind", flat=True).distinct()
    return categories() | {kind: kind for kind in (*OWN_KINDS, *stored)}


def open_request(
    sheet: Sheet, title: str, text: str, kind: str = "request", *, admins_only: bool = False
) -> Request:
    """Storytellers are told. Telling the one who asked is left to the caller."""
    alike = Q(kind=kind) if kind in OWN_KINDS else ~Q(kind__in=OWN_KINDS)
    if requests_of(sheet).filter(alike, closed=False).count() >= MOST_OPEN:
        raise Refusal(
            f"You have {MOST_OPEN} of these open already. Add to one with +myjobs/comment, "
            "or withdraw one with +myjobs/close."
        )
    request = Request.objects.create(
        sheet=sheet, kind=kind, title=titled(title), admins_only=admins_only
    )
    _add(request, sheet, "opens it", text)
    _tell_staff(request, sheet, "opens")
    return request


def open_report(sheet: Sheet, text: str, admins_only: bool) -> Request:
    request = open_request(sheet, "A report", text, REPORT, admins_only=admins_only)
    # It names the authors of emits and the owners of placeholders, so it is for the staff only.
    talk = overheard.lately(existing(sheet.puppet).id)
    evidence = _add(request, sheet, "had heard", "" if talk else "Nothing lately.", staff_only=True)
    evidence.heard = msgspec.to_builtins(talk)
    evidence.save()
    return request


def close_open(sheet: Sheet, kind: str, comment: str, deed: str = "closes it") -> None:
    """With no notice, since whatever settled them has its own."""
    for request in requests_of(sheet).filter(kind=kind, closed=False):
        request.closed = True
        request.save()
        request.comments.create(author=recording.current().by, deed=deed, text=comment)
        mark_read(request, sheet)


def requests_of(sheet: Sheet) -> QuerySet[Request]:
    return Request.objects.filter(sheet=sheet)


def queue(sheet: Sheet) -> QuerySet[Request]:
    """All that a storyteller may work on."""
    every = Request.objects.all()
    is_admin = roles.holds_even_away(sheet.puppet, Role.ADMIN)
    return every if is_admin else every.filter(admins_only=False)


def with_words(among: QuerySet[Request], words: Iterable[str], as_staff: bool) -> QuerySet[Request]:
    """Each word must be in its title, its author's name or a comment that the reader may see."""
    comments = Comment.objects.filter(request=OuterRef("pk"))
    readable = comments if as_staff else comments.filter(staff_only=False)
    for word in words:
        written = Exists(readable.filter(text__icontains=word))
        among = among.filter(Q(title__icontains=word) | Q(sheet__name__icontains=word) | written)
    return among


def unread(among: QuerySet[Request], reader: Sheet, as_staff: bool) -> QuerySet[Request]:
    mark = RequestMark.objects.filter(request=OuterRef("pk"), sheet=reader).values("comment_id")
    later = Comment.objects.filter(request=OuterRef("pk"), pk__gt=OuterRef("read_to"))
    news = later if as_staff else later.filter(staff_only=False)
    return among.annotate(read_to=Coalesce(Subquery(mark), 0)).filter(Exists(news))


def count_answered(sheet: Sheet) -> int:
    """Their own that have news for them."""
    return unread(requests_of(sheet), sheet, as_staff=False).count() if _any_of(sheet.pk) else 0


def mark_read(request: Request, reader: Sheet) -> None:
    latest = request.comments.latest("id").pk
    request.marks.update_or_create(sheet=reader, defaults={"comment_id": latest})


def comment(request: Request, by: Sheet, text: str, staff_only: bool = False) -> None:
    if not staff_only:
        _must_be_open(request)
    _add(request, by, "notes" if staff_only else "writes", text, staff_only=staff_only)
    _tell(request, by, "adds a note to" if staff_only else "comments on", staff_only)


def attach(request: Request, by: Sheet, roll: StoredRoll) -> Comment:
    """A hidden roll that the one who asked never saw is kept for the staff."""
    _must_be_open(request)
    asker = request.sheet
    seen = by == asker or asker.puppet in roll.witnessing
    staff_only = (roll.secret or roll.private) and not seen
    _tell(request, by, "attaches a roll to", staff_only)
    return _add(request, by, "attaches a roll", roll=roll, staff_only=staff_only)


def assign(request: Request, by: Sheet, assignee: Sheet | None) -> None:
    _must_be_open(request)
    role = Role.ADMIN if request.admins_only else Role.STORYTELLER
    if assignee and assignee not in staff.holding(role):
        raise Refusal(f"{assignee.name} is no {role}, and could not read request {request.pk}.")
    name = assignee.name if assignee else "nobody"
    if assignee == request.assignee:
        raise Refusal(f"Request {request.pk} is already assigned to {name}.")
    request.assignee = assignee
    request.save()
    _add(request, by, f"assigns it to {name}")
    _tell(request, by, f"assigns {name} to")


def disown(sheet: Sheet) -> None:
    """What they had in hand goes back to everyone's queue."""
    for request in Request.objects.filter(assignee=sheet, closed=False):
        request.assignee = None
        request.save()
        request.comments.create(author=sheet.name, deed="has left the game", staff_only=True)


def withdraw_all(sheet: Sheet) -> None:
    """Nobody would read the answer. A report still needs looking into."""
    asked = requests_of(sheet).filter(closed=False).exclude(kind__in=OWN_KINDS)
    for kind in set(asked.values_list("kind", flat=True)):
        close_open(sheet, kind, "The character is retired.")


def refile(request: Request, by: Sheet, kind: str) -> None:
    if request.kind in OWN_KINDS:
        raise Refusal(f"Request {request.pk} stays under {request.kind}, where the game filed it.")
    if kind == request.kind:
        raise Refusal(f"Request {request.pk} is under {request.category} already.")
    request.kind = kind
    request.save()
    # It is no news for the one who asked.
    _add(request, by, f"files it under {request.category}", staff_only=True)


def close(request: Request, by: Sheet, text: str) -> None:
    _must_be_open(request)
    request.closed = True
    request.save()
    _add(request, by, "closes it", text)
    _tell(request, by, "closes")


def reopen(request: Request, by: Sheet, text: str) -> None:
    if not request.closed:
        raise Refusal(f"Request {request.pk} is open already.")
    request.closed = False
    request.save()
    _add(request, by, "reopens it", text)
    _tell(request, by, "reopens")


def _must_be_open(request: Request) -> None:
    if request.closed:
        raise Refusal(f"Request {request.pk} is closed. Reopen it first, with /reopen.")


def _add(
    request: Request,
    by: Sheet,
    deed: str,
    text: str = "",
    roll: StoredRoll | None = None,
    staff_only: bool = False,
) -> Comment:
    if by != request.sheet:
        alts.refuse_favour(existing(by.puppet), [request.sheet.pk])
    # Writing on a request must not mark as read what others wrote before.
    behind = unread(Request.objects.filter(pk=request.pk), by, by != request.sheet).exists()
    added = request.comments.create(
        author=by.name, deed=deed, text=text, roll=roll, staff_only=staff_only
    )
    if not behind:
        mark_read(request, by)
    return added


def _news(request: Request, by: Sheet, deed: str, command: str) -> str:
    return (
        f"[Request] {by.name} {deed} request {request.pk}, {request.title}. "
        f"To read it: {command} {request.pk}"
    )


def _tell(request: Request, by: Sheet, deed: str, staff_only: bool = False) -> None:
    if by != request.sheet and not staff_only:
        messages.tell(request.sheet, _news(request, by, deed, "+myjobs"))
    if by == request.sheet or request.assignee:
        _tell_staff(request, by, deed)


def _tell_staff(request: Request, by: Sheet, deed: str) -> None:
    able = staff.holding(Role.ADMIN if request.admins_only else Role.STORYTELLER)
    news = _news(request, by, deed, "+jobs")
    if request.assignee and request.assignee in able:
        if request.assignee != by:
            messages.tell(request.assignee, news)
    else:
        # Those who are away find it among the unread requests at their next login.
        messages.send([sheet.puppet for sheet in able if sheet != by], news)
