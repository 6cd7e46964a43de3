"""Asking the staff for something, and answering."""

from collections.abc import Iterator
from itertools import batched
from typing import ClassVar

from django.db.models import QuerySet

from maple_shade.commands.base import split
from maple_shade.commands.community.people import CommunityCommand
from maple_shade.rules.names import choose, fold, pick, whole_number
from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.requests import read_words
from maple_shade.syntax.rolls import read_roll_number
from maple_shade.wording.blocks import Block, Heading, Speech, Table
from maple_shade.wording.community.stamps import day_words
from maple_shade.wording.player_text import MOST_LINES
from maple_shade.world import creation, rolls
from maple_shade.world.community import request_reading, requests
from maple_shade.world.community.request_reading import RequestStep
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import StoredRoll
from maple_shade.world.models.community import Request

_CLOSED_LISTED = 40
_SHARED_VERBS = ("all", "comment", "roll", "close", "reopen", "search")
_STAFF_VERBS = ("mine", "unowned", "list", "note", "assign", "take", "category")


class CmdRequest(CommunityCommand):
    """
    Ask the storytellers for something, whether or not any is connected.

    Usage:
      +request[/<category>] <title>=<text>

    Examples:
      +request The old mill=Ann searches the county records.%rWho owned it?
      +request/rules Aiming=Does a scope add to it?

    Only you and the storytellers can read it. Follow it with +myjobs, or on the
    site. Alone, +request names the categories.
    """

    key = "+request"
    help_category = "Staff and mail"

    def switch(self, typed: str) -> str:
        return pick(typed.strip(), requests.categories(), "category")

    def read_switches(self, args: str) -> tuple[list[str], str]:
        kinds, text = super().read_switches(args)
        if len(set(kinds)) > 1:
            raise Refusal("A request has one category.")
        self.kind = kinds[0] if kinds else requests.categories()["general"]
        return [], text

    def do(self) -> None:
        if not self.text:
            raise Refusal(
                "Something is missing. Type: +request[/<category>] <title>=<text>",
                f"The categories are {listed(requests.categories())}.",
            )
        title, text = self.head_and_text("<title>=<text>")
        request = requests.open_request(self.actor.sheet, title, text, self.kind)
        self.reply(
            f"[Request] Request {request.pk} is with the storytellers. "
            f"To follow it: +myjobs {request.pk}"
        )


def _blocks(step: RequestStep) -> Iterator[Block]:
    yield ""
    yield f"{'[Staff only]' if step.staff_only else '[Request]'} {step.heading}"
    if step.text:
        # In parts, since a report's transcript can fill many pages.
        yield from (Speech("\n".join(part)) for part in batched(step.text.split("\n"), MOST_LINES))
    if step.roll:
        yield step.roll


class RequestCommand(CommunityCommand):
    """What the one who asked and the staff can both do."""

    help_category = "Staff and mail"
    as_staff: ClassVar[bool] = False

    @property
    def visible(self) -> QuerySet[Request]:
        return request_reading.visible(self.actor, self.as_staff)

    @property
    def unread(self) -> QuerySet[Request]:
        return requests.unread(self.visible, self.actor.sheet, self.as_staff)

    def numbered(self, typed: str) -> Request:
        number = whole_number(typed.removeprefix("#"), "A request's number", 1, 10**9)
        if request := self.visible.filter(pk=number).first():
            return request
        # The same words whether it is someone else's or was never made.
        raise Refusal(f"You have no request {number}. {self.key}/all lists them.")

    @property
    def request(self) -> Request:
        number = split(self.text, "=")[0]
        self.needs("<number>[=<text>]", number)
        return self.numbered(number)

    def do(self) -> None:
        if self.text:
            self.show(self.numbered(self.text))
            return
        # Whoever asked has yet to read how it ended.
        answered = [] if self.as_staff else list(self.unread.filter(closed=True))
        self.tabulate("Open requests", [*self.visible.filter(closed=False), *answered])

    def do_all(self) -> None:
        self.takes_nothing()
        closed = self.visible.filter(closed=True).order_by("-id")[:_CLOSED_LISTED]
        self.tabulate("Requests", [*self.visible.filter(closed=False), *closed])

    def do_search(self) -> None:
        self.needs("<words>", self.text)
        found = requests.with_words(self.visible, read_words(self.text), self.as_staff)
        if not (latest := list(found.order_by("-id")[: _CLOSED_LISTED + 1])):
            self.reply("No request that you can read has all those words.")
            return
        self.tabulate("Requests found", latest[:_CLOSED_LISTED])
        if latest[_CLOSED_LISTED:]:
            self.reply(f"Those are the latest {_CLOSED_LISTED}. To find older ones, add a word.")

    def tabulate(self, title: str, found: list[Request]) -> None:
        if not found:
            make = "" if self.as_staff else " To make one: +request <title>=<text>"
            self.reply(f"You have no {title.lower()}.{make}")
            return
        unread = set(self.unread.values_list("id", flat=True))
        rows = [
            (
                str(one.pk),
                one.sheet.name,
                day_words(one.made),
                one.category,
                request_reading.status(one) + (", unread" if one.pk in unread else ""),
                one.title,
            )
            for one in sorted(found, key=lambda one: one.pk)
        ]
        self.reply(
            Heading(title),
            Table(("Request", "From", "Opened", "Category", "Status", "Title"), rows),
            f"To read one: {self.key} <number>",
        )

    def show(self, request: Request) -> None:
        steps = request_reading.history(request, self.as_staff)
        self.reply(
            Heading(f"Request {request.pk}: {request.title}"),
            request_reading.facts(request),
            *(block for step in steps for block in _blocks(step)),
        )
        requests.mark_read(request, self.actor.sheet)

    def do_comment(self) -> None:
        number, text = self.head_and_text("<number>=<text>")
        requests.comment(request := self.numbered(number), self.actor.sheet, text)
        self.reply(f"[Request] Your comment is on request {request.pk}.")

    def do_roll(self) -> None:
        number, typed = self.both("<number>=<roll number>")
        request, (roll_number, secret) = self.numbered(number), read_roll_number(typed)
        label = rolls.numbered(self.actor, roll_number, secret).number
        roll = StoredRoll.objects.get(secret=secret, number=roll_number)
        hidden = requests.attach(request, self.actor.sheet, roll).staff_only
        why = f" {request.sheet.name} never saw it, so only the staff will." if hidden else ""
        self.reply(f"[Request] You attach roll {label} to request {request.pk}.{why}")

    def do_close(self) -> None:
        requests.close(request := self.request, self.actor.sheet, self.written)
        self.reply(f"[Request] Request {request.pk} is closed.")
        creation.request_closed(request, self.actor.sheet, self.written)

    def do_reopen(self) -> None:
        requests.reopen(request := self.request, self.actor.sheet, self.written)
        self.reply(f"[Request] Request {request.pk} is open again.")
        creation.request_reopened(request, self.actor.sheet)


class CmdMyJobs(RequestCommand):
    """
    Follow your requests to the storytellers.

    Usage:
      +myjobs [<number>]                 +myjobs/all
      +myjobs/comment <number>=<text>    +myjobs/roll <number>=<roll number>
      +myjobs/close <number>[=<text>]    +myjobs/reopen <number>[=<text>]
      +myjobs/search <words>

    Examples:
      +myjobs
      +myjobs/comment 1=She asks the librarian, too.

    /roll attaches any roll that you have seen. /all lists closed requests too.
    Closing a request for approval withdraws your sheet.
    """

    key = "+myjobs"
    aliases = ("+myjob", "+requests")
    verbs = dict.fromkeys(_SHARED_VERBS, Role.PLAYER)


class CmdJobs(RequestCommand):
    """
    Read and answer players' requests and reports.

    Usage:
      +jobs [<number>]                   +jobs/all, /mine, /unowned
      +jobs/list <category>              +jobs/search <words>
      +jobs/take <number>                +jobs/category <number>=<category>
      +jobs/comment <number>=<text>      +jobs/note <number>=<text>
      +jobs/roll <number>=<roll number>  +jobs/assign <number>=<name or nobody>
      +jobs/close <number>[=<text>]      +jobs/reopen <number>[=<text>]

    Examples:
      +jobs
      +jobs/search mill
      +jobs/take 1
      +jobs/category 1=plot
      +jobs/note 1=The mill ties in with the ghost.
      +jobs/comment 1=Roll Intelligence + Investigation.

    For storytellers. The player reads comments, but never notes, nor a private
    or secret roll that they did not see. /take makes you its owner, and /assign
    someone else; news of it then goes to the owner alone. /search reads titles,
    authors' names and comments, of closed requests too. Closing a request for
    approval sends the sheet back, as +reject does, and reopening it submits the
    sheet again.
    """

    key = "+jobs"
    aliases = ("+job",)
    role = Role.STORYTELLER
    instead = "To see your own requests: +myjobs"
    as_staff = True
    verbs = dict.fromkeys((*_SHARED_VERBS, *_STAFF_VERBS), Role.STORYTELLER)

    def do_mine(self) -> None:
        self.takes_nothing()
        mine = self.visible.filter(closed=False, assignee=self.actor.sheet)
        self.tabulate("Assigned requests", list(mine))

    def do_unowned(self) -> None:
        self.takes_nothing()
        self.tabulate("Unowned requests", list(self.visible.filter(closed=False, assignee=None)))

    def do_list(self) -> None:
        kinds = requests.kinds()
        category = choose(self.text, kinds, "category")
        filed = self.visible.filter(closed=False, kind=kinds[category])
        self.tabulate(f"Open requests under {category}", list(filed))

    def do_category(self) -> None:
        number, typed = self.both("<number>=<category>")
        request = self.numbered(number)
        requests.refile(request, self.actor.sheet, pick(typed, requests.categories(), "category"))
        self.reply(f"[Request] Request {request.pk} is filed under {request.category}.")

    def do_take(self) -> None:
        self.needs("<number>", self.text)
        requests.assign(request := self.numbered(self.text), self.actor.sheet, self.actor.sheet)
        self.reply(f"[Request] Request {request.pk} is yours.")

    def do_note(self) -> None:
        number, text = self.head_and_text("<number>=<text>")
        requests.comment(request := self.numbered(number), self.actor.sheet, text, staff_only=True)
        self.reply(f"[Request] Your note is on request {request.pk}, for the staff only.")

    def do_assign(self) -> None:
        number, name = self.both("<number>=<name or nobody>")
        request = self.numbered(number)
        assignee = None if fold(name) in ("nobody", "none") else self.actor.find(name)
        requests.assign(request, self.actor.sheet, assignee)
        self.reply(f"[Request] Request {request.pk} is assigned to {assignee or 'nobody'}.")
