"""The requests, mail and posts that wait for a storyteller."""

from collections.abc import Iterator

from django.db.models import Q

from maple_shade.rules.phrases import counted
from maple_shade.wording.records.waiting import Errand
from maple_shade.world.community import boards, mail, requests, staff
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.roles import Role


def open_requests(reader: Actor) -> Iterator[Errand]:
    """All but other storytellers'. A sheet that is submitted has an errand of its own."""
    others = [sheet for sheet in staff.holding(Role.STORYTELLER) if sheet != reader.sheet]
    waiting = requests.queue(reader.sheet).filter(closed=False)
    waiting = waiting.exclude(Q(assignee__in=others) | Q(kind=requests.APPROVAL))
    unread = set(requests.unread(waiting, reader.sheet, as_staff=True).values_list("id", flat=True))
    for request in waiting.select_related("sheet").order_by("id"):
        own = request.assignee_id == reader.sheet.pk
        group = "Your requests" if own else "Requests that nobody has taken"
        news = " Unread." if request.pk in unread else ""
        text = f"Request {request.pk} from {request.sheet.name}: {request.title}.{news}"
        yield Errand(group, text, f"+jobs {request.pk}", request.made, ("request", request.pk))


def unread_words(reader: Actor) -> Iterator[Errand]:
    if letters := mail.count_unread(reader.sheet):
        yield Errand("To read", f"{counted(letters, 'unread letter')}.", "mail/next")
    if posts := boards.count_unread(reader.sheet):
        yield Errand("To read", f"{counted(posts, 'unread post')}.", "+bbnext")
