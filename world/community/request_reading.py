"""A request as someone reads it, in the game or on the site."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec
from django.db.models import QuerySet

from maple_shade.wording.blocks import Fields, RollLine
from maple_shade.wording.community.stamps import stamp_words
from maple_shade.wording.rolls.lines import Shown, Sight, roll_line
from maple_shade.world import rolls
from maple_shade.world.community import overheard, requests
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models.community import Comment, Request


@dataclass(frozen=True, slots=True)
class RequestStep:
    heading: str
    text: str
    roll: RollLine | None
    staff_only: bool


def visible(actor: Actor, as_staff: bool) -> QuerySet[Request]:
    found = (requests.queue if as_staff else requests.requests_of)(actor.sheet)
    return found.select_related("sheet", "assignee")


def status(request: Request) -> str:
    if request.closed:
        return "closed"
    return f"with {request.assignee.name}" if request.assignee else "open"


def facts(request: Request) -> Fields:
    readers = ", for admins only" if request.admins_only else ""
    return Fields(
        [
            ("From", request.sheet.listed_name),
            ("Category", f"{request.category}{readers}"),
            ("Status", status(request)),
        ]
    )


def history(request: Request, as_staff: bool) -> Iterator[RequestStep]:
    comments = request.comments.order_by("id")
    for comment in comments if as_staff else comments.filter(staff_only=False):
        heading = f"{comment.author} {comment.deed} ({stamp_words(comment.made)})"
        talk = msgspec.convert(comment.heard or [], list[overheard.Heard])
        text = comment.text or overheard.transcript(talk)
        yield RequestStep(heading, text, _roll_of(comment), comment.staff_only)


def _roll_of(comment: Comment) -> RollLine | None:
    if not (roll := comment.roll):
        return None
    marks = (roll.aimed_at, roll.private and not roll.secret, roll.void, roll.veiled)
    return roll_line(Shown(roll.label, roll.roller, rolls.roll_of(roll), Sight.ONLOOKER, *marks))
